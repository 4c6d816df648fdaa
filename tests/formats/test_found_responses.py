"""Other people's response files, each against a plain reading of it that knows its layout."""

import csv
import io

import openpyxl
import pytest

from calibrant.errors import Invalid
from calibrant.formats.responses.file import LIMITS, read_responses
from calibrant.formats.tables import workbook
from calibrant.schemas.files import FileOptions


@pytest.fixture
def found(shared):
    if not (shared / "found" / "conquest_ex1.dat").exists():
        pytest.skip("../shared/data/found is absent")
    return shared / "found"


def scores(path, **options):
    with path.open("rb") as file:
        read = read_responses(file, path.name, None, FileOptions(**options))
    return {examinee: list(read.of(k).values()) for k, examinee in enumerate(read.examinees)}


def scored(options, key):
    pairs = zip(options, key, strict=True)
    return [int(own == right) for own, right in pairs if own and own.strip() and own != "NA"]


def test_conquests_fixed_width_options(found):
    path, key = found / "conquest_ex1.dat", "acddbcebbacc"
    with pytest.raises(Invalid, match=r"no header.*--layout matrix or fixed"):
        scores(path)
    columns = {"examinee_id": "1-5", "responses": "12-23"}
    expected = {row[:5].strip(): scored(row[11:23], key) for row in path.read_text().splitlines()}
    assert scores(path, layout="fixed", columns=columns, key=list(key)) == expected


def test_a_workbook_with_a_row_of_keys(found):
    path = found / "exam_key_row.xlsx"
    _, (_, *key), *rows = openpyxl.load_workbook(path, data_only=True).active.values
    assert scores(path) == {name: scored(options, key) for name, *options in rows}


def test_options_after_rs_row_names(found):
    key = (found / "options_6000_key.csv").read_text().strip().split(",")
    _, *rows = csv.reader((found / "options_6000.csv").read_text().splitlines())
    expected = {name: scored(options, key) for name, *options in rows}
    assert scores(found / "options_6000.csv", key=key) == expected


def test_a_bare_matrix(found):
    rows = csv.reader((found / "tap_matrix.txt").read_text().splitlines())
    expected = [list(map(int, row)) for row in rows]
    assert list(scores(found / "tap_matrix.txt", layout="matrix").values()) == expected


@pytest.mark.parametrize("name", ["excel_pair_example.xlsx", "pnt_parameters.xlsx"])
def test_workbooks_saved_by_excel_have_the_cells_that_openpyxl_finds(found, name):
    with (found / name).open("rb") as file:
        ours = workbook.sheets(io.BufferedReader(file), name, LIMITS)
        for sheet in openpyxl.load_workbook(found / name, data_only=True):
            cells = {
                (row, column): cell
                for row, cells in enumerate(ours[sheet.title], 1)
                for column, cell in enumerate(cells, 1)
                if cell
            }
            theirs = (cell for row in sheet.rows for cell in row if cell.value not in (None, ""))
            assert cells == {(cell.row, cell.column): str(cell.value) for cell in theirs}
