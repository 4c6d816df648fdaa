"""The documented routes, fields and status codes, over plain HTTP."""

import time
from urllib.parse import quote

import pytest

from tests.marks import quick_on_both_databases

pytestmark = quick_on_both_databases

VECTOR = {"responses": [{"item_id": "op1", "score": 1}]}


def body(name, **changes):
    return {
        "id": name,
        "scale": 1.0,
        "operational_items": [{"id": "op1", "a": 1.1, "b": -0.4, "c": 0.0}, {"id": "op2", "b": 1}],
        "pretest_items": [{"id": "new1"}, {"id": "new2"}],
        **changes,
    }


@pytest.fixture
def base(http, name):
    assert http.post("/v1/calibrations", json=body(name)).status_code == 201
    return f"/v1/calibrations/{name}"


def refused(response, status, *words):
    assert response.status_code == status
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert problem["code"]
    assert problem["status"] == status
    assert all(word in problem["detail"] for word in words), problem["detail"]


def test_create_fills_in_the_defaults_and_is_safe_to_repeat(http, name):
    created = http.post("/v1/calibrations", json=body(name))
    expected = {
        "model": "2pl",
        "selector": "min-variance",
        "estimator": "bayes",
        "target_responses": 500,
        "random_examinees": 0,
        "update_every": 10,
        "items_per_examinee": 5,
        "assignment_seconds": 1800,
        "phase": "adaptive",
        "examinees": 0,
    }
    assert (created.status_code, created.json() | expected) == (201, created.json())
    again = http.post("/v1/calibrations", json=body(name, model="2pl"))
    assert (again.status_code, again.json()) == (200, created.json())
    assert http.get(f"/v1/calibrations/{name}").json() == created.json()
    refused(http.post("/v1/calibrations", json=body(name, scale=1.702)), 409, name)


def test_an_estimator_with_no_prior_gets_a_random_phase(http, name):
    created = http.post("/v1/calibrations", json=body(name, estimator="oem")).json()
    assert (created["random_examinees"], created["phase"]) == (250, "random")
    spelled_out = body(name, estimator="oem", random_examinees=250)
    assert http.post("/v1/calibrations", json=spelled_out).status_code == 200
    assert (
        http.post("/v1/calibrations", json=spelled_out | {"random_examinees": 0}).status_code == 409
    )


@pytest.mark.parametrize(
    ("changes", "word"),
    [
        ({"scale": None}, "scale"),
        ({"selecter": "mfi"}, "selecter"),
        ({"estimator": "magic"}, "jml-itpar"),
        ({"model": "3pl", "estimator": "oem"}, "3pl"),
        ({"target_responses": 0}, "target_responses"),
        ({"target_responses": True}, "target_responses"),
        ({"pretest_items": [{"id": "a/b"}]}, "a/b"),
        ({"pretest_items": [{"id": "x"}, {"id": "x"}]}, "'x'"),
        ({"pretest_items": [{"id": "op1"}]}, "op1"),
        ({"operational_items": [{"id": "x", "b": 0, "c": 1}]}, "operational_items.0.c"),
    ],
)
def test_a_bad_create_names_its_cause_and_stores_nothing(http, name, changes, word):
    refused(http.post("/v1/calibrations", json=body(name, **changes)), 422, word)
    refused(http.get(f"/v1/calibrations/{name}"), 404, name)


def test_wild_operational_items_are_accepted_with_a_warning(http, name):
    bank = [{"id": "backwards", "a": -0.1, "b": 0}, {"id": "far", "a": 0.02, "b": -95}]
    created = http.post("/v1/calibrations", json=body(name, operational_items=bank))
    assert created.status_code == 201
    assert ["backwards" in each or "far" in each for each in created.json()["warnings"]] == [
        True
    ] * 2


def test_an_examinee_from_arrival_to_the_end(http, base):
    state = http.put(f"{base}/examinees/e1", json=VECTOR).json()
    first = state["next_item"]
    assert state == {"id": "e1", "next_item": first, "remaining": 5}
    state = http.put(f"{base}/examinees/e1/responses/{first}", json={"score": 1}).json()
    assert {first, state["next_item"]} == {"new1", "new2"}
    assert http.get(f"{base}/examinees/e1").json() == state
    assert http.put(f"{base}/examinees/e1", json=VECTOR).json() == state
    last = http.put(f"{base}/examinees/e1/responses/{state['next_item']}", json={"score": None})
    assert last.json() == {"id": "e1", "next_item": None, "remaining": 0, "reason": "no_items"}
    assert (
        http.put(f"{base}/examinees/e1/responses/{first}", json={"score": 1.0}).json()
        == last.json()
    )
    refused(http.put(f"{base}/examinees/e1/responses/{first}", json={"score": 0}), 409, first)

    items = {item["id"]: item for item in http.get(f"{base}/items").json()["items"]}
    assert (
        items[first] | {"status": "active", "responses": 1, "a": None, "flags": []} == items[first]
    )
    assert items[state["next_item"]]["responses"] == 0
    assert http.get(base).json()["examinees"] == 1


@pytest.mark.parametrize(
    ("sent", "word"),
    [
        ({}, "exactly one"),
        (VECTOR | {"ability": {"theta": 0, "se": 1, "method": "wle"}}, "exactly one"),
        ({"responses": []}, "responses"),
        ({"responses": [{"item_id": "nowhere", "score": 1}]}, "nowhere"),
        ({"responses": VECTOR["responses"] * 2}, "twice"),
        ({"responses": [{"item_id": "op1", "score": 9}]}, "not 9"),
        ({"ability": {"theta": 512, "se": 30, "method": "wle"}}, "512"),
        ({"ability": {"theta": True, "se": 0.3, "method": "wle"}}, "theta"),
        ({"ability": {"theta": 0.4, "se": 0.3}}, "method"),
        ({"ability": {"theta": 0.4, "method": "eap"}}, "ability_se"),
    ],
)
def test_bad_evidence_names_its_cause_and_stores_nothing(http, base, sent, word):
    refused(http.put(f"{base}/examinees/e1", json=sent), 422, word)
    refused(http.get(f"{base}/examinees/e1"), 404, "e1")


@pytest.mark.parametrize("score", [2, 9, -99999, 0.5, "1", True])
def test_a_score_that_is_not_0_or_1_is_refused_by_name(http, base, score):
    item = http.put(f"{base}/examinees/e1", json=VECTOR).json()["next_item"]
    refused(
        http.put(f"{base}/examinees/e1/responses/{item}", json={"score": score}), 422, str(score)
    )
    assert http.get(base).json()["answers"] == 0


def test_ids_may_be_in_any_script_but_hold_no_slash(http, name):
    name, examinee, item = f"{name} é", "受験者 ?#%+&", "questão 1\u200c"
    http.post("/v1/calibrations", json=body(name, pretest_items=[{"id": item}]))
    base = f"/v1/calibrations/{quote(name)}/examinees"
    assert http.put(f"{base}/{quote(examinee)}", json=VECTOR).json()["next_item"] == item
    answered = http.put(f"{base}/{quote(examinee)}/responses/{quote(item)}", json={"score": 1})
    assert answered.json()["id"] == examinee
    for bad in ("a%2Fb", "x" * 129, "a%00b", "a%FFb"):
        refused(http.put(f"{base}/{bad}", json=VECTOR), 422)


def test_items_come_in_pages(http, name):
    ids = [f"n{number}" for number in range(5)]
    http.post("/v1/calibrations", json=body(name, pretest_items=[{"id": each} for each in ids]))
    pages, after = [], {}
    while after.get("after", "") is not None:
        page = http.get(f"/v1/calibrations/{name}/items", params={"limit": 2, **after}).json()
        pages.append([item["id"] for item in page["items"]])
        after = {"after": page["next"]}
    assert pages == [ids[:2], ids[2:4], ids[4:]]


def test_json_is_read_whatever_the_content_type_says(http, name):
    form = {"content-type": "application/x-www-form-urlencoded"}
    created = http.post("/v1/calibrations", content=f'{{"id": "{name}", "scale": 1}}', headers=form)
    assert created.status_code == 201


def test_an_expired_assignment_frees_its_place_and_shows_in_the_metrics(http, name):
    settings = {"assignment_seconds": 0.05, "target_responses": 1, "pretest_items": [{"id": "n"}]}
    http.post("/v1/calibrations", json=body(name, **settings))
    base = f"/v1/calibrations/{name}"
    http.put(f"{base}/examinees/slow", json=VECTOR)
    expired = f'calibrant_expired_assignments_total{{calibration="{name}"}} 1.0'
    for _ in range(300):
        if expired in (metrics := http.get("/metrics").text):
            break
        time.sleep(0.1)
    assert expired in metrics
    assert http.put(f"{base}/examinees/next", json=VECTOR).json()["next_item"] == "n"
    for examinee in ("next", "slow"):
        assert http.put(f"{base}/examinees/{examinee}/responses/n", json={"score": 1}).is_success
    [item] = http.get(f"{base}/items").json()["items"]
    assert (item["status"], item["responses"], http.get(base).json()["answers"]) == (
        "retired",
        1,
        2,
    )


def test_metrics_and_logs_name_no_examinee_or_item(http, service, name):
    http.post("/v1/calibrations", json=body(name, pretest_items=[{"id": "secret-item"}]))
    examinee = f"/v1/calibrations/{name}/examinees/secret-person"
    http.put(examinee, json=VECTOR)
    for score in (1, 0, 7):
        http.put(f"{examinee}/responses/secret-item", json={"score": score})
    http.get(f"{examinee}/nowhere")
    metrics = http.get("/metrics", headers={"Authorization": ""}).text
    assert f'calibrant_responses_total{{calibration="{name}"}} 1.0' in metrics
    assert f'calibrant_items{{calibration="{name}",status="active"}} 1.0' in metrics
    assert "calibrant_http_request_duration_seconds_bucket" in metrics
    assert "secret" not in metrics + service.log.read_text()
    assert service.key not in service.log.read_text()


def test_unknown_routes_and_methods_are_problems_too(http):
    refused(http.get("/v1/nowhere"), 404)
    refused(http.delete("/v1/calibrations"), 405)
    assert [http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]
