"""Exports that mix models. The expected values come from opening them as docs/exports.md shows."""

import csv
import io

import numpy as np
import pytest

from calibrant.engine.inputs.items import OperationalItem
from calibrant.errors import Invalid
from calibrant.formats.exports.reported import Report, ReportedItem
from calibrant.formats.exports.results import FORMATS
from calibrant.formats.items import read_bank, read_pretest
from tests.formats.samples import FULL_FORMATS

D = 1.702
FIELDS = {
    "007": {"a": 1.2, "b": 0.1, "se_a": 0.3, "se_b": 0.2},
    "mc": {"a": 0.9, "b": -0.4, "c": 0.2},
    "essay": {"model": "gpcm", "a": 0.8, "thresholds": [1, -0.2], "se_thresholds": [0.1, 0.2]},
    "steps": {"model": "pcm", "a": 0.6, "thresholds": [-1, 0, 0.5, 2]},
    "mood": {"model": "grm", "a": 2.4, "thresholds": [-0.2, 0.9, 1.7], "se_b": 0.4},
    "short": {"model": "grm", "a": 1.5, "thresholds": [0.3]},
}
ITEMS = {id: OperationalItem(id=id, **fields) for id, fields in FIELDS.items()}
# Each score's chance at θ = 0.5, by mirt 1.46.1 and irtQ 1.0.0 alike.
CHANCES = {
    "007": [0.3064093, 0.6935907],
    "mc": [0.1609846, 0.8390154],
    "essay": [0.3547082, 0.1795575, 0.4657343],
    "steps": [0.0440316, 0.203712, 0.3394435, 0.3394435, 0.0733694],
    "mood": [0.0541995, 0.7825064, 0.1559154, 0.0073786],
    "short": [0.3750529, 0.6249471],
}
PARTIAL_CREDIT, GRADED = ["007", "essay", "steps", "short"], ["007", "mood", "short"]
EXPORTS = [(name, [*ITEMS], 1 if name == "mirt" else D) for name in FULL_FORMATS if name != "catr"]
EXPORTS += [("catr", PARTIAL_CREDIT, 1), ("catr", GRADED, D), ("catr", ["mc", "short"], D)]


def written(name, ids):
    return FORMATS[name].write(Report("x", D, [ReportedItem.operational(ITEMS[i]) for i in ids]))


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode())))


@pytest.mark.parametrize(("name", "ids", "scale"), EXPORTS)
def test_every_export_reads_back_as_the_same_curves(name, ids, scale):
    data = written(name, ids)
    items = read_bank(data, "out", scale)
    assert [item.id for item in items] == ids
    for item in items:
        model = item.response_model(scale)
        chances, _ = model.curves_with_gradients(np.array(item.values), np.array([0.5]))
        assert chances.ravel() == pytest.approx(CHANCES[item.id], abs=1e-7)
        for field in ("se_b", "se_thresholds"):
            assert item.reported()[field] == ITEMS[item.id].reported()[field]
    assert [i.max_score + 1 for i in read_pretest(data, "out")] == [len(CHANCES[i]) for i in ids]


@pytest.mark.parametrize(
    ("name", "ids", "table"),
    [
        (
            "mirt",
            ["007", "essay", "mood"],
            """,a1,d,g,u,d0,d1,d2,d3
            007,2.0424,-0.20424,0,1,NA,NA,NA,NA
            essay,1.3616,NA,NA,NA,0,-1.3616,-1.08928,NA
            mood,4.0848,NA,NA,NA,NA,0.81696,-3.67632,-6.94416""",
        ),
        (
            "irtq",
            ["mc", "steps", "mood", "short"],
            """id,cats,model,par.1,par.2,par.3,par.4,par.5
            mc,2,3PLM,0.9,-0.4,0.2,NA,NA
            steps,5,GPCM,0.6,-1,0,0.5,2
            mood,4,GRM,2.4,-0.2,0.9,1.7,NA
            short,2,2PLM,1.5,0.3,NA,NA,NA""",
        ),
        ("catr", ["007", "essay"], ",alphaj,deltaj1,deltaj2 007,2.0424,0.1,NA essay,1.3616,1,-0.2"),
        ("catr", ["mood"], ",alphaj,betaj1,betaj2,betaj3 mood,2.4,-0.2,0.9,1.7"),
    ],
)
def test_the_r_packages_get_their_own_parameters(name, ids, table):
    def short(cell):
        return f"{float(cell):.7g}" if "." in cell and "par" not in cell else cell

    rows = rows_of(written(name, ids))
    assert [",".join(map(short, row[: rows[0].index("se_a")])) for row in rows] == table.split()


@pytest.mark.parametrize("ids", [["essay", "mood"], ["mood", "mc"]])
def test_catr_refuses_what_no_one_model_holds(ids):
    with pytest.raises(Invalid, match=rf"none holds both '{ids[0]}' .* and '{ids[1]}'"):
        written("catr", ids)


def test_new_columns_come_last_and_only_where_needed():
    released = "item_id,responses,a,b,c,se_a,se_b,flags,se_c,scale,evidence"
    assert ",".join(rows_of(written("csv", ["007"]))[0]) == released
    header, binary, essay = rows_of(written("csv", ["007", "essay"]))
    assert ",".join(header) == f"{released},model,max_score,b1,b2,se_b1,se_b2"
    assert (binary[3], binary[11:]) == ("0.1", ["2pl", "1", "", "", "", ""])
    assert (essay[3], essay[11:]) == ("0.4", ["gpcm", "2", "1.0", "-0.2", "0.1", "0.2"])


@pytest.mark.parametrize("name", [name for name in FULL_FORMATS if name != "qti"])
def test_an_item_with_no_estimate_keeps_its_scores(name):
    data = FORMATS[name].write(Report("x", D, [ReportedItem("new", 0, model="grm", max_score=3)]))
    assert [(item.model, item.max_score) for item in read_pretest(data, "out")] == [("grm", 3)]
