import gzip
import io
import zipfile

import pytest

from calibrant.errors import Invalid, TooLarge
from calibrant.formats.items import read_bank, read_pretest
from tests.formats.samples import saved, workbook

QTI = """<usageData xmlns="http://www.imsglobal.org/xsd/imsqti_usagedata_v3p0">{}</usageData>"""
STATISTIC = """<ordinaryStatistic name="{}" context="urn:x" stdError="0.11">
<targetObject identifier="{}"/><value>{}</value></ordinaryStatistic>"""


def qti(*statistics):
    return QTI.format("".join(STATISTIC.format(*each) for each in statistics))


def parameters(data, scale=1):
    items = read_bank(data if isinstance(data, bytes) else data.encode(), "bank.csv", scale)
    return [(i.id, round(i.a, 4), round(i.b, 4), round(i.c, 4)) for i in items]


# Each holds the same two items.
LAYOUTS = {
    "plain": "item_id,a,b,c\n007,1.25,-0.4,0.2\nq 2,1,1.5,0\n",
    "catR": '"","a","b","c","d"\n"007",1.25,-0.4,0.2,1\n"q 2",1,1.5,0,1\n',
    "write.table": '"a"\t"b"\t"c"\t"d"\n"007"\t1.25\t-0.4\t0.2\t1\n"q 2"\t1\t1.5\t0\t1\n',
    "mirt": ",a1,d,g,u\n007,1.25,0.5,0.2,1\nq 2,1,-1.5,0,1\n",
    "mirt IRTpars": ",a,b,g,u\n007,1.25,-0.4,0.2,1\nq 2,1,1.5,0,1\n",
    "mirt list": ",items.a1,items.d,items.g,items.u,means,F1\n"
    "007,1.25,0.5,0.2,1,0,1\nq 2,1,-1.5,0,1,0,1\n",
    "irtQ": ",id,cats,model,par.1,par.2,par.3\n1,007,2,3PLM,1.25,-0.4,0.2\n2,q 2,2,1PLM,1,1.5,NA\n",
    "TestDesign": "ID,MODEL,PAR1,PAR2,PAR3,PAR4\n007,3PL,1.25,-0.4,0.2,\nq 2,1PL,1.5,,,\n",
    "RSCAT": "Item ID,A-Param,B-Param,C-Param,D-Constant,Precludes\n"
    "007,1.25,-0.4,0.2,1,q 2\nq 2,1,1.5,0,1.0,None\n",
    "flexMIRT": "1\t007\t1\t1\t1\t2\t-1.386294\t0.5\t1.25\n1\tq 2\t1\t1\t2\t2\t-1.5\t1\t\n"
    "0\tGroup1\t1\t1\t0\t0.0\t1.0\n",
    "QTI": qti(
        ("A-Parm", "007", 1.25),
        ("B-Param", "007", -0.4),
        ("C-Param", "007", 0.2),
        ("D-Param", "007", 9),
        ("B-Parm", "q 2", 1.5),
    ),
    "JSON": '[{"id": "007", "a": 1.25, "b": -0.4, "c": 0.2}, {"id": "q 2", "b": 1.5}]',
    "decimal commas": "item_id;a;b;c\r\n007;1,25;−0,4;,2\r\nq 2;1;1,5E+00;NA\r\n",
    "untidy": "\ufeffBank, 2027\n\n ITEM ID , B , A , C ,\n 007 ,-0.4, 1.25 ,0.2,\n"
    ",,,,\n \nq 2,1.5,1,,",
    "gzip": gzip.compress(b"id|a|b|c\r007|1.25|-0.4|0.2\rq 2|1|1.5|0\r", mtime=0),
}
EXPECTED = [("007", 1.25, -0.4, 0.2), ("q 2", 1, 1.5, 0)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_items(layout):
    assert parameters(LAYOUTS[layout]) == EXPECTED


def test_a_workbook_with_notes_an_offset_table_and_a_padded_id():
    rows = [["Bank"], [], [None, "id", "a", "b", "c"], [None, 7, 1.25, -0.4, 0.2]]
    book = workbook(notes=[["Read me"]], bank=[*rows, [None, "q 2", 1, "1.5"]])
    book["bank"]["B4"].number_format = "000"
    assert parameters(saved(book)) == EXPECTED


def test_intercepts_become_difficulties():
    assert parameters(",a1,d,g,u\nx,5.74216,-2.247903,0,1")[0][2] == 0.3915
    assert parameters("1\tv1\t1\t1\t2\t2\t0.3015733\t1.0513570") == [("v1", 1.0514, -0.2868, 0)]


@pytest.mark.parametrize("layout", ["mirt", "mirt IRTpars", "TestDesign", "RSCAT", "flexMIRT"])
def test_a_scale_that_contradicts_the_files_is_refused(layout):
    with pytest.raises(Invalid, match=r"D = 1\.0, which contradicts the scale 1\.702") as refusal:
        parameters(LAYOUTS[layout], 1.702)
    assert refusal.value.code == "scale_mismatch"


@pytest.mark.parametrize("layout", ["plain", "catR", "irtQ", "QTI"])
def test_a_file_that_states_no_scale_takes_any(layout):
    assert parameters(LAYOUTS[layout], 1.702) == EXPECTED


def test_a_capital_d_beside_small_letters_is_the_scale():
    assert parameters("id,a,b,d,D\nx,2,1,1,1.7", 1.7) == [("x", 2, 1, 0)]
    with pytest.raises(Invalid, match="contradicts"):
        parameters("id,a,b,D\nx,2,1,1", 1.7)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("id,a,b\nx,1,0\n\ny,1,hard", "row 4, column 'b' (item 'y'): 'hard' is not a number"),
        ("id,a,b\nx,1,inf", "'inf' is not a number"),
        ("id,a,b\nx,1,NA", "row 2, column 'b' (item 'x'): the difficulty is missing"),
        ("id,a,b\nx,,0", "the slope is missing"),
        ("id,disc,b\nx,1.2,0", "column 'disc': it isn't understood, and may hold the slopes"),
        ("id,a,b,c\nx,1,0,20", "row 2, column 'c' (item 'x'): c: Input should be less than 1"),
        ("id,a,b,c,d\nx,1,0,0,0.95", "column 'd' (item 'x'): an upper asymptote of 0.95"),
        (",a1,d,g,u\nx,1,0,0,0.9", "an upper asymptote of 0.9"),
        (",a1,a2,d\nx,1,0.5,0", "only one dimension"),
        (",a1,d,g,u\nx,0,1,0,1", "a slope of 0"),
        ("ID,MODEL,PAR1,PAR2\nx,1PL,1,0.5", "a 1PL row has only PAR1"),
        ("ID,MODEL,PAR1,PAR2,PAR3\nx,2PL,1,0.5,0.2", "a 2PL item has no lower asymptote"),
        ("1\tx\t1\t1\t1\t2\t1\t0", "(item 'x'): this model has 3 parameters, and the row 2"),
        ("id,a,b\nx,1,0\nx,1,1", "row 3, column 'id': item 'x' is already in row 2"),
        ("id,a,b\nx/y,1,0", "row 2, column 'id'"),
        ("id,a,b\n,1,0", "the id is missing"),
        ("id,a,b\nx,1,0\nTotal,1,0", "summary row"),
        ("a,b\n1,0", "no column of ids"),
        ("id,a,b,B\nx,1,0,1", "column 'B': this and column 'b' are two candidates for b"),
        ("id,a,b\nx,1,5,0,2", "row 2: it has 5 cells and the header has 3"),
        ("id,a,b,c\nx,1,0", "row 2: it has 3 cells and the header has 4"),
        ('id,a,b\n"x,1,0\ny,1,0', "quotation mark"),
        ("id,a,b\n", "holds no items"),
        ("", "is empty"),
        ("x,1,0\ny,1,0", "no header"),
        ("id,a,b\né,1,0".encode("cp1252"), "not UTF-8"),
        (gzip.compress(b"id,a,b\nx,1,0", mtime=0)[:-6], "cut short"),
        (b"PK\x03\x04 and no more", "not a readable xlsx"),
        (b"\xd0\xcf\x11\xe0", "save it as plain .xlsx"),
        ('<!DOCTYPE u [<!ENTITY e "x">]><usageData>&e;</usageData>', "entities is refused"),
        ("<usageData>", "not well-formed"),
        (qti(("A-Param", "x", 1)), "(item 'x'): B-Param is missing"),
        (qti(("B-Param", "x", 1), ("B-Param", "x", 2)), "given twice"),
        ('{"items": [{"id": "x", "b": "hard"}]}', "entry 1, field 'b'"),
        ('[{"id": "x", "steep": 2.5, "b": 0}]', "column 'steep': it isn't understood"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(data, message):
    with pytest.raises(Invalid) as refusal:
        parameters(data)
    assert refusal.value.detail.startswith("bank.csv")
    assert message in refusal.value.detail


def test_two_sheets_of_items_are_ambiguous():
    rows = [["id", "b"], ["x", 0]]
    with pytest.raises(Invalid, match="'old' and 'new' both"):
        parameters(saved(workbook(old=rows, new=rows)))


def test_a_line_is_bounded():
    with pytest.raises(TooLarge, match="16 MB in one line"):
        parameters(gzip.compress(b"a" * 2**25, 1))


def test_entities_in_a_workbook_are_refused():
    source = zipfile.ZipFile(io.BytesIO(saved(workbook(bank=[["id", "b"], ["x", 0]]))))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in source.namelist():
            doctype = b'<!DOCTYPE w [<!ENTITY e "x">]>' if "sheet1.xml" in name else b""
            archive.writestr(name, doctype + source.read(name))
    with pytest.raises(Invalid, match="entities is refused"):
        parameters(packed.getvalue())


def test_pretest_items_need_only_ids():
    assert [item.id for item in read_pretest(b"Name,Pilot\nItem ID\n007\nNA\n", "new")] == [
        "007",
        "NA",
    ]
    data = b'id,label,content,enemies,b_guess,b\nx,"two\nlines",NA,y; op 1,0.5,9\ny,,,,,\n'
    x, y = read_pretest(data, "new")
    assert (x.label, x.content, x.enemies, x.b_guess) == ("two lines", "NA", ["y", "op 1"], 0.5)
    assert (y.label, y.content, y.enemies, y.b_guess) == (None, None, [], None)


@pytest.mark.parametrize(
    ("name", "size"), [("tcals", 85), ("enem_math", 602), ("enem_humanities", 582)]
)
def test_real_banks_load(shared, name, size):
    data = (shared / "banks" / f"{name}.csv").read_bytes()
    rows = [line.split(",") for line in data.decode().splitlines()[1:]]
    items = read_bank(data, name, 1)
    assert [(i.id, i.a, i.b, i.c) for i in items] == [(r[0], *map(float, r[1:4])) for r in rows]
    assert len(items) == size
