"""Uploads and exports, through a real server."""

import csv
import io
import json

import numpy as np
import pytest

from calibrant.batch.calibrate import calibrate
from calibrant.client import ApiError
from calibrant.engine.inputs.arrival import AbilityEstimate, Arrival
from calibrant.engine.methods import MethodSettings
from calibrant.formats.items import read_bank, read_pretest
from calibrant.formats.responses import read_responses
from calibrant.schemas.corrections import Rescore
from calibrant.schemas.files import Upload
from tests.batch.data import simulate, values
from tests.formats.samples import FULL_FORMATS

BANK = Upload(b"id;a;b\nop1;1,25;-0,4\n=op2;0,8;1\n", "bank.csv")
ITEMS = Upload("item_id,content\n@new é,algebra\n".encode(), "new.csv")


def vector(*scores):
    return [{"item_id": i, "score": s} for i, s in zip(["op1", "=op2"], scores, strict=False)]


def exported(client, name, layout):
    return b"".join(client.export_responses(name, layout))


def test_create_add_and_revise_from_files(client, http, name):
    form = {
        "data": {"settings": json.dumps({"id": name, "scale": 1.7})},
        "files": {"bank": (BANK.name, BANK.data), "items": (ITEMS.name, ITEMS.data)},
    }
    assert [http.post("/v1/files/calibrations", **form).status_code for _ in "12"] == [201, 200]
    assert client.upload(name, "items", Upload(b"id\nnew2\nnew3", "x")).changed == 2
    assert client.upload(name, "bank", Upload(b"id,a,b\nop1,2,0\n=op2,0.8,1", "x")).changed == 1
    assert [item.id for item in client.items(name)] == ["@new é", "new2", "new3"]
    assert [(item.a, item.b) for item in client.bank(name)] == [(2, 0), (0.8, 1)]
    with pytest.raises(ApiError, match=r"contradicts the scale 1\.7") as refusal:
        client.upload(name, "bank", Upload(b",a1,d,g,u\nop3,1,0,0,1", "mirt.csv"))
    assert (refusal.value.status, refusal.value.code) == (422, "scale_mismatch")


def test_a_bad_file_stores_nothing(client, http, name):
    with pytest.raises(ApiError, match=r"new\.csv, row 3, column 'id': item 'x' is already"):
        client.create_from_files({"id": name, "scale": 1}, BANK, Upload(b"id\nx\nx", "new.csv"))
    with pytest.raises(ApiError, match="scale: Field required"):
        client.create_from_files({"id": name}, BANK)
    for settings in ("{", "[]", '{"id": "x", "scale": NaN}'):
        assert http.post("/v1/files/calibrations", data={"settings": settings}).status_code == 422
    assert name not in [each.id for each in client.calibrations()]


def test_exports_are_for_admins_and_are_audited(client, http, name):
    name += ' "é"'
    client.create_from_files({"id": name, "scale": 1}, BANK, ITEMS)
    for layout in FULL_FORMATS:
        bank = read_bank(client.export_items(name, layout, "bank"), layout, 1)
        assert [(i.id, i.a, i.b) for i in bank] == [("op1", 1.25, -0.4), ("=op2", 0.8, 1)]
    key = {"Authorization": f"Bearer {client.create_key('delivery').key}"}
    for what in ("items", "bank", "responses"):
        assert http.get(f"/v1/calibrations/{name}/files/{what}", headers=key).status_code == 403
        assert http.get(f"/v1/calibrations/none/files/{what}").status_code == 404
    reply = http.get(f"/v1/calibrations/{name}/files/items")
    assert '____-items.csv"; filename*=UTF-8' in reply.headers["content-disposition"]
    assert reply.text.splitlines()[1].startswith("'@new é,0,,,,,,,,1.0,active,algebra,")
    assert [entry.action for entry in client.audit(name)] == ["create"] + ["export"] * 8


def test_responses_show_what_was_sent_and_what_counts(client, name):
    client.create_from_files({"id": name, "scale": 1, "min_response_seconds": 2}, BANK, ITEMS)
    client.arrive(name, "-e,1", Arrival(responses=vector(0), provisional=True, group="=f"))
    client.arrive(name, "-e,1", Arrival(responses=vector(1, 0)))
    client.arrive(name, "told", Arrival(ability=AbilityEstimate(theta=-0.5, se=0.3, method="eap")))
    for examinee in ("quick", "omits", "void"):
        client.arrive(name, examinee, Arrival(responses=vector(1)))
    answers = {"-e,1": (1, 9.5), "told": (1,), "quick": (1, 1), "omits": (None,), "void": (0,)}
    for examinee, answer in answers.items():
        client.answer(name, examinee, "@new é", *answer)
    client.void(name, ["void"])
    client.rescore(name, Rescore(item="@new é", scores={"told": 0}))

    long, wide = exported(client, name, "long"), exported(client, name, "wide")
    assert long.decode().splitlines()[1:] == [
        "\"'-e,1\",op1,1,operational,1,1,,'=f,,,",
        "\"'-e,1\",'=op2,0,operational,1,0,,'=f,,,",
        "\"'-e,1\",'@new é,1,pretest,1,1,9.5,'=f,,,",
        "told,'@new é,0,pretest,1,1,,,-0.5,0.3,eap",
        "quick,op1,1,operational,1,1,,,,,",
        "quick,'@new é,1,pretest,0,1,1.0,,,,",
        "omits,op1,1,operational,1,1,,,,,",
        "omits,'@new é,,pretest,0,,,,,,",
        "void,op1,1,operational,0,1,,,,,",
        "void,'@new é,0,pretest,0,0,,,,,",
    ]
    for data in (long, wide):
        read = read_responses(io.BytesIO(data), "export")
        assert {e: read.of(k) for k, e in enumerate(read.examinees) if read.of(k)} == {
            "-e,1": {"op1": 1, "=op2": 0, "@new é": 1},
            "told": {"@new é": 0},
            "quick": {"op1": 1},
            "omits": {"op1": 1},
        }
        assert (read.groups, read.abilities[3].theta) == ({0: "=f"}, -0.5)


def test_an_item_named_like_a_column_needs_the_long_layout(client, name):
    client.create_from_files({"id": name, "scale": 1}, BANK, Upload(b"id\nGroup", "new.csv"))
    with pytest.raises(ApiError, match="use the long layout"):
        exported(client, name, "wide")


@pytest.mark.parametrize("estimator", ["jml-itpar", "bayes"])
def test_fit_on_the_export_gives_the_services_estimates(client, name, estimator):
    bank, matrix, _, _ = simulate(1, 200, 25, 3)
    settings = {"id": name, "scale": 1, "estimator": estimator, "seed": 1, "target_responses": 110}
    settings |= {"items_per_examinee": 2, "random_examinees": 20}
    settings["operational_items"] = [item.model_dump() for item in bank]
    client.create_from_files(settings, items=Upload(b"id\nnew0\nnew1\nnew2", "new.csv"))
    for k, row in enumerate(matrix.tolist()):
        responses = [{"item_id": i.id, "score": s} for i, s in zip(bank, row, strict=False)]
        state = client.arrive(name, f"e{k}", Arrival(responses=responses))
        if not state.next_item:
            break
        while item := state.next_item:
            state = client.answer(name, f"e{k}", item, row[25 + int(item[-1])])

    rows = list(csv.DictReader(io.StringIO(client.export_items(name).decode())))
    assert [(row["status"], row["responses"]) for row in rows] == [("retired", "110")] * 3
    bank = read_bank(client.export_items(name, which="bank"), "bank", 1)
    for layout in ("long", "wide"):
        responses = read_responses(io.BytesIO(exported(client, name, layout)), layout)
        items = calibrate(bank, responses, MethodSettings(scale=1), estimator).items
        for key in "ab":
            served, errors = np.array([[r[key], r[f"se_{key}"]] for r in rows], dtype=float).T
            allowed = 0.001 if estimator == "jml-itpar" else 0.15 * errors
            assert np.all(np.abs(values(items, key) - served) < allowed)


@pytest.mark.parametrize("layout", ["long", "wide"])
def test_items_not_reached_and_higher_scores_are_exported_and_refit(client, name, layout):
    pretest = Upload(b"id,max_score\nessay,12", "new.csv")
    client.create_from_files({"id": name, "scale": 1}, BANK, pretest)
    for k, scores in enumerate([(1, None), (0, 1), (1, 1)]):
        client.arrive(name, f"e{k}", Arrival(responses=vector(*scores)))
        client.answer(name, f"e{k}", "essay", 10 + k)
    data = exported(client, name, layout)
    assert (b"e0,'=op2,,operational,0," in data) == (layout == "long")
    responses = read_responses(io.BytesIO(data), layout)
    assert responses.of(0) == {"op1": 1, "essay": 10}
    described = read_pretest(client.export_items(name, "csv"), "out")
    bank, settings = read_bank(BANK.data, BANK.name, 1), MethodSettings(scale=1)
    (essay,) = calibrate(bank, responses, settings, "bayes", described=described).items
    assert (essay.responses, len(essay.estimate.thresholds)) == (3, 12)
