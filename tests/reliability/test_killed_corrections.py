"""A correction that is stored gets finished, unasked, whenever its service is killed."""

import sys
from concurrent.futures import ThreadPoolExecutor
from os import pathsep
from pathlib import Path

import httpx
import pytest
from sqlalchemy import text

from calibrant.client import ApiError
from tests.programme import request, sit
from tests.servers import connection_to, kill, plain_http, wait_for

pytestmark = pytest.mark.long

FAULTS = Path(__file__).parent / "faults"


def stored(url, query):
    with connection_to(url) as connection:
        return connection.scalar(text(query))


def test_another_service_finishes_an_erasure_and_its_refits(start_service, new_database, tmp_path):
    url, faults = new_database(), {"FAULTS_FOLDER": str(tmp_path)}
    first = start_service(url, PYTHONPATH=pathsep.join([str(FAULTS), *sys.path]), **faults)
    with first.client() as client, plain_http(first) as http, ThreadPoolExecutor(1) as thread:
        client.create(request("math", 2, target_responses=20))
        sit(client, "math", range(20))
        (tmp_path / "hold-relearning").touch()
        body = {"examinees": ["e1", "e2"]}
        erasure = thread.submit(http.post, "/v1/calibrations/math/corrections/erase", json=body)
        wait_for(lambda: client.corrections("math"), "the erasure to be stored")
        item = client.item("math", "new0")
        assert (item.responses, item.refitting, "refitting" in item.flags) == (18, True, True)
        with pytest.raises(ApiError, match="still under way"):
            client.act("math", "approve", ["new0"], force=True)
        kill(first)
        with pytest.raises(httpx.TransportError):
            erasure.result()

    second = start_service(url)
    wait_for(lambda: not stored(url, "SELECT unsettled FROM calibration"), "the work to be done")
    assert stored(url, "SELECT count(*) FROM examinee WHERE id <> ''") == 18
    assert stored(url, "SELECT count(*) FROM response") == 36
    with second.client() as client:
        assert client.estimates("math", "new0")[-1].responses == 18
        assert client.act("math", "approve", ["new0"], force=True)[0].status == "approved"
