"""Criteria, verdicts and DIF by attributes, through a service, its files and `fit`."""

import csv
import io
import json
import random

import pytest

from calibrant.batch.calibrate import calibrate
from calibrant.client import ApiError
from calibrant.engine.methods import MethodSettings
from calibrant.formats.responses import read_responses
from calibrant.schemas.files import Upload
from tests.programme import BANK, Person, ability, draw, request

CRITERIA = {"min_a": 0.5, "min_b": -2, "max_b": 2, "max_dif_class": "B"}
REFERENCES = {"sex": "m"}
# A sound item, a flat one, a hard one, and one that is unfair to women.
CURVES = {"new0": (1.3, 0.0), "new1": (0.0, 0.0), "new2": (1.2, 3.5), "new3": (1.3, -0.8)}


def sex(person):
    return "f" if person.number % 3 else "m"


def score(person, item_id):
    a, b = CURVES[item_id]
    b += 1.5 * (item_id == "new3" and sex(person) == "f")
    return draw(random.Random(f"{person.number} {item_id}"), person.theta, a, b)


def file_of(numbers):
    lines = [["examinee_id", "attributes.sex", "attributes.site", *(i.id for i in BANK), *CURVES]]
    for person in map(Person, numbers):
        form = [each["score"] for each in person.arrival().responses]
        about = person.id, sex(person), "xy"[person.number % 2]
        lines.append([*about, *form, *(score(person, item_id) for item_id in CURVES)])
    return Upload("\n".join(",".join(map(str, line)) for line in lines).encode(), "paper.csv")


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode())))


@pytest.fixture
def loaded(client, name):
    client.create(request(name, 4, criteria=CRITERIA, dif_reference=REFERENCES))
    client.upload_responses(name, file_of(range(600)))
    return name


def test_a_file_gets_the_verdicts_and_dif_of_fit_in_every_reply(client, loaded):
    items = client.items(loaded)
    assert [[reason.criterion for reason in item.reasons] for item in items] == [
        [],
        ["min_a", *["min_b"] * (items[1].b < -2), *["max_b"] * (items[1].b > 2)],
        ["max_b"],
        ["max_dif_class"],
    ]
    assert [item.id for item in client.items(loaded, verdict="pass")] == ["new0"]
    by_sex, by_site = items[3].dif
    assert (by_sex.level, by_sex.reference, by_sex.ets_class) == ("f", "m", "C")
    assert (by_sex.responses, by_sex.reference_responses, by_sex.flagged) == (400, 200, True)
    assert (by_site.factor, by_site.flagged) == ("site", False)
    assert f"delta {by_sex.delta:+.2f} (class C" in items[3].findings[-1].evidence

    exported = json.loads(client.export_items(loaded, "json"))["items"]
    assert exported[3]["dif"] == [each.model_dump() for each in items[3].dif]
    rows = rows_of(client.export_items(loaded))
    assert [row["verdict"] for row in rows] == ["pass", "fail", "fail", "fail"]
    assert (rows[3]["dif_class"], float(rows[3]["dif_delta"])) == ("C", by_sex.delta)
    table = [row for row in rows_of(client.export_dif(loaded)) if row["item_id"] == "new3"]
    assert [float(row["se_delta"]) for row in table] == [by_sex.se_delta, by_site.se_delta]

    settings = MethodSettings(scale=1, criteria=CRITERIA, dif_reference=REFERENCES)
    for layout in ("long", "wide"):
        responses = read_responses(
            io.BytesIO(b"".join(client.export_responses(loaded, layout))), ""
        )
        fitted = calibrate(BANK, responses, settings, "bayes").items
        assert [item.review.verdict for item in fitted] == [item.verdict for item in items]
        assert fitted[3].review.dif[0].delta == pytest.approx(by_sex.delta, abs=0.02)


def test_verdicts_and_references_follow_a_change_and_passed_items_are_approved(client, loaded):
    before = client.item(loaded, "new3").dif[0]
    client.change(loaded, criteria={"min_point_biserial": 0.15}, dif_reference={"sex": "f"})
    assert [item.id for item in client.items(loaded, verdict="fail")] == ["new1"]
    after = client.item(loaded, "new3").dif[0]
    assert (after.level, after.delta) == ("m", pytest.approx(-before.delta, abs=0.02))

    client.act(loaded, "withdraw", ["new2"])
    assert [item.id for item in client.act(loaded, "approve", verdict="pass")] == ["new0", "new3"]
    assert client.act(loaded, "approve", verdict="pass") == []
    assert {item.id for item in client.bank(loaded)} & set(CURVES) == {"new0", "new3"}

    client.change(loaded, criteria=None)
    assert {item.verdict for item in client.items(loaded)} == {"undecided"}
    with pytest.raises(ApiError, match="no `criteria`"):
        client.act(loaded, "withdraw", verdict="fail")


def test_new_criteria_stop_items_and_bring_them_back(client, name):
    client.create(request(name, 4, target_responses=2000))
    client.upload_responses(name, file_of(range(300)))
    client.change(name, criteria={"min_a": 0.5, "max_b": 2})
    items = client.items(name)
    assert [item.stopped_early for item in items] == [False, True, True, False]
    assert [item.status for item in items] == ["active", "retired", "retired", "active"]
    [event] = [each for each in client.events(name, "new2") if each.kind == "stopped_early"]
    assert event.after["reasons"][0]["criterion"] == "max_b"
    client.change(name, criteria={"min_a": 0.5})
    assert [item.id for item in client.items(name) if item.status == "retired"] == ["new1"]


def test_a_filtered_list_comes_in_pages(client, http, loaded):
    url = f"/v1/calibrations/{loaded}/items"
    first = http.get(url, params={"verdict": "fail", "limit": 2}).json()
    rest = http.get(url, params={"verdict": "fail", "after": first["next"]}).json()
    assert [item["id"] for item in first["items"] + rest["items"]] == ["new1", "new2", "new3"]


def test_attributes_are_kept_through_new_evidence_and_go_with_an_erasure(client, name):
    client.create(request(name, 1))
    client.arrive(name, "e0", ability(provisional=True, attributes={"sex": "f", "age": 9}))
    client.arrive(name, "e0", ability(1.0, attributes={"sex": None, "aided": True}))
    client.answer(name, "e0", "new0", 1)
    [row] = rows_of(b"".join(client.export_responses(name)))
    assert [row[f"attributes.{k}"] for k in ("sex", "age", "aided")] == ["f", "9", "true"]
    other = Upload(b"examinee_id,attributes.sex,new0\ne0,m,1\n", "late.csv")
    with pytest.raises(
        ApiError, match="row 2: examinee 'e0' is stored with another level of 'sex'"
    ):
        client.upload_responses(name, other)
    client.erase(name, ["e0"])
    assert rows_of(b"".join(client.export_responses(name))) == []


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/examinees/e0", {"attributes": {f"f{k}": "x" for k in range(11)}}, "at most 10"),
        ("/examinees/e0", {"attributes": {"Group": "x"}}, "`group` is a field of its own"),
        ("/examinees/e0", {"attributes": {"age": 9.5}}, "attributes.age"),
        ("", {"criteria": {"min_b": 2, "max_b": -2}}, "min_b (2) must be below max_b (-2)"),
        ("", {"criteria": {"min_responses": 501}}, "no item could pass"),
        ("", {"criteria": {"reject_flags": ["misfti"]}}, "reject_flags"),
        ("", {"criteria": {"max_dif_class": "B"}, "quality_checks": False}, "need quality_checks"),
    ],
)
def test_bad_attributes_and_criteria_are_refused_by_name(client, http, name, path, body, cause):
    client.create(request(name, 1))
    evidence = {"ability": {"theta": 0, "se": 0.3, "method": "wle"}} if path else {}
    method = "PUT" if path else "PATCH"
    reply = http.request(method, f"/v1/calibrations/{name}{path}", json=body | evidence)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]
