"""Items' statistics through the API, the exports and `fit`."""

import csv
import io
import json

import numpy as np
import pytest

from calibrant.batch.calibrate import calibrate
from calibrant.engine.methods import MethodSettings
from calibrant.formats.responses import read_responses
from calibrant.schemas.files import Upload
from tests.api.test_response_files import wide
from tests.programme import BANK, Person, ability, request, sit, vector


def test_a_file_gives_the_statistics_of_fit_in_every_reply(client, name):
    client.create(request(name, 4))
    file = wide(300)
    client.upload_responses(name, file)
    table = np.array([row[2:] for row in csv.reader(io.StringIO(file.data.decode()))][1:], int)
    responses = read_responses(io.BytesIO(file.data), "")
    fitted = calibrate(BANK, responses, MethodSettings(scale=1), "mml").items
    rows = csv.DictReader(io.StringIO(client.export_items(name, "csv").decode()))
    exported = json.loads(client.export_items(name, "json"))["items"]
    listed = client.items(name, statistics=True)
    for k, row in enumerate(rows):
        found, scores = client.item(name, row["item_id"]).statistics, table[:, len(BANK) + k]
        assert found == listed[k].statistics
        assert found.model_dump() == exported[k]["statistics"]
        assert found.p_value == pytest.approx(scores.mean())
        rest = table.sum(axis=1) - scores
        assert found.point_biserial == pytest.approx(np.corrcoef(scores, rest)[0, 1])
        assert found.item_total == pytest.approx(np.corrcoef(scores, rest + scores)[0, 1])
        assert found.prior_free.a == pytest.approx(fitted[k].estimate.a, abs=0.01)
        for column in ("point_biserial", "infit", "outfit", "adjusted_point_biserial"):
            assert float(row[column]) == getattr(found, column)
            assert float(row[column]) == pytest.approx(getattr(fitted[k].statistics, column), 0.01)
    assert client.items(name)[0].statistics is None


def test_only_responses_that_count_with_the_evidence_that_holds(client, name):
    client.create(request(name, 1, min_response_seconds=2))
    assert client.item(name, "new0").statistics.p_value is None
    rng, scores, thetas = np.random.default_rng(0), [], []
    for person in map(Person, range(30)):
        first = vector(rng, -person.theta, provisional=True)
        client.arrive(name, person.id, first if person.number % 2 else ability(person.theta))
        score, seconds = {0: (None, 9), 1: (1, 1)}.get(person.number, (person.score("new0"), 0))
        client.answer(name, person.id, "new0", score, seconds or person.number)
        if person.number % 2:
            client.arrive(name, person.id, ability(person.theta))
        scores.append(score)
        thetas.append(person.theta)
    client.void(name, ["e2"])
    found = client.item(name, "new0").statistics
    assert (found.responses, found.omitted, found.criterion) == (27, 1, "ability")
    assert found.p_value == pytest.approx(np.mean(scores[3:]))
    correlation = np.corrcoef(scores[3:], thetas[3:])[0, 1]
    assert found.point_biserial == pytest.approx(correlation, abs=0.02)
    assert (found.seconds.responses, found.seconds.median) == (27, 16)


def test_drift_is_given_as_numbers(client, name):
    bank = [item.model_copy(update={"b": item.b - (item.id == "op15")}) for item in BANK]
    client.create(request(name, 4, operational_items=bank))
    assert client.bank(name)[0].drift is None
    client.upload_responses(name, wide(600))
    rows = list(csv.DictReader(io.StringIO(client.export_items(name, "csv", "bank").decode())))
    for item, row in zip(client.bank(name), rows, strict=True):
        assert abs(item.drift.shift - (item.id == "op15")) < 3 * item.drift.se < 1.5
        assert float(row["drift_shift"]) == item.drift.shift
    for layout in ("csv", "json"):
        file = Upload(client.export_items(name, layout, "bank"), f"bank.{layout}")
        assert client.upload(name, "bank", file).changed == 0


def test_a_bank_item_that_is_still_sent_after_its_removal_is_left_out(client, http, name):
    client.create(request(name, 1))
    assert http.patch(f"/v1/calibrations/{name}/bank", json={"remove": ["op0"]}).is_success
    sit(client, name, range(20))
    people = list(map(Person, range(20)))
    rest = [sum(each["score"] for each in person.arrival().responses[1:]) for person in people]
    correlation = np.corrcoef([person.score("new0") for person in people], rest)[0, 1]
    assert client.item(name, "new0").statistics.point_biserial == pytest.approx(correlation)
