"""Composed and decomposed accents are the same text: in files, JSON and URLs, and in old stores."""

import sqlite3
from contextlib import closing

import pytest

from calibrant.client import Client
from calibrant.engine.inputs.arrival import Arrival
from calibrant.schemas.files import Upload
from tests.store.test_schema import FIRST_RELEASE, released  # noqa: F401

ONE, TWO = "\u00e9", "e\u0301"


def test_either_spelling_names_the_same_thing(client, service, name):
    bank = Upload(f"id,b\nop{TWO},0".encode(), "bank")
    client.create_from_files(
        {"id": name + ONE, "scale": 1}, bank, Upload(f"id\n{ONE}".encode(), "f")
    )
    key = client.create_key("delivery", calibrations=[name + ONE]).key
    with Client(service.url, key) as platform:
        for letter in (TWO, ONE):
            body = {"responses": [{"item_id": f"op{letter}", "score": 1}], "group": letter}
            url = f"/v1/calibrations/{name}{letter}/examinees/Ren{letter}"
            platform.send("PUT", url, json=body)
            platform.send("PUT", f"{url}/responses/{letter}", json={"score": 1})
    assert client.calibration(name + TWO).examinees == 1
    assert client.item(name + TWO, TWO).responses == 1
    assert client.upload(name + TWO, "bank", Upload(f"id,b\nop{ONE},1".encode(), "f")).revised == 1


@pytest.fixture
def old():
    """The first release's store, with decomposed ids. Two pairs of them differ only in that."""
    script = FIRST_RELEASE.read_text(encoding="utf-8")
    ids = {"kept": TWO, "op0": f"op{TWO}", "new0": ONE, "new2": TWO, "e1": ONE, "e2": TWO}
    for quote in "'\"":
        for was, now in ids.items():
            script = script.replace(quote + was + quote, quote + now + quote)
    with closing(sqlite3.connect(":memory:")) as store:
        store.executescript(script)
        store.row_factory = sqlite3.Row
        yield store


@pytest.mark.long
def test_stored_ids_are_composed_and_none_is_lost(old, released, start_service):  # noqa: F811
    query = "SELECT item, count(*) FROM response WHERE counted_score >= 0 GROUP BY 1"
    counted = dict(map(tuple, old.execute(query)))
    with start_service(released).client() as client:
        items = {item.id: item.responses for item in client.items(TWO)}
        assert (items[ONE], items[f"{ONE} (2)"]) == (counted[ONE], counted[TWO])
        assert client.bank(ONE)[0].id == f"op{ONE}"
        exported = b"".join(client.export_responses(ONE)).decode()
        assert TWO not in exported
        assert {ONE, f"{ONE} (2)"} <= {row.split(",")[0] for row in exported.splitlines()}
        assert client.examinee(ONE, f"{TWO} (2)").next_item is None
        arrival = Arrival(responses=[{"item_id": f"op{TWO}", "score": 1}])
        assert client.arrive(ONE, "late", arrival).next_item
