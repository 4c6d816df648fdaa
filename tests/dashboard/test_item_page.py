"""One item's page, used as a reviewer would."""

import random
import re

import pytest
from playwright.sync_api import expect

from calibrant.engine.inputs.items import PretestItem
from tests.dashboard.driving import MARKUP, new1_is_reversed, poll, press, preview, stat
from tests.programme import BANK, Person, pretest, request, sit


def shown(value):
    return f"{value:z.2f}".replace("-", "−")


def card(page, title):
    return page.get_by_role("region", name=title, exact=True)


def confirm(page, button, note=""):
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Note").fill(note)
    press(dialog, button)
    expect(dialog).to_be_hidden()


def option_of(person):
    """B is right, and a wrong answer is any of the others."""
    return "B" if person.score("new2") else random.Random(person.id).choice(["A", "C", MARKUP])


def test_a_partial_credit_item_shows_its_model_and_thresholds(page, visit, admin, name):
    admin.create(request(name, [PretestItem(id="essay", max_score=3)], target_responses=60))
    visit(calibration=name, item="essay")
    expect(stat(page, "Model")).to_have_text("GPCM")
    sit(admin, name, range(60), lambda p, _: p.score("new0") + p.score("new1"))
    poll(page)
    expect(page.locator(".about")).to_have_text("Retired")
    for step, value in enumerate(admin.item(name, "essay").thresholds, 1):
        expect(stat(page, f"Threshold {step}")).to_have_text(shown(value))
    expect(page.locator("[data-flag=unused_score] h2")).to_contain_text("Unused score")
    expect(page.locator(".chart:has(.axis)")).to_have_count(5)
    curve = page.locator("section", has_text="Response curve")
    expect(curve).to_contain_text("Share of the highest score")
    expect(curve).not_to_contain_text("Right")
    scores = card(page, "Score curves")
    expect(scores.locator(".legend li")).to_have_text([f"Score {k}" for k in range(4)])
    expect(scores.locator(".canvas .line[d]")).to_have_count(4)


@pytest.mark.long
def test_a_miskeyed_item_is_approved_only_by_force(page, visit, admin, name):
    admin.create(request(name, 2, target_responses=100, selector="random", pause_miskeyed=False))
    sit(admin, name, range(100), new1_is_reversed)
    visit(calibration=name, item="new1")
    expect(page.get_by_role("button", name="Approve")).not_to_have_class("primary")
    press(page, "Approve")
    dialog = page.get_by_role("dialog")
    press(dialog, "Approve")
    expect(dialog.get_by_role("alert")).to_contain_text("flagged “Key looks wrong”")
    assert admin.item(name, "new1").status == "retired"
    dialog.get_by_label("Force").check()
    press(dialog, "Approve")
    expect(page.locator(".about")).to_have_text("Approved")


@pytest.mark.parametrize("action", ["Resume", "Reopen"])
@pytest.mark.long
def test_a_miskeyed_item_goes_back_only_with_a_decision(page, visit, admin, name, action):
    admin.create(request(name, 2, selector="random"))
    sit(admin, name, range(100), new1_is_reversed)
    if action == "Reopen":
        admin.act(name, "withdraw", ["new1"])
    visit(calibration=name, item="new1")
    press(page, action)
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Drop").check()
    press(dialog, action)
    expect(page.locator(".about")).to_have_text("Active")
    assert admin.item(name, "new1").responses == 0


@pytest.mark.long
def test_pausing_resuming_and_reopening_by_keyboard(page, visit, admin, name):
    admin.create(request(name))
    admin.act(name, "withdraw", ["new0"])
    visit(calibration=name, item="new0")
    expect(page.get_by_role("button", name="Reopen")).to_be_visible()
    for key in ("Tab", "Enter", "ControlOrMeta+a", "7", "0", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".about")).to_have_text("Active")
    assert admin.item(name, "new0").target_responses == 70

    for status in ("Paused", "Active"):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator(".about")).to_have_text(status)


def test_a_retired_item_is_rescored_by_the_suggested_key_and_that_is_undone(
    page, visit, admin, name
):
    settings = {"target_responses": 100, "pause_miskeyed": False, "criteria": {"stop_early": False}}
    admin.create(request(name, [PretestItem(id="new2", key="A")], **settings))
    chosen = []
    for person in map(Person, range(100)):
        chosen.append(option_of(person))
        admin.arrive(name, person.id, person.arrival())
        admin.answer(name, person.id, "new2", int(chosen[-1] == "A"), response=chosen[-1])
    visit(calibration=name, item="new2")
    expect(card(page, "Verdict")).to_contain_text(
        "Fails the criteriaIt is flagged “Key looks wrong”"
    )
    expect(page.locator("[data-flag=miskeyed]")).not_to_contain_text("Resume")
    legend = card(page, "Options by ability").locator(".legend li")
    expect(legend).to_have_text([MARKUP, "A (key)", "B (suggested)", "C"])

    press(page, "Rescore by B")
    changed = chosen.count("A") + chosen.count("B")
    expect(preview(page)).to_contain_text(f"{changed} responses would change")
    expect(page.get_by_role("dialog")).not_to_contain_text("Reverse")
    assert admin.item(name, "new2").key == "A"
    confirm(page, "Rescore", note="The form’s key was a typo")
    expect(card(page, "Verdict")).to_have_text("Passes the criteria")
    expect(page.get_by_role("button", name="Approve")).to_have_class("primary")
    expect(card(page, "Statistics")).to_contain_text(f"p-value{chosen.count('B') / 100:.2f}")
    expect(card(page, "History")).to_contain_text("The form’s key was a typo")

    press(card(page, "Corrections in force"), "Undo")
    expect(preview(page)).to_be_visible()
    confirm(page, "Undo")
    expect(legend.nth(1)).to_have_text("A (key)")
    expect(card(page, "Corrections in force")).to_be_hidden()


@pytest.mark.long
def test_a_doubted_key_is_confirmed_reversed_or_dropped(page, visit, admin, name):
    admin.create(request(name, pretest(1, 1), target_responses=80, pause_miskeyed=False))
    sit(admin, name, range(80), new1_is_reversed)
    visit(calibration=name, item="new1")
    press(page, "The key is right")
    confirm(page, "Confirm")
    assert not admin.item(name, "new1").needs_decision
    press(page, "Take back the confirmation")
    confirm(page, "Take back")
    assert admin.item(name, "new1").needs_decision

    press(page, "Drop the responses")
    expect(preview(page)).to_contain_text("80 responses would change")
    confirm(page, "Drop")
    expect(stat(page, "Target")).to_have_text("0")
    press(page.locator("#notice"), "Undo")
    expect(preview(page)).to_be_visible()
    confirm(page, "Undo")

    press(page, "Rescore the responses")
    press(page, "Preview")
    expect(preview(page)).to_be_visible()
    confirm(page, "Rescore")
    expect(page.locator("[data-flag=miskeyed]")).to_be_hidden()
    item = admin.item(name, "new1")
    right = sum(Person(number).score("new1") for number in range(80))
    assert (item.status, item.statistics.p_value) == ("retired", pytest.approx(right / 80))


@pytest.mark.long
def test_a_double_click_on_pause_leaves_the_item_paused(page, visit, admin, name):
    admin.create(request(name, 1))
    visit(calibration=name, item="new0")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator(".about")).to_have_text("Paused")
    page.get_by_role("button", name="Resume").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    press(page, "Withdraw")
    confirm(page, "Withdraw")
    assert [event.kind for event in admin.events(name, "new0")] == ["added", "paused", "withdrawn"]


@pytest.mark.long
def test_editing_sends_only_what_changed_and_names_a_bad_field(page, visit, admin, name):
    admin.create(request(name, [*pretest(1, set="fox"), *pretest(1, 1, enemies=["op1"])]))
    visit(calibration=name, item="new1")
    press(page, "Edit")
    admin.change_item(name, "new1", content="algebra")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Label").fill(MARKUP)
    dialog.get_by_label("Set", exact=True).fill("fox")
    dialog.get_by_label("Groups").fill("4\n\n year 5, B \n")
    dialog.get_by_label("Enemies").fill("")
    dialog.get_by_label("Expected difficulty").fill("1000")
    press(dialog, "Save")
    expect(dialog.get_by_role("alert")).to_contain_text("Expected difficulty: it should be less")
    dialog.get_by_label("Expected difficulty").fill("")
    confirm(page, "Save")
    item = admin.item(name, "new1")
    assert (item.label, item.content, item.enemies) == (MARKUP, "algebra", [])
    assert item.groups == ["4", "year 5, B"]
    card(page, "Description").get_by_role("link", name="new0").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("new0")


@pytest.mark.long
def test_next_follows_the_tables_order_even_after_an_action(page, visit, admin, name):
    admin.create(request(name, 4))
    admin.act(name, "pause", ["new2"])
    visit(calibration=name, status="active", sort="id", descending="true")
    page.get_by_role("link", name="new3").click()
    neighbours = page.get_by_role("navigation", name="Items of the table")
    expect(neighbours).to_contain_text("1 of 3")
    press(page, "Pause")
    expect(page.locator(".about")).to_have_text("Paused")
    neighbours.get_by_role("link", name="Next").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("new1")
    page.get_by_role("link", name=name).click()
    expect(page.locator("td.name a")).to_have_text(["new1", "new0"])


@pytest.mark.long
def test_a_viewer_sees_the_review_and_no_control(page, admin, name):
    admin.create(request(name, 2, target_responses=100, pause_miskeyed=False))
    for group, numbers in (("x", range(50)), ("y", range(50, 100))):
        sit(admin, name, numbers, new1_is_reversed, group=group)
    key = admin.create_key("viewer").key
    page.add_init_script(f"sessionStorage.setItem('calibrant-key', '{key}')")
    page.goto(f"/#/?calibration={name}&item=new1")
    expect(page.locator("[data-flag=miskeyed]")).to_be_visible()
    expect(page.locator("main button")).to_have_count(0)
    page.get_by_role("link", name="Next").click()
    [comparison] = admin.item(name, "new0").dif
    expect(card(page, "Differential item functioning")).to_contain_text(shown(comparison.delta))
    page.goto(f"/#/?calibration={name}&item=op1&tab=bank")
    expect(stat(page, "Slope")).to_have_text("1.50")
    expect(page.locator("main button")).to_have_count(0)


def test_a_drifted_item_is_revised_to_its_estimate_and_calibrated_afresh(page, visit, admin, name):
    true = BANK[14]
    bank = [item.model_copy(update={"b": item.b + 1.5 * (item is true)}) for item in BANK]
    admin.create(request(name, 0, operational_items=bank))
    sit(admin, name, range(260))
    visit(calibration=name, tab="bank")
    page.get_by_role("link", name=true.id).click()
    page.get_by_role("button", name="Revise to b =").click()
    expect(preview(page)).to_contain_text("→")
    confirm(page, "Revise")
    expect(page.locator("[data-flag=drift]")).to_be_hidden()
    assert admin.bank(name)[14].b == pytest.approx(true.b, abs=0.3)

    press(page, "Edit")
    page.get_by_label("Slope a").fill("1.25")
    press(page, "Preview")
    expect(preview(page).locator("dt, dd")).to_have_text([true.id, "a: 2 → 1.25"])
    confirm(page, "Revise")
    expect(stat(page, "Slope")).to_have_text("1.25")

    press(page, "Calibrate afresh")
    expect(preview(page)).to_be_visible()
    confirm(page, "Calibrate afresh")
    page.get_by_role("link", name="See the pretest item").click()
    expect(page.locator(".about")).to_have_text("Active")


@pytest.mark.long
def test_charts_recover_from_a_failed_script_and_show_values(page, visit, admin, name):
    refused = []
    page.on(
        "console", lambda message: "Content Security" in message.text and refused.append(message)
    )
    admin.create(request(name, 1))
    sit(admin, name, range(30))
    page.route("**/vendor/d3.js", lambda route: route.abort())
    visit(calibration=name, item="new0")
    expect(page.locator("#trouble")).to_contain_text("The charts couldn’t be loaded")
    expect(page.locator(".chart:has(.axis)")).to_have_count(4)
    expect(page.locator("#trouble")).to_be_empty()

    audience = card(page, "Who it was given to")
    audience.locator(".canvas .bar").first.hover()
    weakest = card(page, "Response curve").locator("tbody td").first.text_content()
    expect(audience.locator(".tip")).to_contain_text(re.compile(f"^{weakest} examinee"))
    assert refused == []
