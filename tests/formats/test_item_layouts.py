"""Other programs' item files, each against values worked out by hand or by that program."""

import numpy as np
import pytest

from calibrant.errors import Invalid
from tests.formats.reading import CASES, curves, item_file
from tests.formats.samples import saved, workbook

V1 = {"v1": (1.3, -0.4, 0)}
M1 = {"m1": (1.2, 0.1, 0)}
F1 = {"f1": (1.25, 0.4, 0)}
FRACTIONS = {"frac 01": (1, -1.24, 0), "frac 02": (1, 0.37, 0)}
SAVED = {
    "polytomous-accepted/steps.csv --offsets subtract --bank-model gpcm": {
        "m1": (1.2, 0.1, 0.2),
        "m2": ("gpcm", 0.8, 1, -0.2, 0),
    },
    "polytomous-accepted/thresh.csv --offsets subtract --bank-model grm": M1
    | {"m2": ("grm", 0.8, -0.4, 1.2, 0)},
    "jscat-slipping/bank.json": {"w1": (1.3, -0.4, 0.25)},
    "winsteps/ifile.txt": FRACTIONS | {"ratio3": (1, 0.87, 0)},
    "winsteps/iafile.txt": {"1": (1, -1.24, 0), "3": (1, 0.87, 0)},
    "winsteps/table.csv": FRACTIONS,
    "bilog-par/bank.PAR": {"AL01": (0.9, -0.7, 0.18), "AL02": (1.25, 0.6, 0.22)},
    "parscale-par/bank.PAR": {
        "0001": (1.1, -0.45, 0.2),
        "0002": (0.85, 0.9, 0.15),
        "0003": ("grm", 1.3, -0.5, 0.9, 0),
    },
    "irtpro-prm/bank-prm.txt": {"r1": (1.5, -0.4, 0), "r2": (1.2, 0.5, 0.2)},
    "mixed-bank/gpc2-prm.txt": F1,
    "mixed-bank/groups-prm.txt": F1,
    "mixed-bank/mixed-prm.txt": {"f1": (1.25, 0.4, 0.2), "f2": ("grm", 1.6, -0.5, 0.75, 0)},
    "mixed-bank/graded.csv": {"mood1": ("grm", 2.4, -0.2, 0.9, 0)},
    "mixed-bank/testdesign.csv": {"t1": (1.1, 0.2, 0.2), "t2": ("gpcm", 0.9, -0.3, 0.8, 0)},
    **{f"other-column-names/{file.name}": V1 for file in (CASES / "other-column-names").iterdir()},
    "inep-itens/itens.csv": {"7001": (2.1, 1.3, 0.17), "7002": (1.6, 0.4, 0.21)},
    "windows-encodings/cp1252.csv --encoding cp1252": V1,
    "windows-encodings/utf16.txt --encoding utf-16": V1,
}


@pytest.mark.parametrize("command", SAVED)
def test_a_file_as_it_was_saved(command):
    path, _, options = command.partition(" ")
    assert curves(CASES / path, options) == SAVED[command]


@pytest.mark.parametrize("command", SAVED)
def test_naming_the_layout_changes_nothing_and_the_file_serves_for_pretest_items(command):
    path, _, options = command.partition(" ")
    file = item_file(CASES / path, options)
    bank = file.bank(1)
    assert curves(CASES / path, f"{options} --layout {file.notes.layout}") == SAVED[command]
    plain = options if "encoding" in options else ""
    scores = {item.id: item.max_score for item in item_file(CASES / path, plain).pretest()}
    assert scores.items() >= {item.id: len(item.steps) for item in bank}.items()


@pytest.mark.parametrize(
    ("name", "options"), [("asymptote", ""), ("mirt-logit", ""), ("p3", "--column c=p3")]
)
def test_no_guessing_parameter_is_dropped(name, options):
    folder = CASES / "guessing-dropped"
    assert curves(folder / f"{name}.csv", options) == curves(folder / "right.csv")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("guessing-dropped/p3.csv", "column 'p3': it isn't understood"),
        ("polytomous-accepted/steps.csv", "Give --offsets subtract .* --bank-model"),
        ("polytomous-accepted/thresh.csv", "Give --offsets subtract .* --bank-model"),
        ("polytomous-accepted/count.csv", "scored 0 to 2 needs as many thresholds"),
        ("polytomous-accepted/itemtype.csv", "a GPCM item needs thresholds"),
        ("jscat-slipping/bank.csv", r"\(item 'w2'\): an upper asymptote of 0.9"),
        ("windows-encodings/cp1252.csv", "--encoding"),
    ],
)
def test_a_file_that_leaves_a_curve_in_doubt_is_refused(path, message):
    with pytest.raises(Invalid, match=message):
        curves(CASES / path)


@pytest.mark.parametrize(
    ("path", "sentence"),
    [
        ("winsteps/ifile.txt", "Rows left out, as extreme: ratio4."),
        ("inep-itens/itens.csv", "Rows left out, with no parameters: 7003."),
        ("inep-itens/itens.csv", "Rows left out, as repeats of an earlier row: 7002."),
        ("winsteps/table.csv", "Columns left out of the curves, and kept as text: infit, outfit."),
    ],
)
def test_what_is_left_out_is_listed(path, sentence):
    file = item_file(CASES / path)
    file.bank(1)
    assert sentence in file.notes.sentences()


def test_errors_and_labels_are_read():
    for name in ("ifile.txt", "table.csv"):
        assert item_file(CASES / "winsteps" / name).bank(1)[0].se_b == 0.13
    (item,) = item_file(CASES / "windows-encodings/cp1252.csv", "--encoding cp1252").bank(1)
    assert item.label == "Fläche"


GPCM, GRM = ("gpcm", 0.8, 1, -0.2, 0), ("grm", 2, -1, 0.5, 0)
QTI = """<usageData><ordinaryStatistic name="A-Parm"><targetObject identifier="x"/>
<value>0.8</value></ordinaryStatistic><ordinaryStatistic name="B-Parm">
<targetObject identifier="x"/><targetObject identifier="s" objectType="section"/><value>0.4</value>
</ordinaryStatistic><categorizedStatistic name="D-Parm"><targetObject identifier="x"/><mapping>
<mapEntry mapKey="d2" mappedValue="0.6"/><mapEntry mapKey="d1" mappedValue="-0.6"/></mapping>
</categorizedStatistic></usageData>"""
TIMSS = [
    ["Item parameters"],
    [
        "Item",
        None,
        None,
        "Slope (aj)",
        None,
        "Location (bj)",
        None,
        "Guessing (cj)",
        None,
        "Step 1 (dj1)",
        None,
        "Step 2 (dj2)",
    ],
    ["Released items"],
    ["M01", "01", "x", 0.8, "(0.03)", 0.4, "(0.02)", None, None, -0.6, "(0.1)", 0.6, "(0.1)"],
]
PARSCALE = """title

TEST        1    1    {}    0    1
    1
GROUP 01
BLOCK       3x      0.80000   0.05000   0.40000   0.04000   0.00000   0.00000
   0.00000  -0.60000   0.60000
   0.00000   0.03000   0.03000
"""
SUBTRACT = "--offsets subtract --bank-model gpcm"
FORMS = {
    "mirt graded": (",a1,d1,d2\nx,2,2,-1", "", GRM),
    "mirt gpcm": (",a1,ak0,ak1,ak2,d0,d1,d2\nx,0.8,0,1,2,0,-0.8,-0.64", "", GPCM),
    "mirt IRTpars": (",a,b1,b2\nx,2,-1,0.5", "--bank-model grm", GRM),
    "catR PCM": (",deltaj1,deltaj2\nx,1,-0.2", "", ("pcm", 1, 1, -0.2, 0)),
    "catR RSM": (",lambdaj,delta1,delta2\nx,0.4,0.6,-0.6", "", ("pcm", 1, 1, -0.2, 0)),
    "catR MGRM": (",alphaj,bj,c1,c2\nx,2,0,1,-0.5", "", GRM),
    "TestDesign PC": ("ID,MODEL,PAR1,PAR2\nx,PC,1,-0.2", "", ("pcm", 1, 1, -0.2, 0)),
    "TestDesign GR": ("ID,MODEL,PAR1,PAR2,PAR3\nx,6,2,-1,0.5", "", GRM),
    "Concerto": ("id,p1,p2,p3,p4\nx,2,-1,0.5,", "--bank-model grm", GRM),
    "ltm grm": (",Extrmt1,Extrmt2,Dscrmn\nx,-1,0.5,2", "", GRM),
    "ltm gpcm": (",Catgr.1,Catgr.2,Dscrmn\nx,1,-0.2,0.8", "", GPCM),
    "ltm tpm": (",Gussng,Dffclt,Dscrmn\nx,0.2,-1,2", "", (2, -1, 0.2)),
    "TAM item_irt": ("item,alpha,beta,tau.Cat1,tau.Cat2\nx,0.8,0.4,0.6,-0.6", "", GPCM),
    "TAM item": (
        "item,N,M,xsi.item,AXsi_.Cat1,AXsi_.Cat2,B.Cat1.Dim1,B.Cat2.Dim1\n"
        "x,500,0.7,0.32,0.8,0.64,0.8,1.6",
        "",
        GPCM,
    ),
    "TAM xsi": (",xsi,se.xsi\nx,0.4,0.1", "", (1, 0.4, 0)),
    "NAEP": (
        "NAEPid,year,a,b,c,d1,d2,d3\nx,1992,0.8,0.4,NA,-0.6,0.6,NA",
        f"{SUBTRACT} --column item_id=NAEPid",
        GPCM,
    ),
    "offsets added": ("id,model,a,b,tau1,tau2\nx,gpcm,0.8,0.4,0.6,-0.6", "--offsets add", GPCM),
    "no offsets": ("id,model,a,b,step1,step2\nx,gpcm,0.8,0.4,1,-0.2", "--offsets none", GPCM),
    "fillers": ("id,ncat,a,b,d1,d2,d3\nx,3,0.8,0.4,-0.6,0.6,0", SUBTRACT, GPCM),
    "steps alone": ("id,model,a,step1,step2\nx,gpcm,0.8,1,-0.2", "", GPCM),
    "TIMSS": (saved(workbook(MAT=TIMSS, SCI=TIMSS)), f"{SUBTRACT} --sheet MAT", GPCM),
    "QTI": (QTI, SUBTRACT, GPCM),
    # Its intercepts are −0.8 and −0.64, so the contrasts are −0.64 / 2 and −0.8 less that.
    "flexMIRT": ("1\tx\t1\t1\t3\t3\t0\t1\t0\t0.8\t0\t-0.32\t-0.48", "", GPCM),
    "IRTPRO graded": ("x\t1\t2\t3\t2\t2\t-1\t-1\t0.5", "", GRM),
    "IRTPRO GPC": ("x\t1\t3\t3\t1\t0.8\t0\t-0.32\t-0.48\t0.4\t0\t-0.6\t0.6", "", GPCM),
    "PARSCALE": (PARSCALE.format(7), "", GPCM),
    "nested JSON": ('[{"id": "x", "irt": {"a": 2, "b": -1, "c": 0.2}}]', "", (2, -1, 0.2)),
    "Winsteps CSV": (
        '; ITEM x\n"ENTRY","MEASURE","STATUS","COUNT","SCORE","DISCRIM","LOWER","NAME"\n'
        '1,.4,1,9,5,1.3,.2,"x"\n;2,9.1,-1,9,0,1,0,"y"',
        "",
        (1, 0.4, 0),
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_its_curve(form):
    data, options, expected = FORMS[form]
    assert curves(data, options) == {"x": expected}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (",a1,ak0,ak1,ak2,d0,d1,d2\nx,1,0,1.4,2,0,1,1", "nominal items"),
        ("1\tx\t1\t1\t3\t3\t0\t1\t0.4\t0.8\t0\t-0.3\t-0.4", "only as partial credit"),
        ("1\tx\t1\t1\t3\t3\t1\t1\t0\t0.8\t1\t-0.3\t-0.4", "only the trend contrast"),
        ("1\tx\t1\t1\t2\t2\t0\t1\n1\tx\t2\t1\t2\t2\t0.5\t1", "with other values"),
        ("x\t1\t1\t2\t1.2\t-0.6\t0.2", "may be c itself"),
        ("x\t1\t2\t2\t1.5\t0.6\t0.4", "ends with 0.4, where its other values give -0.4"),
        ("id,p1,p2,p3,p4\nx,2,-1,0.5,", "--bank-model"),
        (",xsi\nx_Cat1,0.4", "one step of an item"),
        ("id,model,a,b,d1,d2,d3\nx,gpcm,1,0,0.5,-0.5,0", "may be a filler"),
        ("id,model,a,b1,b2,b3\nx,gpcm,1,0.5,0,0", "may be fillers"),
        (PARSCALE.format(8), "--offsets"),
        (PARSCALE.format(3), "don't fit the model code 3"),
        (PARSCALE.format(7).rpartition("BLOCK")[0], "cut short"),
        ((CASES / "bilog-par/bank.PAR").read_text().rpartition("AL02")[0], "cut short"),
        ("; PERSON x\n;ENTRY MEASURE ST NAME\n1 .5 1 Ann", "person file"),
    ],
)
def test_a_form_that_is_not_supported_is_named(data, message):
    with pytest.raises(Invalid, match=message):
        curves(data)


IFILE = """; ITEM  Essays
;ENTRY MEASURE ST COUNT SCORE MODLSE G M R NAME
  1   .50  1  100  120  .1 {0} R . one
  2  -.25  1  100   90  .1 {0} R . two
  3  1.00  1  100   40  .1 D R . three
"""


@pytest.mark.parametrize(
    ("grouping", "sfile", "two"),
    [
        ("A", "; Andrich thresholds\n1 0 .00\n1 1 -1.0\n1 2 1.0", (-1.25, 0.75)),
        ("0", "1 1 -1\n1 2 1 ; typed\n2,1,.00\n2,2,.5\n2,3,-.5", (0.25, -0.75)),
    ],
)
def test_an_sfile_gives_the_thresholds(grouping, sfile, two):
    with pytest.raises(Invalid, match=r"\(item 'one'\): SCORE exceeds COUNT.*--sfile"):
        curves(IFILE.format(grouping))
    assert curves(IFILE.format(grouping), sfile=sfile) == {
        "one": ("pcm", 1, -0.5, 1.5, 0),
        "two": ("pcm", 1, *two, 0),
        "three": (1, 1, 0),
    }


def test_a_reporting_scale_is_undone():
    scaled = curves(
        CASES / "bank-contradicts-responses/user-scaled.csv", "--origin 500 --unit 45.5"
    )
    right = curves(CASES / "guessing-dropped/right.csv")
    assert np.array([*scaled.values()])[:, :2] == pytest.approx(
        np.array([*right.values()])[:, :2], abs=0.012
    )
    t_scores = "id,model,a,b1,b2,se_b1,se_b2\nx,grm,0.2,40,55,1,2"
    with pytest.raises(Invalid, match="--slopes points or --slopes theta"):
        curves(t_scores, "--origin 50 --unit 10")
    (item,) = item_file(t_scores, "--origin 50 --unit 10 --slopes points").bank(1)
    assert (*item.values, *item.se_thresholds) == pytest.approx((2, -1, 0.5, 0, 0.1, 0.2))


# The layout, the number of items, and one item's curve, worked out from its row.
NATIVE = {
    "bilog_2pl.PAR": ("bilog", 64, "E02", (0.7304, -2.2102, 0)),
    "catr_gpcm.csv": ("catr", 5, "3", ("gpcm", 0.828, 0.764, -0.799, 0)),
    "catr_grm.csv": ("catr", 5, "3", ("grm", 0.828, -0.799, 0.764, 0)),
    "flexmirt_groups-prm.txt": ("flexmirt", 6, "V5", (1.7, -0.3, 0.2)),
    "flexmirt_sample-prm.txt": (
        "flexmirt",
        55,
        "AFR1",
        ("grm", 1.1379, -0.374, 0.2155, 0.8486, 1.3826, 0),
    ),
    "mirt_logit.csv": ("mirt", 6, "Item_2", (0.6507, -0.0638, 0.1866)),
    "mirt_write_table.txt": ("mirt", 6, "Item_1", (1.2333, -1.2762, 0)),
    "parscale_sample.PAR": (
        "parscale",
        55,
        "0053",
        ("grm", 1.1571, -0.361, 0.219, 0.8421, 1.3679, 0),
    ),
    "promis_anchor.csv": (
        "promis",
        28,
        "EDDEP04",
        ("grm", 4.2614, 0.4011, 0.9757, 1.6963, 2.4441, 0),
    ),
    "testdesign_science.csv": ("testdesign", 1000, "SC00001", (0.2961, -0.6071, 0.1987)),
    "winsteps_ifile.txt": ("winsteps", 5, "Item 2", (1, 0.56, 0)),
}


@pytest.mark.parametrize("name", NATIVE)
def test_real_files(shared, name):
    layout, count, item_id, curve = NATIVE[name]
    file = item_file(shared / "native" / name)
    assert (len(file.bank(1)), file.notes.layout) == (count, layout)
    assert curves(shared / "native" / name)[item_id] == pytest.approx(curve, abs=2e-4)


def test_parscale_and_flexmirt_give_like_curves_for_the_same_test(shared):
    thetas = np.linspace(-3, 3, 61)

    def chances(name):
        items = item_file(shared / "native" / name).bank(1)
        return [
            i.response_model(1).curves_with_gradients(np.array(i.values), thetas)[0] for i in items
        ]

    pairs = zip(chances("parscale_sample.PAR"), chances("flexmirt_sample-prm.txt"), strict=True)
    gaps = [np.abs(one - other).max() for one, other in pairs]
    assert max(gaps) < 0.03


# Files from public repositories: the options that each needs, its size, and one item's curve.
FOUND = {
    "bilog_3pl.PAR": ("", 64, "E01", (0.5976, 0.2354, 0.2478)),
    "bsc_poly_itembank.csv": (
        "--encoding cp949 --bank-model grm",
        200,
        "1",
        ("grm", 1.3747, -0.4799, 0.106, 0.6985, 1.3208, 0),
    ),
    "concerto_flat_items.csv": ("", 7, "2", (1, -1.6, 0)),
    "flexmirt_3pl-prm.txt": ("", 12, "v1", (1.8391, 0.3068, 0.2522)),
    "naep_math2015_grade4.csv": (
        f"--column item_id=NAEPid {SUBTRACT}",
        150,
        "m342501",
        (0.824, -0.48, 0.154),
    ),
    "pnt_parameters.xlsx": ("", 175, "anchor", (1.258, 0.118, 0)),
    "pnt_tscaled.csv": (
        "--column a=discrimination_T --column b=difficulty_T --origin 50 --unit 10 --slopes points",
        175,
        "1",
        (1.82, 0.519, 0),
    ),
    "promis_anxiety.csv": ("", 29, "EDANX01", ("grm", 3.6022, 0.3416, 1.0895, 1.9601, 2.6987, 0)),
    "rscat_pool720.csv": ("", 720, "1007513", (0.5074, -1.5063, 0.2703)),
    "testdesign_fatigue.csv": (
        "",
        95,
        "FATIMP1",
        ("grm", 4.0765, -0.5565, 0.3793, 1.008, 1.9383, 0),
    ),
}


@pytest.mark.parametrize("name", FOUND)
def test_files_from_public_repositories(shared, name):
    if not (path := shared / "found" / name).exists():
        pytest.skip(f"{name} is absent")
    options, count, item_id, curve = FOUND[name]
    found = curves(path, options)
    assert (len(found), found[item_id]) == (count, pytest.approx(curve, abs=1e-3))
