"""A deleted calibration leaves no rows, and nothing of it reaches the next one with its id."""

import time
from contextlib import closing

import pytest
from sqlalchemy import create_engine, func, select

from calibrant.client import ApiError, Client
from calibrant.store import audit, calibrations, deletion
from calibrant.store import tables as t
from calibrant.store.database import Database
from calibrant.store.url import parse_url
from tests.programme import ability, pretest, request, sit


def rows(url):
    """How many each table has, but for the keys and the audit trail."""
    engine = create_engine(parse_url(url))
    with engine.connect() as connection:
        tables = [t.calibration, *t.OF_A_CALIBRATION]
        found = {
            each.name: connection.scalar(select(func.count()).select_from(each)) for each in tables
        }
    engine.dispose()
    return found


def status_of(call, *arguments):
    with pytest.raises(ApiError) as caught:
        call(*arguments)
    return caught.value.status


def test_nothing_is_left_for_the_next_calibration_with_the_id(new_database, start_service):
    url = new_database()
    first = start_service(url)
    second = start_service(url) if url.startswith("postgresql") else first
    with first.client() as client, second.client() as other:
        client.create(request("kept"))
        sit(client, "kept", range(3))
        before = rows(url)
        client.create(request("math", 2, target_responses=10))
        sit(other, "math", range(12))
        client.void("math", ["e1"])
        client.export_items("math")
        only, both = (client.create_key("delivery", each) for each in (["math"], ["math", "kept"]))
        assert status_of(client.delete, "math") == 409
        client.change("math", closed=True)
        assert client.delete("math", "A mistake")

        assert rows(url) == before
        assert status_of(client.calibration, "math") == 404
        assert 'calibration="math"' not in other.send("GET", "/metrics").text
        [entry] = client.audit("math")
        assert (entry.action, entry.detail["note"]) == ("delete", "A mistake")
        assert entry.detail["actions"]["environment"]["export"] == 1

        # The second replica still holds the old one, and the new one gets further than it came.
        client.create(request("math", pretest(2, first=5)))
        sit(client, "math", range(100, 140))
        assert [(item.id, item.responses) for item in other.items("math")] == [
            ("new5", 40),
            ("new6", 40),
        ]
        assert status_of(other.examinee, "math", "e2") == 404
        for key, status in ((only, 401), (both, 403)):
            with Client(first.url, key.key) as platform:
                assert status_of(platform.arrive, "math", "e", ability()) == status


@pytest.mark.long
def test_a_restart_finishes_a_deletion_that_was_cut_short(new_database, start_service):
    url = new_database()
    service = start_service(url)
    with service.client() as client:
        client.create(request("math"))
        sit(client, "math", range(5), person_id="p1")
    service.stop()
    with closing(Database(url)) as database, database.writer.begin() as connection:
        row = calibrations.find(connection, "math")
        deletion.hide(connection, row, audit.record(connection, "environment", "delete", "math"))
    with start_service(url).client() as client:
        assert client.calibrations() == []
        assert client.erase_person("p1").examinees == 0
        for _ in range(300):
            if not any(rows(url).values()):
                break
            time.sleep(0.1)
    assert not any(rows(url).values())
