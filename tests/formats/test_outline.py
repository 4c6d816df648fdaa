"""A file's columns, shown so that they can be mapped."""

import pytest

from calibrant.formats.outline import outline
from calibrant.schemas.files import FileOptions, Upload


def outlined(text, which, **options):
    found = outline(Upload(text.encode(), "file.csv", FileOptions(**options)), which)
    return found.layout, [(each.heading, each.field, each.cells) for each in found.columns]


def test_a_bank_shows_each_columns_field_and_first_cells():
    rows = "Item;Slope;Where\n" + "".join(f"op{k};1;{k}\n" for k in range(5))
    assert outlined(rows, "bank", columns={"b": "Where"}) == (
        "plain",
        [
            ("Item", "item_id", ["op0", "op1", "op2"]),
            ("Slope", "a", ["1", "1", "1"]),
            ("Where", "b", ["0", "1", "2"]),
        ],
    )


@pytest.mark.parametrize(
    ("text", "which", "headings"),
    [
        ("Ref,Where,Where\nop1,0.5,0.6\n", "bank", ["Ref", "#2", "#3"]),
        ("person,student,q1\np1,s1,1\n", "responses", ["person", "student", "q1"]),
        ("", "items", []),
        ("%PDF-1.4", "responses", []),
    ],
)
def test_a_file_that_would_be_refused_shows_what_columns_it_has(text, which, headings):
    assert [heading for heading, *_ in outlined(text, which)[1]] == headings


def test_responses_show_their_layout_and_at_most_a_hundred_columns():
    assert outlined("person,item,score\np1,q1,1\n", "responses") == (
        "long",
        [("person", "examinee_id", ["p1"]), ("item", "item_id", ["q1"]), ("score", "score", ["1"])],
    )
    wide = "person," + ",".join(f"q{k}" for k in range(500)) + "\np1" + ",1" * 500
    layout, columns = outlined(wide, "responses")
    assert (layout, len(columns), columns[1]) == ("wide", 100, ("q0", None, ["1"]))
