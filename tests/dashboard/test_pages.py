"""The pages, used as an admin would."""

import csv

import pytest
from playwright.sync_api import expect

from calibrant.engine.inputs.items import PretestItem
from tests.dashboard.driving import MARKUP, ids, new1_is_reversed, poll, press, stat, upload
from tests.programme import BANK, EASINESS, request, sit


def test_creating_from_files_and_adding_more(page, visit, admin, name):
    visit()
    page.get_by_role("link", name="New calibration").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Scaling constant D", exact=True).fill("1.702")
    expect(page.locator("[name=model] :checked")).to_have_text("The bank’s")
    page.locator("[name=model]").select_option("3PL")
    page.get_by_label("Pretest items").set_input_files(upload("id,label\nq1,Fractions\nq2,Areas\n"))
    page.get_by_label("Operational bank").set_input_files(upload("id,a,b\nop1,1.1,hard\n"))
    press(page, "Create")
    expect(page.locator("form .error")).to_contain_text("items.csv, row 2")

    page.get_by_label("Operational bank").set_input_files(upload("id,a,b\nop1,1.1,0\nop2,-1,1\n"))
    press(page, "Create")
    expect(page.get_by_role("dialog")).to_contain_text("a ≤ 0: op2")
    press(page, "OK")
    expect(ids(page)).to_have_text(["q1", "q2"])
    created = admin.calibration(name)
    assert (created.scale, created.model, created.target_responses) == (1.702, "3pl", 500)
    assert created.polytomous_model == "gpcm"

    press(page, "Add items")
    page.get_by_label("File", exact=True).set_input_files(upload("id\nq3\n"))
    press(page, "Upload")
    expect(ids(page)).to_have_text(["q1", "q2", "q3"])
    page.get_by_role("link", name="Operational bank").click()
    expect(ids(page)).to_have_text(["op1", "op2"])


def test_progress_is_live_and_leaves_focus_scroll_and_selection_alone(page, visit, admin, name):
    admin.create(request(name, 40, target_responses=10))
    visit()
    card = page.locator("article", has_text=name)
    expect(card).to_contain_text("No examinee has arrived yet.")
    sit(admin, name, range(8))
    poll(page)
    expect(stat(card, "Progress")).to_have_text("10%")
    expect(card).to_contain_text("About 72 more examinees")
    expect(card.locator(".chart .bar").first).to_be_attached()

    card.get_by_role("link", name=name).click()
    box = page.get_by_label("Select new30")
    box.check()
    page.get_by_role("link", name="new31").evaluate("a => getSelection().selectAllChildren(a)")
    place = page.evaluate("scrollY")
    sit(admin, name, range(8, 16))
    poll(page)
    expect(stat(page, "Progress")).to_have_text("20%")
    expect(box).to_be_focused()
    expect(box).to_be_checked()
    assert page.evaluate("[scrollY, String(getSelection())]") == [place, "new31"]
    assert place > 0


@pytest.mark.long
def test_a_lost_connection_is_shown_until_it_is_back(page, visit, admin, name):
    admin.create(request(name))
    visit(calibration=name)
    expect(ids(page)).to_have_count(8)
    page.context.set_offline(True)
    poll(page)
    expect(page.locator("#trouble")).to_contain_text("may be out of date")
    page.context.set_offline(False)
    expect(page.locator("#trouble")).to_be_empty()


def test_reviewing_a_flagged_item_then_approving_and_exporting(page, visit, admin, name):
    admin.create(request(name, 3, target_responses=120, selector="random"))
    sit(admin, name, range(120), new1_is_reversed)
    visit(calibration=name)
    expect(ids(page)).to_have_text(["new1", "new0", "new2"])

    page.get_by_role("link", name="new1").click()
    expect(page.locator("[data-flag=miskeyed]")).to_contain_text("Abler examinees do worse.")
    expect(stat(page, "Difficulty")).to_contain_text(f"{abs(admin.item(name, 'new1').b):.2f}")
    expect(page.locator(".chart:has(.axis)")).to_have_count(4)
    press(page, "Withdraw")
    press(page.get_by_role("dialog"), "Withdraw")
    expect(page.locator(".about")).to_have_text("Withdrawn")

    page.go_back()
    page.get_by_label("Select this page").check()
    press(page, "Approve 2")
    press(page.get_by_role("dialog"), "Approve")
    expect(page.locator("td.status")).to_have_text(["Withdrawn", "Approved", "Approved"])
    assert [item.id for item in admin.bank(name)][len(BANK) :] == ["new0", "new2"]

    press(page, "Export")
    with page.expect_download() as saved:
        press(page, "Download")
    assert saved.value.suggested_filename == f"{name}-items.csv"
    rows = csv.DictReader(saved.value.path().read_text().splitlines())
    assert [float(row["b"]) for row in rows] == [item.b for item in admin.items(name)]

    press(page, "Export")
    page.get_by_label("Content", exact=True).select_option("Responses")
    page.get_by_label("Format").select_option("wide")
    with page.expect_download() as saved:
        press(page, "Download")
    assert len(saved.value.path().read_text().splitlines()) == 1 + 120


@pytest.mark.long
def test_a_bank_that_contradicts_the_responses_is_warned_of(page, visit, admin, name):
    admin.create(request(name, operational_items=EASINESS))
    sit(admin, name, range(60))
    visit(calibration=name)
    expect(page.locator(".caution")).to_contain_text("The bank contradicts the responses")


@pytest.mark.long
def test_five_thousand_items_can_be_paged_sorted_filtered_and_paused(page, visit, admin, name):
    admin.create(request(name, 5000, max_items_in_field=20))
    visit(calibration=name)
    expect(ids(page)).to_have_count(50)
    press(page, "Next")
    expect(page.locator(".pager")).to_contain_text("51–100 of 5,000")
    press(page, "Item")
    press(page, "Item")
    expect(ids(page).first).to_have_text("new4999")

    page.get_by_label("Select new4999").check()
    page.get_by_label("Search").fill("NEW12")
    expect(page.locator(".pager")).to_contain_text("of 111")
    expect(page.get_by_label("Selected items")).to_be_hidden()
    page.get_by_label("Select this page").check()
    press(page, "Select all 111")
    press(page, "Pause 111")
    expect(page.get_by_role("link", name="111 paused")).to_be_visible()

    page.reload()
    expect(ids(page).first).to_have_text("new1299")


@pytest.mark.parametrize("width", [1280, 360])
@pytest.mark.long
def test_markup_shows_as_text_and_long_text_fits(page, visit, admin, name, width):
    name, long = name + MARKUP, "W" * 128
    items = [PretestItem(id=text, label=text, content=text) for text in (MARKUP, long)]
    admin.create(request(name, items))
    for group in (MARKUP, long):
        sit(admin, name, range(len(group), len(group) + 10), lambda p, _: p.number % 2, group=group)
    page.set_viewport_size({"width": width, "height": 800})

    def check(scope):
        expect(scope).to_contain_text(MARKUP)
        expect(page.locator("b, img[onerror]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    visit()
    check(page.locator("main"))
    page.get_by_role("link", name=name).click()
    check(page.locator("td.name small").first)
    page.get_by_role("link", name=MARKUP).click()
    check(page.locator("section", has_text="Who it was given to"))
    expect(page.locator("h1")).to_have_text(MARKUP)
    press(page, "Withdraw")
    check(page.get_by_role("dialog"))
    press(page.get_by_role("dialog"), "Withdraw")
    check(page.get_by_role("status"))

    admin.void(name, ["e128"], note=MARKUP + long)
    admin.change(name, content_limits={MARKUP: 1, long: 1})
    for tab in ("corrections", "history", "settings"):
        visit(calibration=name, tab=tab)
        expect(page.locator("[aria-current]")).to_have_text(tab.title())
        check(page.locator(".panel"))
    visit(calibration=name)
    press(page, "Add items")
    file = upload(f"id,{MARKUP},{long}\nq1,{long},{MARKUP}\n")
    page.get_by_label("File", exact=True).set_input_files(file)
    check(page.locator(".outline"))
    check(page.locator(".preview"))


@pytest.mark.long
def test_a_complete_calibration_keeps_its_flag_in_the_overview(page, visit, admin, name):
    admin.create(request(name, 2, target_responses=80, selector="random", pause_miskeyed=False))
    sit(admin, name, range(80), new1_is_reversed)
    visit()
    complete = page.get_by_role("region", name="Complete").locator("li", has_text=name)
    complete.get_by_role("link", name="1 flagged").click()
    expect(ids(page)).to_have_text(["new1"])
