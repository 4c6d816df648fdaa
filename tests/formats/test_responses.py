import gzip
import io

import pytest

from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.errors import Invalid, TooLarge
from calibrant.formats.responses import file as responses_module
from calibrant.formats.responses import read_responses
from tests.formats.samples import saved, workbook


def read(data):
    return read_responses(io.BytesIO(data if isinstance(data, bytes) else data.encode()), "r.csv")


def bank_of(*ids):
    return [OperationalItem(id=each, b=0) for each in ids]


SAME = {
    "wide": "examinee_id,q2,q10\n007,1,0\ne2,,1\n",
    "long": "examinee_id,item_id,score\ne2,q10,1\n007,q10,0\n007,q2,1\n",
    "long with missing": "examinee_id,item_id,score\ne2,q10,1\n007,q10,0\n007,q2,1\ne2,q2,NA\n",
    "long with extras": ",Score,Item,Person ID,counted,seconds\n"
    "1,1,q10,e2,TRUE,3\n2,0,q10,007,1,4\n3,1,q2,007,,9\n4,1,q2,e2,false,1\n",
    "two header rows": "Who,What,Result\nexaminee_id,item_id,score\ne2,q10,1\n007,q10,0\n007,q2,1",
    "row names": '"","q10","q2"\n"e2",1,NA\n"007",0,1\n',
    "row names and ids": ",id,q10,q2\n1,e2,1,NA\n2,007,0,1\n",
    "write.table": "q10\tq2\ne2\tTRUE\tNA\n007\tFALSE\tTRUE\n",
    "untidy": "\ufeffSpring; all\r\n\r\n EXAMINEE_ID ; q2 ;q10;\r\n"
    " 007 ;1,0; 0 ;\r\n;;;\r\ne2;.;1.0;",
    "gzip": gzip.compress(b"examinee_id,q2,q10\n007,1,0\ne2,,1\n", mtime=0),
    "xlsx": saved(workbook(scores=[["candidate", "q10", "q2"], ["007", 0, 1.0], ["e2", 1]])),
}


@pytest.mark.parametrize("layout", SAME)
def test_every_layout_gives_the_same_responses(layout):
    responses = read(SAME[layout])
    assert (responses.examinees, responses.items) == (["007", "e2"], ["q2", "q10"])
    assert responses.matrix().tolist() == [[1, 0], [-1, 1]]
    assert responses.of(1) == {"q10": 1}


def test_groups_that_differ_only_in_case_are_one():
    assert read("id,q,group\na,1,North\nb,1,north").groups == {0: "north", 1: "north"}


def test_a_matrix_needs_no_ids():
    assert read("q1,q2\n1,0\n\n0,0\n").matrix().tolist() == [[1, 0], [0, 0]]


@pytest.mark.parametrize(
    "data",
    [
        "id,group,ability_theta,ability_se,ability_method,q1\nb,,0.5,0.3,WLE,1\na,f,,,,0",
        "id,item_id,score,group,ability_theta,ability_se,ability_method\n"
        "b,q1,1,NA,0.5,0.3,wle\na,q1,0,f,,,\nb,q2,,,0.5,0.3,wle",
    ],
)
def test_groups_and_abilities(data):
    responses = read(data)
    assert responses.groups == {0: "f"}
    assert {k: e.model_dump() for k, e in responses.abilities.items()} == {
        1: {"theta": 0.5, "se": 0.3, "method": "wle"}
    }


@pytest.mark.parametrize("score", ["21", "-1", "-99999", "0.5", "B"])
def test_what_is_no_score_is_refused_by_name(score):
    cause = f"'{score}' is neither empty nor a whole number from 0 to 20"
    with pytest.raises(Invalid, match=f"row 3, column 'q2': {cause}"):
        read(f"id,q1,q2\na,1,0\nb,1,{score}\n")
    filler = "".join(f"e{k},q1,1\n" for k in range(9000))
    with pytest.raises(Invalid, match=rf"row 9002, column 'score': {cause} \(item 'q2'\)"):
        read(f"examinee_id,item_id,score\n{filler}b,q2,{score}\n")


@pytest.mark.parametrize(
    ("data", "scores"),
    [
        ("id,q1,q2\na,9,\nb,2,0", [[9, -1], [2, 0]]),
        ("id,q1,q2\na,20,\nb,2.0,10", [[20, -1], [2, 10]]),
        ("id,item,score\na,q1,20\nb,q1,2\nb,q2,3", [[20, -1], [2, 3]]),
        ("q1\tq2\na\t2\t3\nb\t3.0\t4.0", [[2, 3], [3, 4]]),
    ],
)
def test_scores_run_to_twenty(data, scores):
    assert read(data).matrix().tolist() == scores


def test_a_score_above_the_items_highest_is_refused_by_name():
    responses = read("id,op,new\nann,1,0\nbob,1,9")
    with pytest.raises(
        Invalid, match="'bob' has the score 9 on item 'new', which is scored 0 to 1"
    ):
        responses.pretest_items(bank_of("op"))
    described = [PretestItem(id="new", max_score=9)]
    assert responses.pretest_items(bank_of("op"), described) == described


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            "id,item,score\na,q,1\nb,q,1\na,q,0",
            "row 4: examinee 'a' already has a score for item 'q' in row 2",
        ),
        ("id,q1,q2\na,1,\na,,1", "row 3, column 'id': examinee 'a' already has a row"),
        ("id,q1,q1\na,1,0", "row 1, column 'q1': this column is there twice"),
        ("id,q1\n,1", "row 2, column 'id': the id is missing"),
        ("id,item,score\na,,1", "row 2, column 'item': the id is missing"),
        ("id,q1,,q2\na,1,0,1", "row 2, column 3: the column has no item id"),
        ("id,q1,q2\na,1", "it has 2 cells and the header has 3"),
        ("id,item,points\na,q,1", "needs the columns examinee_id and score"),
        ("who,q1\nann,1", "all but examinee_id and group"),
        ("id,item,score,group\na,q,1,f\na,r,1,m", "row 3, column 'group': row 2 gives this"),
        ("id,q,ability_theta\na,1,0.5", "row 2: ability_method: Field required"),
        ("id,q,ability_theta,ability_method\na,1,500,wle", "less than or equal to 10"),
        ("id,item,score\ne1,q,1\nE1,r,0", "are examinees 'E1' and 'e1' one?"),
        ("id,q,group\na,1,f\x00", "row 2, column 'group': Should hold only printable"),
        ("id,q1\na,1\nb,1\nTotal,2", "row 4, column 'id': 'Total' is a summary row"),
        ("id,q1\n", "holds no responses"),
        ("1,0,1\n0,0,1", "no header"),
        ("2,3,4\n0,0,1", "no header"),
        ("id,item,score,counted\na,q,1,2", "a whole number from 0 to 1"),
        ("a,1,0\nb,0,1", "no header"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(data, message):
    with pytest.raises(Invalid) as refusal:
        read(data)
    assert message in refusal.value.detail


def test_the_number_of_responses_is_bounded(monkeypatch):
    monkeypatch.setattr(responses_module, "MOST", responses_module.MOST._replace(responses=2))
    with pytest.raises(TooLarge, match="limit of 2 responses"):
        read(SAME["wide"])


@pytest.mark.parametrize(
    ("in_bank", "in_file"),
    [("Op1", "OP1"), ("007", "7"), ("12", "X12"), ("op-1", "op.1"), ("7", "7.0")],
)
def test_a_respelled_operational_id_is_not_taken_for_a_new_item(in_bank, in_file):
    responses = read(f"id,{in_file},new\na,1,0")
    assert responses.pretest_items(bank_of(in_file)) == [PretestItem(id="new")]
    with pytest.raises(Invalid, match=f"'{in_file}', and the bank has '{in_bank}'"):
        responses.pretest_items(bank_of(in_bank))


EXPORT = "examinee_id,group,ability_theta,ability_se,ability_method"


@pytest.mark.parametrize(
    ("data", "bank", "listed", "pretest"),
    [
        ("id,OP1,op1,new\na,1,0,1", ["OP1", "op1"], [], ["new"]),
        ("id,OP1,op1\na,1,0", ["OP1"], ["op1"], ["op1"]),
        (f"{EXPORT},OP1,op1,NEW,new\na,,,,,1,0,1,0", ["OP1"], [], ["NEW", "new", "op1"]),
        (f"{EXPORT},x,7\na,,,,,1,0", ["x", "007"], ["7"], ["7"]),
    ],
)
def test_similar_ids_are_taken_where_they_are_vouched_for(data, bank, listed, pretest):
    items = read(data).pretest_items(bank_of(*bank), [PretestItem(id=each) for each in listed])
    assert [item.id for item in items] == pretest


@pytest.mark.parametrize(
    ("data", "bank", "listed"),
    [
        ("id,OP1,op1\na,1,0", "OP1", []),
        ("id,7,new\na,1,0", "007", ["7"]),
        (f"{EXPORT},007,new\na,,,,,1,0", "7", []),
    ],
)
def test_similar_ids_are_refused_where_a_file_may_be_respelled(data, bank, listed):
    with pytest.raises(Invalid, match=f"the bank has '{bank}'"):
        read(data).pretest_items(bank_of(bank), [PretestItem(id=each) for each in listed])
