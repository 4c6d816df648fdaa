"""Answers that come before their scores."""

import csv

import pytest

from calibrant.client import ApiError
from tests.programme import Person, request


def defer(client, name, numbers):
    for person in map(Person, numbers):
        client.arrive(name, person.id, person.arrival())
        assert client.answer(name, person.id, "new0", None, 30, pending=True).reason == "done"


def counts(client, name):
    item = client.item(name, "new0")
    return item.responses, item.pending, item.omitted, item.reserved


@pytest.mark.long
def test_a_pending_answer_keeps_its_place_through_a_restart_and_a_pause(
    start_service, new_database
):
    url = new_database()
    first = start_service(url)
    with first.client() as client:
        client.create(request("c", 1, target_responses=3, items_per_examinee=1))
        defer(client, "c", range(3))
    first.stop()
    with start_service(url).client() as client:
        assert counts(client, "c") == (0, 3, 0, 0)
        assert client.arrive("c", "e3", Person(3).arrival()).reason == "no_items"
        client.act("c", "pause", ["new0"])
        client.answer("c", "e0", "new0", 1)
        client.act("c", "resume", ["new0"])
        client.answer("c", "e1", "new0", 0, 30)
        assert counts(client, "c") == (2, 1, 0, 0)
        client.answer("c", "e2", "new0", 1)
        assert client.item("c", "new0").status == "retired"
        assert client.calibration("c").answers == 3


def test_repeats_are_harmless_and_another_score_is_refused(client, http, name):
    client.create(request(name, 1, items_per_examinee=1))
    defer(client, name, [0, 0, 1])
    for _ in range(2):
        client.answer(name, "e0", "new0", 1)
        defer(client, name, [0])
    assert counts(client, name) == (1, 1, 0, 0)
    with pytest.raises(ApiError, match="different answer"):
        client.answer(name, "e0", "new0", 0)
    with pytest.raises(ApiError, match="scored 0 to 1"):
        client.answer(name, "e1", "new0", 2)
    both = {"score": 1, "pending": True}
    path = f"/v1/calibrations/{name}/examinees/e1/responses/new0"
    assert http.put(path, json=both).status_code == 422
    rows = csv.DictReader(b"".join(client.export_responses(name)).decode().splitlines())
    assert [(r["score"], r["seconds"], r["pending"]) for r in rows if r["role"] == "pretest"] == [
        ("1", "30.0", "0"),
        ("", "30.0", "1"),
    ]


def test_a_void_an_erasure_and_a_blank_free_the_place_and_a_withdrawal_does_not(client, name):
    client.create(request(name, 1, target_responses=4, items_per_examinee=1))
    defer(client, name, range(4))
    client.void(name, ["e0"])
    client.erase(name, ["e1"])
    client.answer(name, "e0", "new0", 1)
    client.answer(name, "e2", "new0", None)
    assert counts(client, name) == (0, 1, 1, 0)
    client.act(name, "withdraw", ["new0"])
    client.answer(name, "e3", "new0", 1)
    assert counts(client, name) == (1, 0, 1, 0)
