"""Items with more than two scores, and models that follow the bank, over HTTP."""

import numpy as np
import pytest

from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.schemas.corrections import Rescore
from tests.curves import chances, draw_scores
from tests.programme import BANK, ability, request, sit

ESSAY = {"id": "essay", "model": "gpcm", "a": 1.1, "thresholds": [-0.5, 0.8]}


def create(http, name, bank, items=({"id": "new"},), **settings):
    body = {"id": name, "scale": 1, "operational_items": bank, "pretest_items": list(items)}
    return http.post("/v1/calibrations", json=body | settings)


def like(count, **fields):
    return [{"id": f"op{len(fields)}-{n}", "b": n / 10} | fields for n in range(count)]


def varied(count, **fields):
    return [each | {"a": 0.5 + n / 10} for n, each in enumerate(like(count, **fields))]


def scales(count, model):
    return [{"id": f"s{n}", "model": model, "thresholds": [n, n + 1]} for n in range(count)]


@pytest.mark.parametrize(
    ("bank", "chosen"),
    [
        ([], ("2pl", "gpcm", 1)),
        (like(2, c=0.2), ("2pl", "gpcm", 1)),
        (varied(20), ("2pl", "gpcm", 1)),
        (varied(20, c=0.2) + varied(5), ("3pl", "gpcm", 1)),
        (like(20), ("1pl", "pcm", 1)),
        (like(20, a=0.588) + varied(1), ("1pl", "pcm", 0.588)),
        (like(8, a=0.588) + scales(9, "pcm"), ("1pl", "pcm", 0.588)),
        (varied(20) + scales(3, "grm"), ("2pl", "grm", 1)),
        (scales(9, "grm"), ("2pl", "grm", 1)),
    ],
)
def test_models_that_are_left_out_follow_the_bank(http, name, bank, chosen):
    state = create(http, name, bank, [{"id": "short"}, {"id": "long", "max_score": 2}]).json()
    assert (state["model"], state["polytomous_model"], state["common_slope"]) == chosen
    items = http.get(f"/v1/calibrations/{name}/items").json()["items"]
    assert [(item["model"], item["max_score"]) for item in items] == [
        (chosen[0], 1),
        (chosen[1], 2),
    ]
    slopes = {
        i["a"]
        for i in http.get(f"/v1/calibrations/{name}/bank").json()["items"]
        if i["model"] == "pcm"
    }
    assert slopes <= {chosen[2]}


def test_a_repeat_must_ask_for_the_same_model(http, name):
    bank = varied(20, c=0.2)
    statuses = [create(http, name, bank, **more).status_code for more in ({}, {}, {"model": "2pl"})]
    assert statuses == [201, 200, 409]


def test_a_method_that_cannot_fit_the_banks_model_is_refused(http, name):
    refusal = create(http, name, varied(20, c=0.2), estimator="oem")
    assert refusal.status_code == 422
    assert "can't fit the 3pl model, which is the bank's" in refusal.json()["detail"]
    assert create(http, name, varied(20, c=0.2), estimator="oem", model="2pl").status_code == 201


def test_scores_are_checked_against_the_item(http, name):
    create(http, name, [ESSAY, *like(1)], [{"id": "new", "max_score": 2}])
    url = f"/v1/calibrations/{name}/examinees/e"

    def arrive(score):
        responses = [{"item_id": "essay", "score": score}, {"item_id": "op0-0", "score": None}]
        return http.put(url, json={"responses": responses})

    assert "'essay' is scored 0 to 2, not 3" in arrive(3).json()["detail"]
    assert [arrive(each).status_code for each in (-1, 1.5, "1", True, 2.0)] == [422] * 4 + [200]
    refusal = http.put(f"{url}/responses/new", json={"score": 9})
    assert (refusal.status_code, refusal.json()["detail"]) == (
        422,
        "Item 'new' is scored 0 to 2, not 9.",
    )
    assert http.put(f"{url}/responses/new", json={"score": 2}).status_code == 200


def test_a_mixed_pool_is_calibrated_corrected_and_approved(client, name):
    steps = [-0.7, 0.2, 1.0]

    def score(person, item_id):
        if item_id == "new0":
            return person.score(item_id)
        rng = np.random.default_rng([person.number, int(item_id[-1])])
        earned = int(draw_scores(rng, chances(client_models[item_id], person.theta, 1.2, steps)))
        return 3 - earned if item_id == "new2" else earned

    client_models = {"new1": "gpcm", "new2": "grm"}
    items = [
        PretestItem(id="new0"),
        PretestItem(id="new1", max_score=3),
        PretestItem(id="new2", max_score=3, model="grm"),
    ]
    bank = [*BANK, OperationalItem(**ESSAY)]
    client.create(
        request(name, items, operational_items=bank, target_responses=200, pause_miskeyed=False)
    )
    sit(client, name, range(200), score)
    assert "miskeyed" in client.item(name, "new2").flags
    client.rescore(name, Rescore(item="new2", reverse=True))
    short, *long = client.act(name, "approve", ["new0", "new1", "new2"])
    assert (short.model, short.thresholds, short.se_thresholds) == ("2pl", [short.b], [short.se_b])
    banked = {item.id: item for item in client.bank(name)}
    for item in long:
        assert (item.model, item.max_score) == (client_models[item.id], 3)
        assert item.actions == ["unapprove"]
        assert item.thresholds == pytest.approx(steps, abs=0.6)
        assert item.b == pytest.approx(np.mean(item.thresholds))
        assert client.estimates(name, item.id)[-1].thresholds == item.thresholds
        assert (banked[item.id].thresholds, banked[item.id].se_thresholds) == (
            item.thresholds,
            item.se_thresholds,
        )
    assert client.arrive(name, "late", ability()).reason == "no_items"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"b": 1.15}, {"thresholds": [0.5, 1.8], "a": 1.1, "se_thresholds": [0.1, 0.2]}),
        ({"thresholds": [0, 1]}, {"b": 0.5, "se_thresholds": [0.1, 0.2]}),
        ({"thresholds": [0, 1, 2]}, {"b": 1, "max_score": 3, "se_thresholds": None}),
        ({"model": "grm"}, {"thresholds": [-0.5, 0.8], "model": "grm"}),
    ],
)
@pytest.mark.parametrize("whole", [False, True])
def test_a_revision_moves_what_follows_from_the_fields_sent(http, name, change, expected, whole):
    create(http, name, [ESSAY | {"se_thresholds": [0.1, 0.2]}])
    url = f"/v1/calibrations/{name}/bank"
    [read] = http.get(url).json()["items"]
    sent = {
        k: v for k, v in read.items() if k in (OperationalItem.model_fields if whole else ["id"])
    }
    assert http.patch(url, json={"items": [sent | change]}).json()["revised"] == 1
    [read] = http.get(url).json()["items"]
    assert {field: read[field] for field in expected} == {
        k: pytest.approx(v) for k, v in expected.items()
    }
