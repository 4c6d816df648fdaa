"""The tables of items: filters, ticks, actions and exports."""

import csv

import pytest
from playwright.sync_api import expect

from calibrant.engine.inputs.items import PretestItem
from calibrant.schemas.corrections import Rescore
from tests.dashboard.driving import PHONE, dialog, held, ids, new1_is_reversed, notice, poll, press
from tests.programme import BANK, Person, pretest, request, sit

pytestmark = pytest.mark.long


def statuses(admin, name):
    return [item.status for item in admin.items(name)]


def exported(page):
    with page.expect_download() as saved:
        press(page, "Download")
    rows = csv.DictReader(saved.value.path().read_text().splitlines())
    return saved.value.suggested_filename, [row.get("item_id") for row in rows]


@pytest.mark.parametrize(("action", "status"), [("Withdraw", "withdrawn"), ("Pause", "paused")])
def test_an_action_skips_ticked_items_that_have_since_retired(
    page, visit, admin, name, action, status
):
    admin.create(request(name, 4))
    visit(calibration=name, status="active")
    page.get_by_label("Select this page").check()
    admin.act(name, "retire", ["new0", "new1"])
    press(page, f"{action} 4")
    if action == "Withdraw":
        press(dialog(page), "Withdraw")
    expect(dialog(page)).to_contain_text("new0, new1: It was active, and is now retired.")
    assert statuses(admin, name) == ["retired", "retired", status, status]


def test_ticks_that_are_all_out_of_date_are_cleared(page, visit, admin, name):
    admin.create(request(name, 2))
    visit(calibration=name)
    page.get_by_label("Select new0").check()
    admin.act(name, "withdraw", ["new0"])
    press(page, "Pause")
    expect(dialog(page)).to_contain_text(
        "Nothing was donenew0: It was active, and is now withdrawn."
    )
    expect(page.get_by_label("Selected items")).to_have_count(0)


def test_approving_skips_an_item_that_was_flagged_after_it_was_ticked(page, visit, admin, name):
    admin.create(request(name, 2, target_responses=80, selector="random"))
    sit(admin, name, range(80))
    visit(calibration=name, flag="none")
    expect(ids(page)).to_have_count(2)
    page.get_by_label("Select this page").check()
    admin.rescore(name, Rescore(item="new1", reverse=True))
    press(page, "Approve 2")
    press(dialog(page), "Approve")
    expect(dialog(page)).to_contain_text("new1: It has since been flagged “Key looks wrong”")
    assert statuses(admin, name) == ["approved", "retired"]


def test_a_double_click_pauses_and_undo_resumes(page, visit, admin, name):
    admin.create(request(name, 1))
    visit(calibration=name, item="new0")
    page.get_by_role("button", name="Pause").hover()
    sent = []
    page.on("request", lambda each: each.method == "POST" and sent.append(each.post_data_json))
    page.mouse.down()
    page.mouse.up()
    page.get_by_role("button", name="Resume").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(notice(page)).to_contain_text("Paused: new0")
    press(page, "Undo")
    expect(notice(page)).to_contain_text("Resumed: new0")
    assert [body["action"] for body in sent] == ["pause", "resume"]


def test_a_dialog_stays_once_its_request_is_sent(page, visit, admin, name):
    admin.create(request(name, 1))
    visit(calibration=name)
    page.get_by_label("Select new0").check()
    press(page, "Withdraw")
    with held(page, "**/item-actions"):
        press(dialog(page), "Withdraw")
        expect(dialog(page).get_by_role("button", name="Cancel")).to_be_disabled()
        for _ in range(3):
            page.keyboard.press("Escape")
        expect(dialog(page)).to_contain_text("It can’t be cancelled now.")
    expect(dialog(page)).to_be_hidden()
    expect(page.locator("td.status")).to_have_text("Withdrawn")


def test_the_users_own_change_shows_at_once_under_the_pointer(page, visit, admin, name):
    admin.create(request(name, 3))
    visit(calibration=name, status="active")
    page.get_by_label("Select new0").check()
    admin.act(name, "pause", ["new2"])
    poll(page)
    expect(page.locator(".pager")).to_contain_text("1–3 of 3Rows have changed")
    for key in ("Enter", "Enter"):
        page.keyboard.press(key)
        expect(page.get_by_label("Select new0")).not_to_be_focused()
    expect(ids(page)).to_have_text(["new1"])
    expect(page.locator(".pager")).to_have_text("1–1 of 1")


@pytest.mark.parametrize("way", ["breadcrumb", "Back"])
def test_the_place_scroll_and_ticks_outlast_a_visit_to_an_item(page, visit, admin, name, way):
    admin.create(request(name, 120))
    visit(calibration=name)
    page.get_by_label("Search").fill("new")
    page.wait_for_url("**search=new")
    press(page, "Item")
    press(page, "Next")
    page.get_by_label("Select new90").check()
    page.get_by_role("link", name="new91").hover()
    address, scroll = page.url, page.evaluate("scrollY")
    page.get_by_role("link", name="new91").click()
    expect(page.locator("h1")).to_have_text("new91")
    if way == "Back":
        page.go_back()
    else:
        page.get_by_role("link", name=name).click()
    expect(page.get_by_role("link", name="new91")).to_be_focused()
    expect(page.get_by_label("Select new90")).to_be_checked()
    expect(page.get_by_label("Search")).to_have_value("new")
    assert (page.url, page.evaluate("scrollY")) == (address, scroll)
    assert scroll > 0


def test_by_keyboard_the_actions_follow_the_tick_and_the_focus_comes_back(page, visit, admin, name):
    admin.create(request(name, 50))
    visit(calibration=name)
    tick = page.get_by_label("Select this page")
    tick.press("Space")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(notice(page)).to_contain_text("Paused: 50 items")
    expect(tick).to_be_focused()


def test_on_a_phone_a_count_brings_its_items_into_view(page, visit, admin, name):
    admin.create(request(name, 50))
    admin.act(name, "pause", ["new3"])
    page.set_viewport_size(PHONE)
    visit(calibration=name)
    expect(ids(page).first).not_to_be_in_viewport()
    page.get_by_role("link", name="1 paused").click()
    expect(ids(page)).to_have_text(["new3"])
    expect(ids(page)).to_be_in_viewport()

    page.get_by_label("Status").select_option("active")
    expect(ids(page)).to_have_count(49)
    page.get_by_label("Select this page").check()
    press(page, "Pause 49")  # the rows must not lie over the bar
    expect(notice(page)).to_contain_text("Paused: 49 items")


def test_exports_hold_what_is_shown_under_telling_names(page, visit, admin, name):
    admin.create(request(name, 4))
    admin.act(name, "pause", ["new1", "new3"])
    visit(calibration=name, status="paused", sort="id", descending="true")
    press(page, "Export")
    assert exported(page) == (f"{name}-items-paused.csv", ["new3", "new1"])

    page.get_by_role("link", name="Operational bank").click()
    expect(ids(page)).to_have_count(len(BANK))
    press(page, "Export")
    assert exported(page) == (f"{name}-bank.csv", [item.id for item in BANK])
    press(page, "Export")
    page.get_by_label("Format").select_option("catr")
    assert exported(page)[0] == f"{name}-bank-catr.csv"


def test_verdicts_statistics_and_the_key_in_force(page, visit, admin, name):
    settings = {"criteria": {"min_a": 0.2}, "target_responses": 100, "pause_miskeyed": False}
    admin.create(request(name, pretest(2, key="A"), selector="random", **settings))
    for person in map(Person, range(100)):
        state = admin.arrive(name, person.id, person.arrival())
        while item := state.next_item:
            score = new1_is_reversed(person, item)
            state = admin.answer(name, person.id, item, score, response="BA"[score])
    visit(calibration=name, sort="id")
    expect(page.locator("td.verdict")).to_have_text(["Pass", "Fail"])
    expect(page.locator("td.key")).to_have_text(["A", "A → B?"])
    page.get_by_label("Verdict").select_option("pass")
    page.get_by_label("Columns").select_option("statistics")
    expected = admin.item(name, "new0").statistics.adjusted_p_value
    expect(page.locator("td[data-title=p]")).to_have_text([f"{expected:.2f}"])

    admin.rescore(name, Rescore(item="new1", key="B"))
    page.get_by_label("Verdict").select_option("")
    expect(page.locator("td.key")).to_have_text(["A", "B"])


def test_sets_groups_populations_and_items_that_no_examinee_can_get(page, visit, admin, name):
    items = [*pretest(2, set="passage"), PretestItem(id="new2", groups=["grade 5"])]
    admin.create(request(name, items, items_per_examinee=2))
    sit(admin, name, range(3), group="grade 4")
    for person in map(Person, range(3, 260)):
        admin.arrive(name, person.id, person.arrival(group="grade 4"))
    visit(calibration=name)
    page.get_by_label("Set", exact=True).select_option("passage")
    expect(ids(page)).to_have_text(["new0", "new1"])
    page.get_by_role("link", name="1 that no examinee can get").click()
    expect(page.locator("td.name")).to_have_text(["new2For grade 5"])
    expect(page.get_by_label("Set", exact=True)).to_have_value("")

    page.get_by_role("link", name="Examinees").click()
    learned = admin.calibration(name).populations[-1]
    row = page.get_by_role("row", name="grade 4")
    expect(row.get_by_role("cell").last).to_have_text(f"{learned.sd:.2f}")
