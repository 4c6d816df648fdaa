"""Parameters and fields that a route doesn't take are refused, and at little cost."""

import json
import re

import pytest

from calibrant.api.app import create_app
from tests.api.wire import ARRIVAL
from tests.programme import request

ITEMS = ("items.csv", b"item_id\nlater\n")


def detail(response):
    assert (response.status_code, response.json().get("code")) == (422, "invalid_request")
    return response.json()["detail"]


@pytest.fixture
def base(client, name):
    client.create(request(name, 1))
    return f"/v1/calibrations/{name}"


def test_every_write_refuses_an_unknown_query_parameter_by_name(http):
    paths = create_app(None).openapi()["paths"]
    writes = [(method, path) for path in paths for method in paths[path] if method != "get"]
    assert {method for method, _ in writes} == {"put", "post", "patch", "delete"}
    for method, path in writes:
        response = http.request(method, re.sub(r"\{\w+\}", "x", path) + "?rehearse=true")
        assert "Unknown query parameter 'rehearse'" in detail(response), path


@pytest.mark.parametrize("query", ["dry_run=true", "dry_run", "dry_run=", "&dry%5Frun=1"])
def test_a_write_with_an_unknown_query_parameter_does_not_run(http, client, name, base, query):
    withdraw = {"action": "withdraw", "items": ["new0"]}
    assert "dry_run" in detail(http.post(f"{base}/item-actions?{query}", json=withdraw))
    assert "dry_run" in detail(http.put(f"{base}/examinees/e?{query}", content=ARRIVAL))
    assert (client.item(name, "new0").status, client.calibration(name).arrivals) == ("active", 0)


def test_a_read_may_carry_a_cache_buster_and_a_write_an_empty_query(http, base):
    assert http.put(f"{base}/examinees/e?", content=ARRIVAL).status_code == 200
    assert http.get(f"{base}/examinees/e?_=1").status_code == 200
    assert http.get(f"{base}/items?_=1").status_code == 200


def test_an_upload_refuses_a_form_field_that_it_would_not_read(http, client, name, base):
    url = f"{base}/files/items"
    assert "'dry_run'" in detail(http.post(url, files={"file": ITEMS}, data={"dry_run": "true"}))
    assert "more than once" in detail(http.post(url, files=[("file", ITEMS), ("file", ITEMS)]))
    assert len(client.items(name)) == 1

    settings = {"settings": json.dumps({"id": f"{name}-2", "scale": 1})}
    misspelt = http.post("/v1/files/calibrations", data=settings, files={"itmes": ITEMS})
    assert "'itmes'. This route takes settings, bank, items" in detail(misspelt)
    assert http.get(f"{base}-2").status_code == 404


def test_a_flood_of_fields_or_lists_is_refused_by_its_count(http, base):
    fields = "{" + ",".join(f'"{number:x}":0' for number in range(190_000)) + "}"
    arrival, items = f"{base}/examinees/e", f"{base}/items"
    for body in (fields, f'{{"ability": {fields}}}', f'{{"responses": [{fields}]}}'):
        assert "has 190,000 fields" in detail(http.put(arrival, content=body))
    assert "has 190,000 fields" in detail(http.put(f"{arrival}/responses/new0", content=fields))
    assert "has 190,000 fields" in detail(http.post(items, content=f'{{"items": [{fields}]}}'))

    lists = '{"x": [' + ",".join(["[]"] * 600_000) + "]}"
    assert "600,002 objects and lists" in detail(http.put(arrival, content=lists))
    assert "600,002 objects and lists" in detail(http.post(items, content=lists))


def test_punctuation_within_ids_is_not_counted(http, base):
    ids = [f'\\"{{[{{[{{[":::{number}\\' for number in range(5000)]
    arrival = json.loads(ARRIVAL) | {"exclude": ids, "seen": ids}
    assert http.put(f"{base}/examinees/e", json=arrival).status_code == 200
