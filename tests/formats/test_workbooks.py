"""Workbooks as other programs write them, and damaged ones."""

import datetime
import random
import zipfile
from contextlib import suppress

import pytest

from calibrant.errors import Invalid, Refusal
from calibrant.formats.items import read_bank, read_pretest
from tests.formats.samples import repacked, saved, workbook

STRINGS = """<sst><si><t>id</t></si><si><t>label</t></si>
<si><r><rPr><b/></rPr><t xml:space="preserve">bold </t></r><r><t>東</t></r>
<rPh><t>ひがし</t></rPh></si></sst>"""
SHEET = """<x:worksheet xmlns:x="urn:x"><x:sheetData>
<x:row r="3"><x:c r="B3" t="s"><x:v>0</x:v></x:c><x:c r="D3" t="s"><x:v>1</x:v></x:c></x:row>
<x:row><x:c s="0"/><x:c><x:f>6+1</x:f><x:v>7</x:v></x:c><x:c/><x:c t="s"><x:v>2</x:v></x:c></x:row>
<x:row><x:c r="B5" t="str"><x:f>A1</x:f><x:v>q</x:v></x:c><x:c r="D5" t="b"><x:v>1</x:v></x:c>
</x:row><x:row r="1048576"><x:c r="XFD1048576" s="0"/></x:row></x:sheetData></x:worksheet>"""


def test_shared_and_rich_text_formulas_prefixes_and_empty_formatted_cells():
    items = read_pretest(repacked(sheet=SHEET, strings=STRINGS), "new.xlsx")
    assert [(item.id, item.label) for item in items] == [("7", "bold 東"), ("q", "True")]


def test_a_date_is_not_taken_for_a_number():
    data = saved(workbook(bank=[["id", "b"], [], ["x", datetime.date(2027, 5, 1)]]))
    with pytest.raises(Invalid, match=r"row 3, .*'2027-05-01 00:00:00' is not a number"):
        read_bank(data, "bank.xlsx", 1)


def test_hidden_sheets_and_charts_are_passed_over():
    book = workbook(old=[["id"], ["x"]], new=[["id"], ["y"]])
    book["old"].sheet_state, book.active = "hidden", 1
    book.create_chartsheet()
    assert [item.id for item in read_pretest(saved(book), "new.xlsx")] == ["y"]


def test_compression_that_cant_be_bounded_is_refused():
    with pytest.raises(Invalid, match="compressed in an unusual way"):
        read_pretest(repacked(zipfile.ZIP_BZIP2), "new.xlsx")


def test_damage_gives_a_refusal_or_the_same_items():
    draw, whole = random.Random(1), repacked()
    for _ in range(500):
        data = bytearray(whole)
        data[draw.randrange(len(data))] = draw.randrange(256)
        with suppress(Refusal):
            assert [item.id for item in read_bank(bytes(data), "bank.xlsx", 1)] == ["x"]
