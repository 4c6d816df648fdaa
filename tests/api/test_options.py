"""The option chosen: storing it, exporting it, and what it says of the key."""

import csv
import io

import pytest

from calibrant.batch.calibrate import calibrate
from calibrant.client import ApiError
from calibrant.engine.methods import MethodSettings
from calibrant.formats.responses import read_responses
from calibrant.schemas.files import Upload
from tests.programme import BANK, Person, ability, pretest, request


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


def test_fit_on_the_export_has_the_options_times_and_omissions(client, name):
    client.create(request(name, 2))
    for person in map(Person, range(40)):
        state = client.arrive(name, person.id, person.arrival(prefetch=True))
        for item in state.items:
            score = None if person.number < 3 else person.score(item)
            option = None if score is None else "A" if score else "BC"[person.number % 2]
            client.answer(
                name, person.id, item, score, person.number + 0.1, not person.number, option
            )
    export = b"".join(client.export_responses(name))
    client.create(request(f"{name}-copy", 2))
    client.upload_responses(f"{name}-copy", Upload(export, "export.csv"))
    copied, own = (client.item(each, "new0").statistics for each in (f"{name}-copy", name))
    assert (copied.seconds, copied.options[1].share) == (own.seconds, own.options[1].share)
    responses = read_responses(io.BytesIO(export), "")
    for fitted in calibrate(BANK, responses, MethodSettings(scale=1), "mml").items:
        live, found = client.item(name, fitted.id).statistics, fitted.statistics
        assert (found.omitted, found.seconds.median) == (2, 21.1)
        assert (found.omitted, found.seconds) == (live.omitted, live.seconds)
        for own, other in zip(found.options, live.options, strict=True):
            assert (own.option, own.responses) == (other.option, other.responses)
            assert own.point_biserial == pytest.approx(other.point_biserial)
