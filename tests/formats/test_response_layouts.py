"""Response files as programmes have them, and the options that say how to read them."""

import gzip
import io
import unicodedata

import pytest

from calibrant.errors import Invalid
from calibrant.formats.items import ItemFile
from calibrant.formats.responses import read_responses
from calibrant.schemas.files import FileOptions

IDS = ["k01", "k02", "new1"]
RIGHT = [[1, 0, 1], [0, 1, -1], [-1, 1, 0]]
KEYS = {"k01": ["C"], "k02": ["A"], "new1": ["B"]}
STRINGS = "s1   cdb\ns2   aa \ns3    ac\n"
FIXED = {"layout": "fixed", "columns": {"examinee_id": "1-4", "responses": "6-8"}, "item_ids": IDS}
ROWS = [(f"s{k + 1}", i, s) for k, own in enumerate(RIGHT) for i, s in zip(IDS, own, strict=True)]
ROWS = [row for row in ROWS if row[2] >= 0]


def read(data, keys=None, **options):
    file = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    return read_responses(file, "r.csv", None, FileOptions(**options), keys)


def long(header, row):
    """`row` has the examinee, item and score as {0}, {1} and {2}, and its number as {3}."""
    return "\n".join([header, *(row.format(*each, k) for k, each in enumerate(ROWS, 1))])


CONCERTO = long("id,item_id,response,score,timeTaken,session_id", "{3},{1},x,{2},7,{0}")
TWO_SCORES = long("id,item,resp,response", "{0},{1},{2},1")
LETTERS = "id,k01,k02,new1\ns1,C,d,B\ns2,A, a ,\ns3,NA,A,C"

LAYOUTS = {
    "dexter": (long("person_id,booklet_id,item_id,item_score", "{0},b1,{1},{2}"), {}),
    "a platform's log": (long("user_id,question_id,is_correct", "{0},{1},{2}"), {}),
    "Concerto": (CONCERTO, {"columns": {"examinee_id": "session_id"}}),
    "two score columns": (TWO_SCORES, {"columns": {"score": "resp"}}),
    "one of them ignored": (TWO_SCORES, {"ignore": ["response"]}),
    "melted": (
        long("Who,variable,value", "{0},{1},{2}"),
        {"columns": {"examinee_id": "Who", "item_id": "variable", "score": "value"}},
    ),
    "long with no header": (
        long("", "{1};{0};{2}"),
        {"layout": "matrix", "columns": {"examinee_id": "#2", "item_id": "#1", "score": "#3"}},
    ),
    "a matrix": (
        "1 0 1\n0  1 -9 \n-9 1 0\n",
        {"layout": "matrix", "item_ids": IDS, "missing": ["-9"]},
    ),
    "a matrix with ids": (
        "s1,1,0,1\ns2,0,1,\ns3,,1,0",
        {"layout": "matrix", "item_ids": IDS, "columns": {"examinee_id": "#1"}},
    ),
    "write.table": ('"k01" "k02" "new1"\n"s1" 1 0 1\n"s2" 0 1 NA\n"s3" NA 1 0\n', {}),
    "codes": (
        "id,k01,k02,new1,age\ns1,1,o,1,31\ns2,8,1,9.0,25\ns3,X,1,0,19",
        {"missing": ["9", "x"], "wrong": ["O", "8"], "ignore": ["age"]},
    ),
    "fixed options": (STRINGS, FIXED | {"key": list("cab")}),
    "fixed scores": ("s1   101 more\r\ns2   01\r\ns3   .10\r\n\x1a", FIXED),
    "a column of strings": (
        "id;TX\ns1;CDB\ns2;AA.\ns3;.AC",
        {"columns": {"responses": "TX"}, "item_ids": IDS, "key": list("CAB")},
    ),
    "a row of keys": (LETTERS.replace("\ns1", "\nAnswer key,C,A,B\ns1").replace("id", "Name"), {}),
    "a string of keys": ("KEY  cab\n" + STRINGS, FIXED),
    "either of two keys": (LETTERS, {"key": ["B|C", "A", "B"]}),
    "numbered options": ("id,k01,k02,new1\ns1,3.0,4,2\ns2,1,1,\ns3,,1,3", {"key": list("312")}),
    "Excel's Unicode text": (
        "id\tk01\tk02\tnew1\r\ns1\t1\t0\t1\r\ns2\t0\t1\t\r\ns3\t\t1\t0\r\n".encode("utf-16"),
        {"encoding": "utf-16"},
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_responses(name):
    data, options = LAYOUTS[name]
    responses = read(data, **options)
    assert (responses.items, responses.matrix().tolist()) == (IDS, RIGHT)
    assert responses.examinees == (["1", "2", "3"] if name == "a matrix" else ["s1", "s2", "s3"])


def chosen(responses):
    return [responses.options[k].upper() if k >= 0 else None for k in responses.option]


@pytest.mark.parametrize(("data", "options"), [(LETTERS, {}), (STRINGS, FIXED)])
def test_options_are_scored_by_the_items_keys_and_kept(data, options):
    responses = read(data, KEYS, **options)
    assert responses.matrix().tolist() == RIGHT
    assert chosen(responses) == list("CDBAAAC")


def test_scores_stay_scores_whatever_the_keys():
    for keys in KEYS, {"k01": ["3"], "k02": ["1"], "new1": ["2"]}:
        responses = read(long("id,item,score", "{0},{1},{2}"), keys)
        assert (responses.matrix().tolist(), responses.option) == (RIGHT, None)


def test_a_key_that_is_overruled_is_named():
    responses = read("id,k01,k02\nKEY,B,A\ns1,C,A", KEYS)
    assert responses.of(0) == {"k01": 1, "k02": 1}
    assert responses.notes[-1] == "r.csv: keys in that row that others overrule: k01."


def test_options_and_scores_may_share_a_file():
    responses = read("id,k01,k02,essay\ns1,C,0,3\ns2,B,1,0", KEYS)
    assert responses.matrix().tolist() == [[3, 1, 0], [0, 0, 1]]
    assert chosen(responses) == [None, "C", None, None, "B", None]


def test_an_option_beside_a_score_is_kept_and_an_essay_is_not():
    responses = read(f"id,item,score,response\ns1,k01,0,C\ns1,k02,1,{'word ' * 99}", KEYS)
    assert (responses.matrix().tolist(), chosen(responses)) == ([[0, 1]], ["C", None])


def test_further_columns_describe_the_examinees():
    data = "id,q,attributes.sex,Lang\na,1,F,en\nb,0,f,\nc,1,,"
    responses = read(data, columns={"attributes.language": "Lang"})
    assert responses.items == ["q"]
    assert responses.attributes == {0: (("language", "en"), ("sex", "f")), 1: (("sex", "f"),)}


def test_what_is_left_out_is_listed():
    data = "Spring\nid,item,score,counted,seconds,site\na,q,1,1,3,x\na,r,,1,3,x\nb,q,1,0,3,x"
    assert read(data).notes == [
        "r.csv: rows above the header left out: 1.",
        "r.csv: columns left out: site.",
        "r.csv: rows with no score left out: 1.",
        "r.csv: rows with counted = 0 left out: 1.",
    ]


def test_a_wide_files_remarks_are_left_out_and_listed():
    responses = read(
        "id,Date,q1,q2,q3,Remarks\nKEY,,A,B,C,\na,2027-01-04,A,C,C,\nb,,B,B,,came late"
    )
    assert responses.matrix().tolist() == [[1, 0, 1], [0, 1, -1]]
    assert "r.csv: columns left out, since they hold no score: Date, Remarks." in responses.notes


LATE_SCORE = "id,q1,q2\n" + "".join(f"s{k},1,NR\n" for k in range(60)) + "x,0,1"
NUMBERED_ROWS = "id,item,score,login\n" + "".join(f"{k},q{k % 3},1,u{k // 3}\n" for k in range(30))
SCORED = "id,k01,k02\n" + "".join(f"s{k},1,0\n" for k in range(20))


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (CONCERTO, {}, "'id' and 'session_id' could each be the examinee_id"),
        (TWO_SCORES, {}, "'resp' and 'response' could each be the score"),
        (long("id,item,score,correct", "{0},{1},{2},1"), {}, "'score' and 'correct' could each"),
        (long("id,item_id,item_name,score", "{0},{1},x,{2}"), {}, "each be the item_id"),
        ("id,student,q\n1,a,0", {}, "each be the examinee_id"),
        (LATE_SCORE, {}, "row 62, column 'q2': the column holds both responses and 'NR'"),
        ("id,q1,q2\na,1,B", {}, "column 'q2': 'B' is neither"),
        (NUMBERED_ROWS, {}, "differs in every row"),
        (NUMBERED_ROWS.replace("id", "", 1), {}, "differs in every row"),
        ("1 0 1\n0 1 -9", {}, "--layout matrix"),
        ("s1,A,B,A\ns2,C,C,D", {"key": list("ABA")}, "no header"),
        ("s1,student,1,0\ns2,student,1,1", {}, "no header"),
        (STRINGS, {}, "no header"),
        ("s1,A,B,C\ns2,C,A,D", {"key": list("ABA")}, "no header"),
        ("1001 0101\n1002 0111\n1003 01 1", {}, "no header"),
        (STRINGS, {"layout": "fixed"}, "needs the positions"),
        (STRINGS, FIXED, "row 1, column '6-8': 'c' is neither.*character 1.*give the item a key"),
        (STRINGS, FIXED | {"key": list("ca")}, "2 keys, for 3 items"),
        (STRINGS, FIXED | {"item_ids": IDS[:2]}, "names 2 items, for 3 characters"),
        (STRINGS, FIXED | {"columns": {"examinee_id": "1-6", "responses": "6-8"}}, "overlap"),
        (STRINGS, FIXED | {"columns": {"responses": "TX"}}, "must be positions"),
        ("s1\t101", FIXED, "a tab"),
        ("id,TX\ns1,101\ns2, 01", {"columns": {"responses": "TX"}}, "2 characters, for 3 items"),
        (LETTERS, {"key": list("123")}, "no response is its item's key"),
        (LETTERS, {"key": ["C", "A", "-"]}, "'B' is neither.*item 'new1'"),
        (LETTERS + "\nKEY,C,A,B", {"key": list("CAB")}, "'KEY' is no examinee"),
        (LETTERS, {"item_ids": IDS}, "--layout matrix"),
        (LETTERS, {"layout": "bilog"}, "one of long, wide, matrix, fixed"),
        (LETTERS, {"columns": {"person": "id"}}, "no field 'person'"),
        (LETTERS, {"columns": {"attributes.group": "k01"}}, "a field of its own"),
        (b"$FL2@(#) SPSS DATA FILE", {}, "an SPSS file; save its table as CSV or xlsx"),
        (gzip.compress(b"RDX3\nX\n", mtime=0), {}, "a file of R's own"),
        ("id,q\nZoé,1".encode("cp1252"), {}, "not UTF-8 near .* --encoding, such as cp1252"),
        ("id,q\nZoé,1".encode("utf-16"), {}, "not UTF-8 near .*utf-16"),
        ("id,q\nZoé,1".encode(), {"encoding": "ascii"}, "not ascii near"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_doubt_is_refused_by_name(data, options, message):
    with pytest.raises(Invalid, match=message):
        read(data, **options)


def test_a_stray_code_does_not_turn_scores_into_options():
    with pytest.raises(Invalid, match="row 22: item 'k02' has 'X' among scores"):
        read(SCORED + "x,1,X", KEYS)


def test_keys_that_look_like_scores_need_the_users_word():
    keys = {"k01": ["1"], "k02": ["0"]}
    with pytest.raises(Invalid, match="say which with --cells"):
        read(SCORED, keys)
    assert read(SCORED, keys, cells="scores").of(0) == {"k01": 1, "k02": 0}
    assert read(SCORED, keys, cells="options").of(0) == {"k01": 1, "k02": 1}


def test_a_row_that_holds_the_word_student_is_not_the_header():
    responses = read("Login,Role,q1,q2\nann,student,1,0\nbob,student,0,0", ignore=["Login", "Role"])
    assert responses.matrix().tolist() == [[1, 0], [0, 0]]


def test_numbered_columns_are_a_header_on_the_users_word():
    assert read(",0,1,2\na,1,0,1", layout="wide").of(0) == {"0": 1, "1": 0, "2": 1}


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        ("item_id;label;a;b\r\nv1;Flèche;1,3;-0,4\r\n", "cp1252"),
        ("item_id\tlabel\ta\tb\r\nv1\tFlèche\t1.3\t-0.4\r\n", "utf-16"),
        ('[{"id": "v1", "label": "Flèche", "a": 1.3, "b": -0.4}]', "utf-16"),
    ],
)
def test_an_item_file_is_read_in_the_encoding_named(data, encoding):
    (item,) = ItemFile(data.encode(encoding), "bank", FileOptions(encoding=encoding)).bank(1)
    assert (item.id, item.a, item.b, item.label) == ("v1", 1.3, -0.4, "Flèche")


@pytest.mark.parametrize("name", ["klingon", "base64", "punycode"])
def test_what_is_no_encoding_is_refused(name):
    with pytest.raises(ValueError, match="name a text encoding"):
        FileOptions(encoding=name)


def test_an_item_files_code_for_no_value():
    options = FileOptions(missing=["-99"])
    (item,) = ItemFile(b"id,a,b,c\n-99,1,0,-99.0", "bank", options).bank(1)
    assert (item.id, item.c) == ("-99", 0)


def test_composed_and_decomposed_accents_are_the_same_text():
    apart = unicodedata.normalize("NFD", "Zoé,thé,1,Québec")
    responses = read(f"id,item,score,group\n{apart}\nZoé,café,0,Québec")
    assert (responses.examinees, responses.items) == (["Zoé"], ["café", "thé"])
    assert responses.groups == {0: "Québec"}
