import csv
import gzip
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from calibrant.engine.inputs.items import MAX_ITEMS
from calibrant.errors import Invalid
from calibrant.formats.exports.reported import Report, ReportedItem
from calibrant.formats.exports.results import FORMATS
from calibrant.formats.items import read_bank, read_pretest
from tests.formats.samples import FULL_FORMATS

ITEMS = [
    ReportedItem("007", 500, 1.2345678901234, -0.4, 0.2, 0.11, 0.12, 0.03, ["misfit", "dif"]),
    ReportedItem('é, "x"; <&>', 250, -0.03, -96.5, 0.0, 0.2, 700.0),
    ReportedItem("=1+1", 10, 1.0, 2e-7, 0.0, None, 0.3),
]
FORMULAS = ["=1+1", "+1", "-2+3", "@SUM(A1)", "'=1", "''@x", "'quoted", "#NAME?"]


def written(name, items=ITEMS, scale=1.0):
    return FORMATS[name].write(Report("math 2027", scale, items))


def numbers(items):
    return [x or 0 for item in items for x in (item.a, item.b, item.c, item.se_a, item.se_b)]


@pytest.mark.parametrize("name", FULL_FORMATS)
def test_round_trip(name):
    items = read_bank(written(name), "out", 1)
    assert [item.id for item in items] == [item.id for item in ITEMS]
    assert numbers(items) == pytest.approx(numbers(ITEMS), rel=1e-14)


@pytest.mark.parametrize("name", [name for name in FULL_FORMATS if name != "mirt"])
def test_the_scale_travels_with_the_file(name):
    data = written(name, scale=1.702)
    assert numbers(read_bank(data, "out", 1.702)) == pytest.approx(numbers(ITEMS))
    with pytest.raises(Invalid, match=r"D = 1\.702"):
        read_bank(data, "out", 1)


def test_mirt_gets_the_same_curves_with_d_of_1():
    row = next(csv.DictReader(io.StringIO(written("mirt", scale=1.702).decode())))
    slope = 1.702 * ITEMS[0].a
    assert [float(row[k]) for k in ("a1", "d", "g", "u", "se_a")] == pytest.approx(
        [slope, 0.4 * slope, 0.2, 1, 1.702 * 0.11]
    )


@pytest.mark.parametrize("name", ["csv", "catr", "mirt", "irtq"])
def test_tables_carry_counts_flags_and_items_without_an_estimate(name):
    data = written(name, [*ITEMS, ReportedItem("new", 3, flags=["fit_failed"])])
    rows = list(csv.DictReader(io.StringIO(data.decode())))
    assert (rows[0]["responses"], rows[0]["flags"]) == ("500", "misfit dif")
    assert (rows[3]["se_b"], rows[3]["flags"]) == ("" if name == "csv" else "NA", "fit_failed")


def test_json_and_qti_carry_counts_and_flags():
    first = json.loads(written("json"))["items"][0]
    assert (first["responses"], first["flags"]) == (500, ["misfit", "dif"])
    qti = written("qti").decode()
    assert all(part in qti for part in ('caseCount="500"', '"A-Param"', ">misfit dif<"))


@pytest.mark.parametrize("name", FULL_FORMATS)
def test_formulas_stay_text_and_read_back(name):
    data = written(name, [ReportedItem(text, 1, 1.0, -1.0, 0.0, label=text) for text in FORMULAS])
    assert [item.id for item in read_bank(data, "out", 1)] == FORMULAS
    if name == "xlsx":
        kinds = {cell.data_type for row in load_workbook(io.BytesIO(data)).active for cell in row}
        assert kinds == {"s", "n"}
    elif FORMATS[name].suffix == ".csv":
        cells = [cell for row in csv.reader(io.StringIO(data.decode())) for cell in row]
        assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} <= {"-1.0"}


TEXTS = st.text("=+-@'\",;| .0aéNA<&#", min_size=1, max_size=5).filter(lambda t: t == t.strip())


@settings(max_examples=40)
@given(
    st.lists(TEXTS, min_size=3, max_size=5, unique=True), st.sampled_from(["csv", "xlsx", "json"])
)
def test_descriptions_survive_a_round_trip(texts, name):
    item_id, label, content, *enemies = texts
    data = written(name, [ReportedItem(item_id, label=label, content=content, enemies=enemies)])
    (item,) = read_pretest(data, "out")
    assert [item.id, item.label, item.content, *item.enemies] == texts


@pytest.mark.parametrize("name", ["csv", "json", "qti"])
@pytest.mark.long
def test_the_most_items_read_back_however_well_they_pack(name):
    """Equal items pack best, and so get the lowest limits. benchmarks.uploads has every format."""
    items = [ITEMS[0]._replace(id=f"q{k}") for k in range(MAX_ITEMS)]
    assert len(read_bank(gzip.compress(written(name, items), 6), "out", 1)) == MAX_ITEMS
