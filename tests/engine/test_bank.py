"""The bank scores each examinee by the revision that held on arrival."""

import random

import numpy as np
import pytest

from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.items import bank_rows, revising
from calibrant.engine.items.bank import Bank, curves_of
from calibrant.errors import Conflict
from calibrant.irt.ability import estimate_ability
from calibrant.irt.grid import GRID

IDS = [f"op{k}" for k in range(8)]


def random_item(rng, item_id):
    a, b = rng.uniform(0.5, 2), rng.gauss(0, 1)
    shape = rng.choice(
        [
            {"b": b},
            {"b": b, "c": 0.2, "label": "guessed"},
            {"model": "gpcm", "thresholds": [b, -b]},
            {"model": "grm", "thresholds": [b, b + 1, b + 2]},
        ]
    )
    return OperationalItem(id=item_id, a=a, **shape)


def apply(bank, revision):
    bank.change(revision.items, revision.removed["id"])


def by_id(bank):
    return {item.id: item for item in bank.items}


def test_every_past_version_scores_as_a_bank_made_of_its_items(monkeypatch):
    monkeypatch.setattr(bank_rows, "_MOST_TABULATED", 30)
    rng, bank, versions = random.Random(1), Bank(1.7), {}
    bank.revise([random_item(rng, item_id) for item_id in IDS])
    for _ in range(30):
        removed, *changed = rng.sample(IDS, 3)
        apply(bank, revising.plan(bank, [random_item(rng, key) for key in changed], [removed]))
        versions[bank.version] = by_id(bank)
    for version, held in versions.items():
        scores = {key: rng.randint(0, len(held[key].steps)) if key in held else 1 for key in IDS}
        responses = [{"item_id": key, "score": score} for key, score in scores.items()]
        ability = ScoredAbility(bank, bank.encode(responses, version))
        curves = curves_of(list(held.values()), 1.7)
        codes = curves.first_code + [scores[key] for key in held]
        expected = curves.log_table(GRID)[codes].sum(axis=0)
        np.testing.assert_allclose(ability.log_likelihood, expected - expected.max(), atol=1e-4)
        assert ability.theta == pytest.approx(estimate_ability("wle", curves, codes).theta)


def test_revisions_are_reversed_exactly():
    rng, bank, past = random.Random(2), Bank(1.0), []
    bank.revise([random_item(rng, item_id) for item_id in IDS])
    for step in range(20):
        removed, changed = rng.sample(IDS, 2)
        items = [random_item(rng, changed), random_item(rng, f"new{step}")]
        past.append((by_id(bank), revising.plan(bank, items, [removed])))
        apply(bank, past[-1][1])
    for before, revision in reversed(past):
        apply(bank, revising.plan_reversal(bank, revision, 0))
        assert by_id(bank) == before


def test_a_reversal_keeps_later_changes_to_other_fields_and_refuses_to_undo_them():
    bank = Bank(1.0)
    bank.revise([OperationalItem(id="op", b=0)])
    revisions = []
    for change in ({"b": 1.0}, {"label": "Sums"}, {"label": "Ratios"}):
        revisions.append(revising.plan(bank, [bank.item("op").model_copy(update=change)]))
        apply(bank, revisions[-1])
    apply(bank, revising.plan_reversal(bank, revisions[0], 0))
    assert bank.items == [OperationalItem(id="op", b=0, label="Ratios")]
    with pytest.raises(Conflict, match="changed again"):
        revising.plan_reversal(bank, revisions[1], 1)
