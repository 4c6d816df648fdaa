"""What other programs' formats hold, and the two that have no header."""

import pytest

from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.review.verdict import Review
from calibrant.errors import Invalid
from calibrant.formats.exports.choosing import chosen
from calibrant.formats.exports.reported import Report, ReportedItem
from calibrant.formats.exports.results import FORMATS
from calibrant.schemas.files import ItemChoice
from tests.formats.reading import curves, item_file

GOOD = ReportedItem("good", 500, 1.0, 0.0, 0.0, status="retired", review=Review("pass"))
ITEMS = [
    GOOD,
    GOOD._replace(id="early", status="active", review=Review()),
    GOOD._replace(id="withdrawn", status="withdrawn", review=Review()),
    GOOD._replace(id="failed", review=Review("fail")),
    GOOD._replace(id="miskeyed", flags=["miskeyed"], status="paused", review=Review()),
    GOOD._replace(id="forced", flags=["at_bound"], status="approved", review=Review("fail")),
    ReportedItem("new", 0, status="active"),
]


@pytest.mark.parametrize(
    ("choice", "in_a_bank", "only_in_a_table"),
    [
        ({}, "good early forced", "withdrawn failed miskeyed new"),
        ({"status": ["active"]}, "early", "new"),
        ({"status": ["withdrawn", "approved"]}, "withdrawn forced", ""),
        ({"verdict": ["fail"], "status": ["retired"]}, "failed", ""),
        ({"verdict": ["pass"]}, "good", ""),
        ({"unusable": True}, "good early withdrawn failed miskeyed forced", "new"),
    ],
)
def test_a_bank_format_holds_only_usable_items_and_names_the_rest(
    choice, in_a_bank, only_in_a_table
):
    report, choice = Report("x", 1, ITEMS), ItemChoice(**choice)
    (bank, warnings), (table, none) = (chosen(report, choice, each) for each in (True, False))
    assert [item.id for item in bank.items] == in_a_bank.split()
    assert {item.id for item in table.items} == {*in_a_bank.split(), *only_in_a_table.split()}
    assert [each.rpartition(": ")[2][:-1] for each in warnings] == only_in_a_table.split()
    assert not none


@pytest.mark.parametrize("name", ["catr", "mirt", "irtq", "qti"])
def test_a_withdrawn_item_is_marked(name):
    assert b"withdrawn" in FORMATS[name].write(Report("x", 1, [GOOD._replace(status="withdrawn")]))


def report_of(scale, **items):
    built = [OperationalItem(id=item_id, **fields) for item_id, fields in items.items()]
    return Report("x", scale, list(map(ReportedItem.operational, built)), ["other", *items])


def test_winsteps_gets_logits_under_the_numbers_of_the_response_columns():
    steps = {"model": "pcm", "a": 0.25, "thresholds": [-1, 2]}
    report = report_of(2, x={"a": 0.25, "b": 1}, y=steps)
    iafile, safile = (FORMATS[name].write(report).decode() for name in ("winsteps", "safile"))
    assert [line.split()[:4] for line in iafile.splitlines()[1:]] == [
        ["2", "0.50000000", ";", "x"],
        ["3", "0.25000000", ";", "y"],
    ]
    assert curves(iafile, sfile=safile) == {"x": (1, 0.5, 0), "y": ("pcm", 1, -0.5, 1, 0)}
    with pytest.raises(Invalid, match="--sfile"):
        curves(iafile)


@pytest.mark.parametrize("other", [{"a": 2}, {"c": 0.2}, {"model": "grm", "thresholds": [-1, 1]}])
def test_winsteps_gets_only_rasch_items(other):
    with pytest.raises(Invalid, match="'y' is") as refusal:
        FORMATS["winsteps"].write(report_of(1, x={"b": 1}, y={"b": 0, **other}))
    assert refusal.value.code == "not_rasch"


def test_flexmirt_reads_back_with_d_in_the_slopes():
    report = report_of(
        2,
        mc={"a": 0.6, "b": 1, "c": 0.2},
        essay={"model": "gpcm", "a": 0.4, "thresholds": [1, -0.2, 0.3]},
        mood={"model": "grm", "a": 1, "thresholds": [-1, 0.5]},
    )
    assert curves(FORMATS["flexmirt"].write(report)) == {
        "mc": (1.2, 1, 0.2),
        "essay": ("gpcm", 0.8, 1, -0.2, 0.3, 0),
        "mood": ("grm", 2, -1, 0.5, 0),
    }


@pytest.mark.parametrize("name", ["csv", "xlsx", "json"])
def test_extra_columns_read_back_whatever_they_are_called(name):
    names = ["year", "a", "flags", "slope", "d1", "b2", "upper", "extra.x", "=sum", "top", "model"]
    extra = dict.fromkeys(names, "0.9") | {"stem": "=1+1\nis\ttwo "}
    data = FORMATS[name].write(report_of(1, x={"b": 1, "extra": extra}, y={"b": 0}))
    assert [(i.values, i.extra) for i in item_file(data).bank(1)] == [
        ((1, 1, 0), extra),
        ((1, 0, 0), None),
    ]
