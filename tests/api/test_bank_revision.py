"""A revision of the bank changes only what is sent."""

import pytest

from calibrant.client import ApiError
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import OperationalItem
from calibrant.schemas.bank import BankChange
from calibrant.schemas.files import Upload
from tests.formats.samples import FULL_FORMATS

OP1 = {"id": "op1", "label": "Sums", "content": "algebra", "enemies": ["op2"]}
OP1 |= {"a": 1.4, "b": -0.5, "c": 0.2, "se_a": 0.1, "se_b": 0.05}
OP2 = {"id": "op2", "a": 0.8, "b": 1.0}
QTI = """<usageData><ordinaryStatistic name="A-Param"><targetObject identifier="op1"/>
<value>2</value></ordinaryStatistic></usageData>"""


@pytest.fixture(autouse=True)
def calibration(client, name):
    client.create_from_files({"id": name, "scale": 1, "operational_items": [OP1, OP2]})


@pytest.fixture
def upload(client, name):
    return lambda text: client.upload(name, "bank", Upload(text.encode(), "drift.csv"))


@pytest.fixture
def patch(http, name):
    return lambda *items: http.patch(f"/v1/calibrations/{name}/bank", json={"items": items})


@pytest.fixture
def op1(client, name):
    return lambda: client.bank(name)[0].model_dump(include=set(OP1))


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("item_id,b\nop1,0.3", {"b": 0.3}),
        ("item_id,a\nop1,2", {"a": 2}),
        ("item_id,content\nop1,geometry", {"content": "geometry"}),
        (
            "item_id,c,se_a,label,enemies\nop1,,,,",
            {"c": 0, "se_a": None, "label": None, "enemies": []},
        ),
        ("id,model,a,b\nop1,2PL,2,1", {"a": 2, "b": 1, "c": 0}),
        ("ID,MODEL,PAR1,PAR2\nop1,1PL,0.3,", {"a": 1, "b": 0.3, "c": 0}),
        (",a1,d\nop1,2,1", {"a": 2, "b": -0.5}),
        ('[{"id": "op1", "b": 0.3, "se_b": null}]', {"b": 0.3, "se_b": None}),
        (QTI, {"a": 2}),
    ],
)
def test_a_file_changes_only_its_columns(upload, op1, text, change):
    upload(text)
    assert op1() == OP1 | change


@pytest.mark.parametrize("change", [{"b": 0.3}, {"a": 1}, {"label": None, "enemies": []}])
def test_json_changes_only_its_fields(patch, op1, change):
    assert patch({"id": "op1", **change}).status_code == 200
    assert op1() == OP1 | change


def test_the_client_sends_only_the_fields_that_were_set(client, name, op1):
    client.revise_bank(name, [OperationalItem(id="op1", b=0.3)])
    assert op1() == OP1 | {"b": 0.3}
    client.revise_bank(name, [client.bank(name)[0].model_copy(update={"c": 0.1})])
    assert op1() == OP1 | {"b": 0.3, "c": 0.1}


def test_an_export_sent_back_changes_nothing(client, name):
    for layout in FULL_FORMATS:
        export = Upload(client.export_items(name, layout, "bank"), layout)
        assert client.upload(name, "bank", export).changed == 0, layout


def test_the_reply_counts_and_warns_and_the_history_has_the_old_values(client, name, upload):
    accepted = upload("item_id,b,label\nop1,0.3,\nop2,1,\nop3,0,")
    assert (accepted.added, accepted.revised, accepted.changed) == (1, 1, 2)
    assert accepted.warnings == [
        "Items that lose their label: op1.",
        "Items with a new b that keep their old se_b: op1.",
        "New items sent without a, which is therefore 1: op3.",
    ]
    event = client.events(name, "op1")[-1]
    assert (event.before, event.after) == ({"b": -0.5, "label": "Sums"}, {"b": 0.3, "label": None})


def test_a_dry_run_lists_the_changes_and_makes_none(client, name):
    before = client.bank(name), client.events(name)
    sent = client.revise_bank(name, [BankChange(id="op1", b=0.3)], ["op2"], dry_run=True)
    assert (sent.revised, sent.removed) == (1, 1)
    assert [(each.item, each.after) for each in sent.items] == [("op1", {"b": 0.3}), ("op2", {})]
    filed = client.upload_bank(name, Upload(b"item_id,b\nop1,0.3", "b.csv"), dry_run=True)
    assert filed.items == sent.items[:1]
    assert (client.bank(name), client.events(name)) == before


def test_a_platform_may_go_on_giving_a_removed_item(client, name):
    assert client.revise_bank(name, remove=["op2"], note="Leaked").removed == 1
    assert client.revise_bank(name, remove=["op2"]).removed == 0
    assert [item.id for item in client.bank(name)] == ["op1"]
    assert client.events(name, "op2")[-1].note == "Leaked"
    responses = [{"item_id": "op1", "score": 1}, {"item_id": "op2", "score": 0}]
    client.arrive(name, "e1", Arrival(responses=responses))
    assert b"op2" in b"".join(client.export_responses(name, "wide"))
    with pytest.raises(ApiError, match="no operational item 'op9'"):
        client.revise_bank(name, remove=["op9"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("item_id,a\nop1,2\nop3,1", "'op3' is not in the bank, and a new item must be whole"),
        ("item_id,a,b\nop1,,0.3", "the slope is missing"),
        ("item_id,a,b\nop1,2,", "the difficulty is missing"),
        ('[{"id": "op1", "a": null}]', "the value is missing"),
        ("item_id,d\nop1,0.3", "needs its slope"),
        ("item_id,a,diff\nop1,2,0.3", "column 'diff': .* may hold the difficulties"),
        ("item_id,note\nop1,drifts", "no column to change"),
    ],
)
def test_an_unclear_file_changes_nothing(upload, op1, text, message):
    with pytest.raises(ApiError, match=message):
        upload(text)
    assert op1() == OP1


@pytest.mark.parametrize("item", [{"id": "op2", "a": None}, {"id": "op2", "c": 1}, {"id": "op3"}])
def test_a_bad_change_stops_the_others(patch, op1, item):
    assert patch({"id": "op1", "b": 0.3}, item).status_code == 422
    assert op1() == OP1


GRADED = {"id": "g", "model": "grm", "a": 2, "thresholds": [-1, 0, 1], "se_thresholds": [1, 2, 3]}


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("item_id,b1,b2,b3\ng,-2,0,1", {"thresholds": [-2, 0, 1]}),
        ("item_id,b\ng,0.5", {"thresholds": [-0.5, 0.5, 1.5]}),
        ("item_id,model\ng,GPCM", {"model": "gpcm"}),
        ("item_id,model\ng,PCM", {"model": "pcm", "a": 1}),
        ("item_id,se_b1,se_b2,se_b3\ng,,,", {"se_thresholds": None}),
        ("item_id,max_score,b1,b2\ng,2,0,1", {"thresholds": [0, 1], "se_thresholds": None}),
    ],
)
def test_a_file_revises_a_polytomous_item(client, name, upload, patch, text, change):
    patch(GRADED)
    upload(text)
    assert client.bank(name)[-1].model_dump(include=set(GRADED)) == GRADED | change


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("item_id,b1\ng,-2", "'g' has 3 thresholds, and the file gives 1"),
        ("item_id,b1,b2\nop1,0,1", "its `model` must be one of"),
        ("item_id,model,a,b\nop3,GPCM,1,0", "a GPCM item needs thresholds"),
    ],
)
def test_no_score_is_lost_or_guessed(upload, patch, text, message):
    patch(GRADED)
    with pytest.raises(ApiError, match=message):
        upload(text)


def test_a_mixed_export_sent_back_changes_nothing(client, name, patch):
    patch(GRADED | {"se_b": 0.5}, {"id": "p", "model": "gpcm", "a": 0.5, "thresholds": [1, -2]})
    for layout in set(FULL_FORMATS) - {"catr"}:
        export = Upload(client.export_items(name, layout, "bank"), layout)
        assert client.upload(name, "bank", export).changed == 0, layout


def test_a_model_that_follows_from_a_new_slope_is_no_loss(upload):
    upload("item_id,model,a,b\nop3,2PL,2,0")
    assert upload("item_id,a\nop3,1.5").warnings == []
