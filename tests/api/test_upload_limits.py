"""Small uploads that unpack to a great deal are refused, in little memory, beside an exam."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from calibrant.engine.inputs.arrival import Arrival
from calibrant.schemas.files import Upload
from calibrant_sim.local_service import local_service
from tests.servers import plain_http

if sys.platform != "linux":
    pytest.skip("the memory cap needs Linux", allow_module_level=True)

from tests.formats.bombs import BOMBS, RESPONSE_BOMBS, bomb, memory_capped
from tests.formats.samples import repacked

ARRIVAL = Arrival(responses=[{"item_id": "x", "score": 1}])


@pytest.fixture(scope="module")
def capped():
    """On SQLite only, since a file is refused before it meets the database."""
    with local_service() as service, service.client(retry_seconds=0) as client:
        for name in ("exam", "target"):
            files = Upload(repacked(), "bank"), Upload(b"id\nnew", "items")
            client.create_from_files({"id": name, "scale": 1}, *files)
        client.arrive("exam", "first", ARRIVAL)
        with memory_capped(service.process.pid), plain_http(service) as http:
            yield client, http


def refusals(capped, name, routes, options=None):
    client, http = capped
    files = {"file": bomb(name)}
    data = {"options": json.dumps(options or {})}
    with ThreadPoolExecutor() as threads:
        urls = [f"/v1/calibrations/target/files/{route}" for route in routes]
        uploads = [threads.submit(http.post, url, files=files, data=data) for url in urls]
        assert client.arrive("exam", name, ARRIVAL).next_item == "new"
        return [upload.result().json() for upload in uploads]


@pytest.mark.parametrize("name", BOMBS)
@pytest.mark.long
def test_a_bomb_is_refused(capped, name):
    [refusal] = refusals(capped, name, ["bank"])
    assert refusal["status"] in (413, 422)
    assert BOMBS[name][1] in refusal["detail"]


@pytest.mark.parametrize("name", RESPONSE_BOMBS)
@pytest.mark.long
def test_a_bomb_of_responses_is_refused(capped, name):
    _, cause, options = RESPONSE_BOMBS[name]
    [refusal] = refusals(capped, name, ["responses"], options)
    assert refusal["status"] in (413, 422)
    assert cause in refusal["detail"]


@pytest.mark.parametrize("name", ["wide characters", "empty objects", "a row of many lines"])
def test_several_at_once_are_all_refused(capped, name):
    replies = refusals(capped, name, ["bank", "items", "items"])
    assert [reply["code"] for reply in replies] == ["file_too_large"] * 3
