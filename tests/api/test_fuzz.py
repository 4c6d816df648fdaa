"""No request causes a 500, every refusal is a problem that stores nothing, and no route is open."""

import os
import random
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)
from sqlmodel import SQLModel

from calibrant.client.connection import path
from calibrant_sim.local_service import local_service
from tests.api.fuzzing import OPERATIONS, SCHEMA, spoiled, with_real_ids
from tests.programme import BANK, Person, ability, request, sit
from tests.servers import connection_to, plain_http

pytestmark = pytest.mark.long

EXAMPLES = int(os.environ.get("CALIBRANT_TEST_FUZZ_EXAMPLES", "8"))
CONFORMANCE = [status_code_conformance, content_type_conformance, response_schema_conformance]
FORM = "multipart/form-data"

OPEN_TO_ALL = {"/healthz", "/readyz", "/metrics"}
OPEN_TO_DELIVERY = {"send_examinee", "read_examinee", "send_answer"}

NEVER_VALID = [
    b"NaN",
    b"-Infinity",
    b"1e999",
    b"9" * 400,
    b"9" * 5000,
    rb'"a\u0000b"',
    rb'"\ud800"',
    b'"\xff"',
    b"[" * 5000 + b"]" * 5000,
    b'{"a":' * 150 + b"1" + b"}" * 150,
]
AT_THE_EDGE = [b"9223372036854775808", b"-1e308", b"5e-324", b'""', b'"0001-01-01T00:00:00+23:59"']
IN_A_URL = [
    "%00",
    "%ED%A0%80",
    "%FF",
    "%0D%0A",
    "a%2Fb",
    "NaN",
    "1e999",
    "-1",
    "9" * 30,
    "x" * 5000,
]


class Store:
    """Holds every reply against what it did to the database."""

    def __init__(self, connection):
        self._connection = connection
        self._counts = " UNION ALL ".join(
            f"SELECT '{table}', count(*) FROM {table}" for table in SQLModel.metadata.tables
        )
        self.note()

    def note(self):
        # Any fact moves its calibration's version, and any admin action adds to the audit table.
        queries = self._counts, "SELECT * FROM calibration", "SELECT * FROM api_key"
        self._state = [set(self._connection.exec_driver_sql(query).all()) for query in queries]
        self._connection.rollback()

    def check(self, response, sent=""):
        before, status = self._state, response.status_code
        self.note()
        assert status < 500, (str(sent)[:500], response.text)
        if status >= 400:
            assert "application/problem+json" in response.headers["content-type"], sent
            problem = response.json()
            assert problem["status"] == status
            assert problem["code"]
            assert 0 < len(problem["detail"]) < 5000, str(sent)[:500]
            assert self._state == before, sent
        return status


@pytest.fixture(scope="module")
def service(new_database):
    """Its own, so that nothing else changes the database."""
    with local_service(new_database()) as service:
        yield service


@pytest.fixture
def ids(client, name):
    """Things that exist: items with estimates, and an examinee with an item to answer."""
    client.create(request(name, items=5, update_every=2))
    sit(client, name, range(2, 4))
    item = client.arrive(name, "e1", Person(1).arrival(person_id="p1", provisional=True)).next_item
    key = client.create_key("delivery").id
    return {
        "calibration_id": name,
        "examinee_id": "e1",
        "item_id": item,
        "key_id": key,
        "correction_id": 1,
    }


@pytest.fixture
def store(service, ids):
    with connection_to(service.database_url) as connection:
        yield Store(connection)


@pytest.fixture(scope="module")
def generator():
    return schemathesis.openapi.from_dict(SCHEMA)


@pytest.mark.parametrize("operation", OPERATIONS, ids=str)
def test_generated_requests(service, generator, store, ids, http, operation):
    generated = generator[operation.path][operation.method]
    real = {name: ids[name] for name in operation.parameters("path")}
    if "/bank/{item_id}" in operation.path:
        real["item_id"] = BANK[0].id
    headers = {"Authorization": f"Bearer {service.key}"}
    statuses = []

    def send(case, seed):
        if seed % 4 != 3 and isinstance(case.body, dict):
            case.body = with_real_ids(case.body, random.Random(seed))
            make_new(case, str(operation), f"{ids['calibration_id']}-{len(statuses)}")
        response = case.call(service.url, headers=headers, timeout=120, allow_redirects=False)
        statuses.append(store.check(response, (case.path_parameters, case.query, case.body)))
        case.validate_response(response, checks=CONFORMANCE)
        if str(operation) == "create_calibration" and response.status_code == 201:
            take_a_test(http, store, case.body["id"])

    valid = generated.as_strategy(path_parameters=real, headers=headers)
    wild = generated.as_strategy(headers=headers)
    if operation.parameters("query") or "requestBody" in operation.definition:
        wild |= generated.as_strategy(
            GenerationMode.NEGATIVE, path_parameters=real, headers=headers
        )
    bounded = settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    for cases in (valid, wild):
        bounded(given(cases, st.integers(0, 999))(send))()
    assert set(statuses) - {401, 404}


def make_new(case, operation, unused_id):
    """Get past the conflicts, and the one rule that the schema can't state."""
    if operation == "create_calibration":
        case.body["id"] = unused_id
    elif operation == "send_examinee":
        case.path_parameters = {**case.path_parameters, "examinee_id": unused_id}
        evidence = None if case.body.get("responses") else {"theta": 0, "se": 1, "method": "eap"}
        case.body["ability"] = evidence and (case.body.get("ability") or evidence)


def take_a_test(http, store, calibration):
    """Whatever settings were accepted must also run."""
    url = path("calibrations", calibration, "examinees", "e1")
    reply = http.put(url, content=ability(1.0).model_dump_json())
    store.check(reply, calibration)
    # To the end, since a place left reserved might expire and so change the database later.
    while item := reply.json().get("next_item"):
        url = path("calibrations", calibration, "examinees", "e1", "responses", item)
        reply = http.put(url, json={"score": 1})
        assert store.check(reply, calibration) == 200


@pytest.mark.parametrize("operation", [each for each in OPERATIONS if each.body()], ids=str)
def test_impossible_values_in_every_field(http, store, ids, operation):
    url = operation.path.format(**ids)
    for token in NEVER_VALID + AT_THE_EDGE:
        for body in spoiled(operation.body(), token):
            status = store.check(http.request(operation.method, url, content=body), body)
            assert status == 422 or token in AT_THE_EDGE, body[:500]


@pytest.mark.parametrize("operation", [each for each in OPERATIONS if each.body(FORM)], ids=str)
def test_impossible_values_in_every_upload(http, store, ids, operation):
    url, fields = operation.path.format(**ids), operation.body(FORM)["properties"]
    for token in NEVER_VALID:
        as_json = b'[{"id": "x", "b": %b}]' % token
        for content in (as_json, b"id,b\nx,0\n%b,%b\n" % (token, token)):
            files = {name: ("file", content) for name in fields if name != "settings"}
            for scale in (b"1", token):
                form = {"settings": b'{"id": "upload", "scale": %b}' % scale}
                store.check(http.post(url, files=files, data=form), content)
    for body in (b"", b"--x\r\n\x00", b"--x\r\nContent-Disposition: form-data\r\n\r\n\r\n--x--"):
        headers = {"Content-Type": f"{FORM}; boundary=x"}
        assert store.check(http.post(url, content=body, headers=headers), body) >= 400


def test_impossible_values_in_every_path_and_query(http, store, ids):
    for operation in OPERATIONS:
        body = operation.body() and operation.body()["examples"][0]
        for text in IN_A_URL:
            urls = [operation.path.format(**ids | {x: text}) for x in operation.parameters("path")]
            urls += [
                f"{operation.path.format(**ids)}?{x}={text}" for x in operation.parameters("query")
            ]
            for url in urls:
                store.check(http.request(operation.method, url, json=body), url)


def test_oversized_bodies(service, http, store, ids):
    for operation in (each for each in OPERATIONS if "requestBody" in each.definition):
        # Declared and never sent, so the refusal can't have waited for it.
        with closing(HTTPConnection("127.0.0.1", service.port, timeout=120)) as connection:
            headers = {"Authorization": f"Bearer {service.key}", "Content-Length": str(2**40)}
            connection.request(operation.method, operation.path.format(**ids), headers=headers)
            raw = connection.getresponse()
            reply = httpx.Response(raw.status, headers=raw.getheaders(), content=raw.read())
        assert store.check(reply, operation) == 413

    examinee = "/v1/calibrations/{calibration_id}/examinees/e9".format(**ids)
    for method, url, megabytes in (("PUT", examinee, 3), ("POST", "/v1/calibrations", 33)):
        undeclared = (b" " * 2**20 for _ in range(megabytes))
        assert store.check(http.request(method, url, content=undeclared)) == 413
    long_vector = {"responses": [{"item_id": f"op{n}", "score": 1} for n in range(5001)]}
    many_items = {
        "id": "many",
        "scale": 1,
        "pretest_items": [{"id": f"{n}"} for n in range(50_001)],
    }
    for reply, limit in (
        (http.put(examinee, json=long_vector), "5000"),
        (http.post("/v1/calibrations", json=many_items), "50000"),
    ):
        assert store.check(reply) == 422
        assert limit in reply.json()["detail"]


@pytest.mark.parametrize("kind", ["none", "unknown", "revoked", "delivery", "limited"])
def test_every_route_with_a_key_that_is_not_an_admins(service, client, store, ids, kind):
    role = "admin" if kind == "revoked" else "delivery"
    made = client.create_key(role, ["another"] if kind == "limited" else None)
    with plain_http(service, "cal_unknown" if kind == "unknown" else made.key) as http:
        if kind == "none":
            del http.headers["Authorization"]
        if kind == "revoked":
            assert http.get("/v1/keys").status_code == 200
            client.revoke_key(made.id)
        store.note()
        for operation in OPERATIONS:
            body = operation.body() and operation.body()["examples"][0]
            reply = http.request(operation.method, operation.path.format(**ids), json=body)
            asks_of_itself = str(operation) == "read_own_key" and kind in ("delivery", "limited")
            if operation.path in OPEN_TO_ALL or asks_of_itself:
                expected = 200
            elif kind == "delivery":
                expected = 200 if str(operation) in OPEN_TO_DELIVERY else 403
            else:
                expected = 403 if kind == "limited" else 401
            assert store.check(reply, operation) == expected, str(operation)
