import re
from dataclasses import replace

import numpy as np
import pytest
from pydantic import TypeAdapter
from scipy.special import logsumexp

from calibrant.engine.examinees.ability import Ability, ScoredAbility
from calibrant.engine.items.bank import Bank
from calibrant.engine.quality.drift import Drift
from calibrant.irt.grid import GRID
from calibrant_sim.cat.administer import Cat
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.items import draw_items
from tests.engine.quality.samples import STANDARD
from tests.engine.simulated import block_of


def items(model="2pl"):
    drawn = draw_items(np.random.default_rng(1), 60, model, "op")
    drawn.a[:2], drawn.b[:2] = 1.6, (-0.3, 0.3)  # so that the first two are much used
    return drawn


def bank_of(believed, **errors):
    bank = Bank(1.0)
    bank.revise([item.model_copy(update=errors) for item in believed.as_operational()])
    return bank


def after(count, bank, believed, shift=0.0, drift=None):
    """Drift after short adaptive tests, in which the true b are off by `shift`."""
    rng = np.random.default_rng(count)
    cat = Cat(believed, 1.0, CatDesign(length=15))
    cat.curves = replace(believed, b=believed.b + shift).curves(1.0)
    sittings = cat.administer(rng.normal(size=count), rng)
    abilities = [ScoredAbility(bank, row) for row in 2 * sittings.items + sittings.scores]
    drift = drift or Drift()
    for at in range(0, count, 200):
        drift = drift.updated(bank, block_of(abilities[at : at + 200]), STANDARD)
    return drift


def moved(*shifts):
    return np.pad(shifts, (0, 60 - len(shifts)))


def test_the_score_is_the_derivative_of_the_marginal_log_likelihood():
    believed, codes = items("3pl"), np.array([1, 2, 5, 6, 9])

    def log_likelihood(shift):
        table = bank_of(replace(believed, b=believed.b + moved(shift))).log_table
        return logsumexp(table[codes].sum(axis=0), b=STANDARD.weights)

    bank = bank_of(believed)
    tally = Drift().updated(bank, block_of([ScoredAbility(bank, codes)]), STANDARD).tallies[0]
    derivative = (log_likelihood(1e-5) - log_likelihood(-1e-5)) / 2e-5
    assert tally.gradient == pytest.approx(derivative, rel=0.005)


@pytest.mark.parametrize("model", ["2pl", "3pl"])
def test_shifted_items_are_found_and_sized_on_an_adaptive_test(model):
    believed = items(model)
    bank = bank_of(believed)
    found = after(3000, bank, believed, moved(0.7, -0.7)).findings(bank)
    assert set(found) == {"op01", "op02"}
    for id_, word, shift in (("op01", "harder", 0.7), ("op02", "easier", -0.7)):
        assert word in found[id_].evidence
        size = float(re.search(r"about (\S+),", found[id_].evidence)[1])
        assert size == pytest.approx(shift, rel=0.4)


def test_a_long_clean_past_does_not_hide_a_change():
    believed = items()
    bank = bank_of(believed)
    clean = after(12_000, bank, believed)
    assert clean.findings(bank) == {}
    assert "op01" in after(1500, bank, believed, moved(0.7), clean).findings(bank)


def test_the_banks_stated_error_is_allowed_for():
    believed = items()
    drift = after(3000, bank_of(believed), believed, moved(0.6))
    assert "op01" in drift.findings(bank_of(believed, se_a=0.1, se_b=0.1))
    assert drift.findings(bank_of(believed, se_a=0.1, se_b=0.4)) == {}


def test_a_rough_bank_without_stated_errors_is_not_all_flagged():
    believed = items()
    bank = bank_of(believed)
    drift = after(6000, bank, believed, np.random.default_rng(2).normal(0, 0.35, 60))
    assert len(drift.findings(bank)) <= 5
    assert len(drift.findings(bank_of(believed, se_b=0.0))) > 10


def test_a_revised_item_starts_afresh():
    believed = items()
    bank = bank_of(believed)
    drift = after(1000, bank, believed, moved(1.0))
    assert sum(drift.responses(bank).values()) == 15 * 1000
    assert "op01" in drift.findings(bank)
    bank.revise([bank.rows[0].model_copy(update={"b": 0.7})])
    assert drift.responses(bank)["op01"] == 0
    assert "op01" not in drift.findings(bank)


def test_ability_estimates_add_nothing():
    assert (
        Drift().updated(bank_of(items()), block_of([Ability(-(GRID**2), 0.0)]), STANDARD) == Drift()
    )


@pytest.mark.filterwarnings("error")
def test_wild_items_leave_a_state_that_survives_json():
    believed = items()
    believed.a[:5], believed.b[:5] = (0, -1, 1e3, 1e3, 1e-9), (0, 0, 0.01, 1e6, -1e6)
    bank, rng = bank_of(believed), np.random.default_rng(0)
    vectors = 2 * np.arange(10) + rng.integers(2, size=(300, 10))
    drift = Drift().updated(
        bank, block_of([ScoredAbility(bank, codes) for codes in vectors]), STANDARD
    )
    adapter = TypeAdapter(Drift)
    restored = adapter.validate_json(adapter.dump_json(drift))
    assert restored == drift
    assert restored.findings(bank) == drift.findings(bank)
