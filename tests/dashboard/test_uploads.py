"""Files, in a browser: how they are read, mapping their columns, and what goes wrong."""

import os

import pytest
from playwright.sync_api import expect

from tests.dashboard.driving import dialog, held, ids, notice, press, preview, stat, upload
from tests.programme import request

pytestmark = pytest.mark.long


def start_creating(page, visit, name):
    visit(create=1)
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Scaling constant D", exact=True).fill("1")


def choose(page, button, file):
    press(page, button)
    page.get_by_label("File", exact=True).set_input_files(file)


def test_creating_shows_how_a_bank_is_read_and_maps_its_columns(page, visit, admin, name):
    start_creating(page, visit, name)
    bank = upload("Ref,Steepness,Where,Author\nop1,1.25,-0.5,Ada\nop2,0.8,1.5,Bo\n", "bank.csv")
    page.get_by_label("Operational bank").set_input_files(bank)
    reading = page.get_by_role("region", name="How it is read")
    expect(reading).to_contain_text("“Read as: Item id” for Ref")
    for heading, field in {"Ref": "item_id", "Steepness": "a", "Where": "b", "Author": "-"}.items():
        page.get_by_label(f"Read {heading} as").select_option(field)
    expect(reading.get_by_role("row", name="op1")).to_contain_text("1.25−0.50")
    press(page, "Create")
    expect(dialog(page)).to_contain_text("Columns left out: Author")
    assert [(item.id, item.a, item.b) for item in admin.bank(name)] == [
        ("op1", 1.25, -0.5),
        ("op2", 0.8, 1.5),
    ]


def test_an_error_in_a_folded_field_shows_in_the_forms_words(page, visit, admin, name):
    start_creating(page, visit, name)
    more, error = page.get_by_text("More settings"), page.locator("form .error")
    causes = {
        "Items in the field at once": "the least is 1.",
        "Target standard error": "it should be greater than 0",  # which only the service checks
    }
    more.click()
    for label, cause in causes.items():
        field = page.get_by_label(label, exact=True)
        field.fill("0")
        more.click()
        press(page, "Create")
        expect(error).to_contain_text(f"{label}: {cause}")
        expect(field).to_be_focused()
        field.clear()

    page.get_by_text("Criteria for a verdict").click()
    page.get_by_label("Lowest slope a").fill("0.5")
    with held(page, "**/files/calibrations"):
        press(page, "Create")
        expect(page.get_by_role("button", name="Cancel")).to_be_disabled()
    expect(page.locator("h1")).to_have_text(name)
    assert admin.calibration(name).criteria.min_a == 0.5


def test_the_form_for_a_new_calibration_recovers_from_an_outage(page, visit):
    page.route("**/openapi.json", lambda route: route.abort(), times=1)
    visit(create=1)
    expect(page.locator("#trouble")).to_contain_text("The service isn’t answering.")
    expect(page.get_by_label("Name", exact=True)).to_be_visible()
    expect(page.locator("#trouble")).to_be_empty()


def test_a_file_mended_on_disk_is_asked_for_again(page, visit, admin, name, tmp_path):
    admin.create(request(name, 1))
    file = tmp_path / "more.csv"
    file.write_text("id\nq1\nop3\n")
    visit(calibration=name)
    choose(page, "Add items", file)
    error = dialog(page).get_by_role("alert")
    expect(error).to_contain_text("more.csv, row 3")
    expect(error).to_contain_text("bank")

    file.write_text("id\nq1\nq2\n")
    os.utime(file, (0, file.stat().st_mtime + 60))
    press(page, "Preview")
    expect(error).to_have_text("more.csv has changed since you chose it. Choose it again.")
    page.get_by_label("File", exact=True).set_input_files(file)
    expect(preview(page)).to_contain_text("2 items would be added.")
    assert len(admin.items(name)) == 1
    press(page, "Upload")
    expect(ids(page)).to_have_text(["new0", "q1", "q2"])


def test_advice_on_a_file_points_out_the_field_for_it(page, visit, admin, name):
    admin.create(request(name, 1))
    visit(calibration=name)
    choose(page, "Add items", upload("") | {"buffer": "id,label\nq1,Café\n".encode("cp1252")})
    expect(dialog(page).get_by_role("alert")).to_contain_text("name its encoding with “Encoding”")
    expect(page.get_by_label("Encoding")).to_be_focused()
    page.get_by_label("Encoding").fill("cp1252")
    press(page, "Preview")
    expect(preview(page)).to_contain_text("Café")


def test_a_bank_revision_is_previewed_shown_at_once_and_undone(page, visit, admin, name):
    admin.create(request(name, 1))
    visit(calibration=name, tab="bank", search="op0")
    difficulty = page.locator("td[data-title=b]")
    choose(page, "Revise bank", upload("id,b\nop0,1.25\n"))
    expect(preview(page)).to_contain_text("b: −2.5 → 1.25")
    assert admin.bank(name)[0].b == -2.5
    press(page, "Upload")
    expect(difficulty).to_have_text("1.25")

    press(notice(page), "Undo")
    expect(preview(page)).to_contain_text("b: 1.25 → −2.5")
    press(dialog(page), "Undo")
    expect(difficulty).to_have_text("−2.50")


def test_responses_come_from_a_file_with_mapped_columns(page, visit, admin, name):
    admin.create(request(name, 1))
    visit(calibration=name, tab="examinees")
    rows = "Who,What,Points\np1,op1,1\np1,op2,0\np1,new0,1\np2,op1,0\np2,new0,0\n"
    choose(page, "Add responses", upload(rows))
    for heading, field in {"Who": "examinee_id", "What": "item_id", "Points": "score"}.items():
        page.get_by_label(f"Read {heading} as").select_option(field)
    expect(preview(page)).to_contain_text("2 new examinees and 2 new pretest responses.")
    press(page, "Upload")
    expect(stat(page, "Examinees from files")).to_have_text("2")
    assert admin.item(name, "new0").responses == 2
