"""The option chosen: storing it, exporting it, and what it says of the key."""

import csv
import io

import pytest

from calibrant.client import ApiError
from tests.programme import ability, pretest, request


def exported(client, name):
    text = b"".join(client.export_responses(name)).decode()
    return [row for row in csv.DictReader(io.StringIO(text)) if row["role"] == "pretest"]


def test_options_are_stored_counted_and_exported(client, http, name):
    client.create(request(name, pretest(1, key=2)))
    sent = [(1, "2"), (0, "=b"), (0, "=B "), (0, None), (None, "blank")]
    for k, (score, option) in enumerate(sent):
        client.arrive(name, f"e{k}", ability(1 - k))
        client.answer(name, f"e{k}", "new0", score, response=option)
    url = f"/v1/calibrations/{name}/examinees/e0/responses/new0"
    assert http.put(url, json={"score": 1, "response": 2}).status_code == 200
    assert http.put(url, json={"score": 1, "response": 3}).status_code == 409
    assert http.put(url, json={"score": 1, "response": ""}).status_code == 422
    assert [row["response"] for row in exported(client, name)][:2] == ["2", "'=b"]
    item = client.item(name, "new0")
    assert item.key == "2"
    right, wrong = item.statistics.options
    assert (right.option, right.is_key, right.share) == ("2", True, pytest.approx(1 / 3))
    assert (wrong.option, wrong.is_key, wrong.responses) == ("=B ", False, 2)
    assert right.share_by_ability == [None, None, 0, 0, 1]
    assert item.statistics.options_by_ability == [0, 0, 1, 1, 1]


def test_a_late_score_keeps_the_option_of_its_answer(client, name):
    client.create(request(name, 1))
    client.arrive(name, "e", ability())
    client.answer(name, "e", "new0", None, pending=True, response="B")
    assert exported(client, name)[0]["response"] == "B"
    with pytest.raises(ApiError, match="different answer"):
        client.answer(name, "e", "new0", 1, response="C")
    for _ in range(2):
        client.answer(name, "e", "new0", 1)
    assert [each.option for each in client.item(name, "new0").statistics.options] == ["B"]
