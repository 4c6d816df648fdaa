"""Settings, closing and deleting, corrections and the history, in a browser."""

import pytest
from playwright.sync_api import expect

from calibrant.engine.fixed_settings import FIXED
from calibrant.engine.review.criteria import Criteria
from calibrant.engine.settings import Settings
from tests.dashboard.driving import MARKUP, dialog, ids, notice, press, preview
from tests.programme import BANK, request, sit

pytestmark = pytest.mark.long


def setting(page, label):
    return page.locator(".settings > div", has=page.get_by_text(label, exact=True)).locator("dd")


def test_every_setting_and_criterion_has_a_field(page, visit):
    visit(create=1)
    expect(page.locator("[name=scale]")).to_be_visible()
    names = page.locator("form [name]").evaluate_all("all => all.map(each => each.name)")
    assert {name.split(".")[0] for name in names} >= Settings.model_fields.keys() - {"closed"}
    criteria = {name.split(".")[1] for name in names if name.startswith("criteria.")}
    assert criteria == set(Criteria.model_fields)


def test_settings_and_criteria_change_and_the_history_says_why(page, visit, admin, name):
    admin.create(request(name, 2))
    visit(calibration=name, tab="settings")
    expect(setting(page, "Scaling constant D").last).to_contain_text(
        FIXED["scale"], ignore_case=True
    )

    press(page, "Edit: Giving out items")
    admin.change(name, max_exposure=0.5)  # by a colleague, while the dialog is open
    page.get_by_label("Limits by content area").fill("algebra = 2\nword problems=1")
    page.get_by_label("Note").fill(MARKUP)
    press(page, "Save")
    expect(setting(page, "Limits by content area").first).to_have_text(
        "algebra: 2, word problems: 1"
    )
    assert admin.calibration(name).max_exposure == 0.5

    press(page, "Edit: Criteria")
    page.get_by_label("Fewest responses to pass").fill("900")
    page.get_by_label("Poor fit").check()
    press(page, "Save")
    expect(dialog(page).get_by_role("alert")).to_contain_text(
        "“Fewest responses to pass” (900) is above “Responses per item”"
    )
    page.get_by_label("Fewest responses to pass").fill("200")
    press(page, "Save")
    expect(setting(page, "Flags that fail an item").first).to_have_text("Poor fit")
    assert admin.calibration(name).criteria == Criteria(min_responses=200, reject_flags=["misfit"])

    page.get_by_role("link", name="History").click()
    entries = page.locator(".history li")
    expect(entries.first).to_contain_text("Fewest responses to pass: – → 200")
    expect(entries.nth(1).locator("blockquote")).to_have_text(MARKUP)
    expect(entries.filter(has_text="Added new0, new1")).to_have_count(1)


def test_a_long_history_goes_back_a_page_at_a_time(page, visit, admin, name):
    admin.create(request(name, 150))
    visit(calibration=name, tab="history")
    expect(page.locator(".history")).to_contain_text("new50, new51")
    press(page, "Older")
    expect(page.locator(".history li").last).to_contain_text("Calibration created")
    expect(page.locator(".history")).to_contain_text("and 42 more")
    expect(page.get_by_role("button", name="Older")).to_be_disabled()


def test_closing_opening_and_deleting(page, visit, admin, name):
    admin.create(request(name, 1))
    sit(admin, name, range(1))
    visit(calibration=name, tab="settings")
    for button, confirm in (("Close", "Close"), ("Open again", "Open")):
        expect(page.get_by_role("button", name=button, exact=True)).to_be_visible()
        expect(page.get_by_role("button", name="Delete")).to_have_count(int(confirm == "Open"))
        press(page, button)
        press(dialog(page), confirm)
        expect(dialog(page)).to_be_hidden()
        assert admin.calibration(name).closed == (confirm == "Close")

    admin.change(name, closed=True)
    press(page, "Delete")
    page.get_by_label("Name", exact=True).fill("another")
    press(dialog(page), "Delete")
    expect(dialog(page).get_by_role("alert")).to_contain_text("Name: that is not")
    page.get_by_label("Name", exact=True).fill(name)
    press(dialog(page), "Delete")
    expect(page.locator("h1")).to_have_text("Calibrations")
    assert name not in [each.id for each in admin.calibrations()]


def test_corrections_are_previewed_listed_and_undone(page, visit, admin, name):
    admin.create(request(name, 1))
    sit(admin, name, range(5), lambda *_: 0)
    visit(calibration=name, tab="corrections")

    def correct(button, confirm, expected, **fields):
        press(page, button)
        for label, text in fields.items():
            page.get_by_label(label.replace("_", " ")).fill(text)
        before = admin.corrections(name)
        press(page, "Preview")
        expect(preview(page)).to_contain_text(expected)
        assert admin.corrections(name) == before
        press(dialog(page), confirm)
        expect(dialog(page)).to_be_hidden()

    correct("Void tests", "Void", "2 responses", Examinee_ids="e0\n e1 \n", Note="Fire alarm")
    assert admin.item(name, "new0").responses == 3
    correct("Correct scores", "Correct", "1 response", Item_id="new0", Right_scores="e2\t1")
    correct("Rapid guesses", "Leave out", "0 responses", Fewest_seconds="3")
    correct("Erase", "Erase", "1 examinee found", Examinee_ids="e4")
    expect(notice(page)).to_have_text("Erased: 1 examinee")
    entries = page.locator(".history li")
    expect(entries.first).to_contain_text("Examinees erased")
    expect(entries.first.get_by_role("button")).to_have_count(0)

    press(entries.filter(has_text="Fire alarm"), "Undo")
    press(dialog(page), "Undo")
    expect(entries.last).to_contain_text("Undone")
    assert admin.item(name, "new0").responses == 4


def test_a_changed_field_needs_a_new_preview(page, visit, admin, name):
    admin.create(request(name, 1))
    sit(admin, name, range(2))
    visit(calibration=name, tab="corrections")
    press(page, "Void tests")
    page.get_by_label("Examinee ids").fill("e0")
    press(page, "Preview")
    expect(preview(page)).to_contain_text("1 response")
    page.get_by_label("Examinee ids").fill("e0\ne1")
    expect(dialog(page).get_by_role("button")).to_have_text(["Cancel", "Preview"])


def test_bank_items_are_removed_and_brought_back(page, visit, admin, name):
    admin.create(request(name, 1))
    visit(calibration=name, tab="bank")
    for item in ("op0", "op1"):
        page.get_by_label(f"Select {item}", exact=True).check()
    press(page, "Remove 2")
    expect(preview(page)).to_contain_text("2 removed")
    press(dialog(page), "Remove")
    expect(ids(page)).to_have_count(len(BANK) - 2)
    press(notice(page), "Undo")
    press(dialog(page), "Undo")
    expect(ids(page)).to_have_count(len(BANK))
