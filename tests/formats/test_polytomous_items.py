"""Item files with more than two scores."""

import csv

import pytest

from calibrant.errors import Invalid
from calibrant.formats.items import read_bank, read_pretest
from tests.formats.samples import saved, workbook

MIXED = {
    "b1 for all": "item_id,model,a,b1,b2\nx,2PL,1.2,0.1,\ny,GPCM,0.8,1,-0.2\nz,grm,2,-1,0.5",
    "b beside them": "id;Model;a;b;c;B 2;B_1\nx;;1,2;0,1;0;;\ny;Gpcm;0,8;0,4;;-0,2;1\n"
    "z;Graded;2;;0;0,5;-1",
    "D": "id,model,a,b1,b2,D\nx,2pl,1.2,0.1,NA,1\ny,gpcm,0.8,1,-0.2,1\nz,grm,2,-1,0.5,1",
    "irtQ": "id,cats,model,par.1,par.2,par.3,par.4\nx,2,2PLM,1.2,0.1,NA,NA\n"
    "y,3,GPCM,0.8,1,-0.2,NA\nz,3,GRM,2,-1,0.5,NA",
    "JSON": '[{"id": "x", "a": 1.2, "b": 0.1},'
    '{"id": "y", "model": "GPCM", "a": 0.8, "thresholds": [1, -0.2]},'
    '{"id": "z", "model": "grm", "a": 2, "thresholds": [-1, 0.5]}]',
    "xlsx": saved(
        workbook(
            bank=[
                ["id", "model", "max_score", "a", "b1", "b2"],
                ["x", "2PL", 1, 1.2, 0.1],
                ["y", "GPCM", 2, 0.8, 1, -0.2],
                ["z", "GRM", 2.0, 2, -1, 0.5],
            ]
        )
    ),
}
STEPS = """<usageData><ordinaryStatistic name="B-Parm"><targetObject identifier="x"/>
<value>0</value></ordinaryStatistic><categorizedStatistic name="D-Parm">
<targetObject identifier="x"/><mapping><mapEntry mapKey="d1" mappedValue="0.5"/>
<mapEntry mapKey="d2" mappedValue="-0.5"/></mapping></categorizedStatistic></usageData>"""


def as_bytes(data):
    return data if isinstance(data, bytes) else data.encode()


def bank(data):
    return read_bank(as_bytes(data), "bank.csv", 1)


@pytest.mark.parametrize("layout", MIXED)
def test_every_layout_gives_the_same_items(layout):
    assert [(item.model_name, item.values) for item in bank(MIXED[layout])] == [
        ("2pl", (1.2, 0.1, 0)),
        ("gpcm", (0.8, 1, -0.2, 0)),
        ("grm", (2, -1, 0.5, 0)),
    ]
    pretest = read_pretest(as_bytes(MIXED[layout]), "new.csv")
    assert [item.max_score for item in pretest] == [1, 2, 2]


@pytest.mark.parametrize(("stem", "model"), [("deltaj", "gpcm"), ("betaj", "grm")])
def test_catrs_headings_name_the_model(stem, model):
    x, y = bank(f",alphaj,{stem}1,{stem}2\nx,1.2,0.1,NA\ny,0.8,-1,1")
    assert (x.values, y.values, y.model) == ((1.2, 0.1, 0), (0.8, -1, 1, 0), model)


def test_errors_go_with_their_thresholds():
    x, y, z = bank("id,model,b1,b2,se_b1,se_b2\nx,1PL,0,,0.1,\ny,PCM,0,1,0.2,0.3\nz,PCM,0,1,,")
    assert (x.se_b, y.se_thresholds, z.se_thresholds) == (0.1, [0.2, 0.3], None)


def test_a_rasch_row_without_a_slope_leaves_it_to_the_bank():
    items = bank("id,model,a,b1,b2\nx,1PL,,0,\ny,PCM,,0,1\nz,PCM,0.6,0,1")
    assert ["a" in item.model_fields_set for item in items] == [False, False, True]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("id,a,b1,b2\nx,1,0,1", "column 'b2' (item 'x'): an item with more than one threshold"),
        ("id,model,a,b1,b2\nx,2PL,1,0,1", "must be one of pcm, gpcm, grm"),
        ("id,model,a,b1,b2,b3\nx,GRM,1,0,,1", "column 'b3' (item 'x'): the one before it is"),
        ("id,model,a,b1,b3\nx,GRM,1,0,1", "the one before it is missing"),
        ("id,a,b0,b1\nx,1,0.3,1", "column 'b0' (item 'x'): thresholds are numbered from 1"),
        ("id,model,a,b1,B1\nx,GRM,1,0,1", "two candidates for b1"),
        ("id,model,a,b1,b2\nx,GRM,1,1,0", "must rise"),
        ("id,model,a,b1,b2\nx,GRM,,0,1", "the slope is missing"),
        ("id,model,a,b1,b2\nx,GRM,1,,", "the difficulty is missing"),
        ("id,model,a,b1,b2\nx,GRM,1,0,hard", "column 'b2' (item 'x'): 'hard' is not a number"),
        ("id,model,a,c,b1,b2\nx,GRM,1,0.2,0,1", "a GRM item has no lower asymptote"),
        ("id,model,a,b,b1,b2\nx,GPCM,1,0.4,-0.6,0.6", "`b` is not the mean"),
        ("id,a,b,b1\nx,1,0.4,2", "`b` is not the mean"),
        ("id,model,a,b1,b2,se_b1\nx,GRM,1,0,1,0.1", "one error for each threshold"),
        ("id,model,a1,a2,b1,b2\nx,GRM,1,0.5,0,1", "only one dimension"),
        ("id,model,max_score,a,b1,b2\nx,GRM,3,1,0,1", "scored 0 to 3 needs as many thresholds"),
        ("id,cats,model,par.1,par.2,par.3\nx,2,GRM,1,0,1", "column 'cats' (item 'x'): an item"),
        ("id,cats,model,par.1,par.2,par.3,par.4\nx,2,3PLM,1,0,0,2", "at most three parameters"),
        ("id,a,b,NCAT,Maximum Score\nx,0.8,0.4,3,2", "scored 0 to 2 needs as many thresholds"),
        ("id,a,b,ncat,max_score\nx,0.8,0.4,3,1", "not one less than the categories"),
        ("id,max_score,a,b\nx,1.5,1,0", "'1.5' is not a whole number from 1 to 20"),
        ("id,itemtype,a,b\nx,gpcm,0.8,0.4", "a GPCM item needs thresholds"),
        ("id,model,a,b1,b2\nx,RSM,1,0,1", "GPCM, GRM, not 'RSM'"),
        ("Item,a,b,Step 1,Step 2\nx,0.8,0.4,-0.6,0.6", "(item 'x'): the item is polytomous"),
        ("item,slope,location,thresh1\nx,0.8,0.4,0.8", "Give --offsets subtract"),
        ("id,model,a,b,d1,d2\nx,GPCM,1,0.4,0.6,-0.6", "Give --offsets subtract"),
        (",model,alphaj,betaj1,betaj2\nx,gpcm,1,0,1", "headings are a GRM's"),
        (STEPS, "D-Parm (item 'x'): the item is polytomous"),
        ('[{"id": "x", "thresholds": [0, 1]}]', "(item 'x'): by its `thresholds`"),
    ],
)
def test_nothing_unclear_is_guessed(data, message):
    with pytest.raises(Invalid) as refusal:
        bank(data)
    assert message in refusal.value.detail


def test_pretest_items_state_their_scores():
    data = b"item_id,max_score,model,item_type,B1,B2\nx,,,GR,3,4\ny,4,GRM,cr,,\nz,2,,cr,1,\n"
    read = [(item.max_score, item.model) for item in read_pretest(data, "new.csv")]
    assert read == [(1, None), (4, "grm"), (2, None)]
    with pytest.raises(Invalid, match=r"row 2 \(item 'x'\): by its `max_score`"):
        read_pretest(b"item_id,max_score,model\nx,2,3PL", "new.csv")


@pytest.mark.parametrize(
    "name",
    ["czmatura2019_math", "pisa2009_us_reading", "timss2007_rus_science", "promis_depression"],
)
def test_real_banks_have_the_scores_of_their_item_lists(shared, name):
    folder = shared / "real" / name
    data = (folder / "items.csv").read_bytes()
    listed = {r["item_id"]: int(r["max_score"]) for r in csv.DictReader(data.decode().splitlines())}
    assert {item.id: item.max_score for item in read_pretest(data, name)} == listed
    banks = [bank(file.read_bytes()) for file in folder.glob("*/bank.csv")]
    assert banks
    assert all(len(item.steps) == listed[item.id] for items in banks for item in items)
