import re
from dataclasses import replace

import numpy as np
import pytest
from pydantic import TypeAdapter
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp

from calibrant.engine.examinees.ability import Ability, ScoredAbility
from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.items.bank import Bank, curves_of
from calibrant.engine.quality.drift import Drift
from calibrant.irt.grid import GRID
from calibrant_sim.cat.administer import Cat
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.items import draw_items, with_polytomous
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
        table = bank_of(replace(believed, b=believed.b + moved(shift))).curves.log_table(GRID)
        return logsumexp(table[codes].sum(axis=0), b=STANDARD.distribution)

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
        assert size == pytest.approx(shift, abs=0.2)


def test_a_revision_ends_a_flag_that_an_earlier_snapshot_still_shows():
    believed = items()
    bank = bank_of(believed)
    drift, earlier = after(1500, bank, believed, moved(0.9)), bank.snapshot()
    assert drift.findings(earlier) is drift.findings(bank)  # worked out only once
    bank.revise(replace(believed, b=believed.b + moved(0.9)).as_operational()[:1])
    assert drift.findings(bank) == {}
    assert set(drift.findings(earlier)) == {"op01"}


def test_a_long_clean_past_does_not_hide_a_change():
    believed = items()
    bank = bank_of(believed)
    clean = after(12_000, bank, believed)
    assert clean.findings(bank) == {}
    assert "op01" in after(1500, bank, believed, moved(0.7), clean).findings(bank)


@pytest.mark.parametrize("clean", [0, 3000])
@pytest.mark.parametrize("shift", [0.9, -0.9, 2.0])
def test_the_size_is_one_to_revise_the_bank_by(shift, clean):
    believed = items()
    bank = bank_of(believed, se_b=0.05)
    before = after(clean, bank, believed) if clean else None
    drift = after(1500, bank, believed, moved(shift), before)
    found = drift.shifts(bank)[0]
    assert abs(found.size - shift) < 2.5 * found.error < 0.35 * max(abs(shift), 1)
    assert f"at b = {believed.b[0] + found.size:.2f}." in drift.findings(bank)["op01"].evidence


def test_a_shift_that_changes_is_sized_by_the_latest_responses():
    believed = items()
    bank = bank_of(believed)
    drift = after(800, bank, believed, moved(-1.6), after(1500, bank, believed, moved(-0.6)))
    assert drift.shifts(bank)[0].size == pytest.approx(-1.6, abs=0.3)


@pytest.mark.parametrize("model", ["gpcm", "grm"])
def test_the_size_maximises_the_marginal_likelihood_with_more_scores(model):
    rng = np.random.default_rng(3)
    believed = with_polytomous(rng, items().renamed("op", np.arange(12)), model, 1.0)
    bank, rest = bank_of(believed), believed.as_operational()[1:]

    def curves(shift):
        steps = [step + shift for step in bank.items[0].steps]
        return curves_of([bank.items[0].model_copy(update={"thresholds": steps}), *rest], 1.0)

    scores = curves(1.1).draw(rng.normal(size=(400, 1)), np.arange(12), rng.random((400, 12)))
    codes = bank.curves.first_code + scores
    drift = Drift().updated(bank, block_of([ScoredAbility(bank, row) for row in codes]), STANDARD)

    def deviance(shift):
        logs = curves(shift).log_table(GRID)[codes].sum(axis=1)
        return -logsumexp(logs, b=STANDARD.distribution, axis=1).sum()

    best = minimize_scalar(deviance, bounds=(0, 2)).x
    assert drift.shifts(bank)[0].size == pytest.approx(best, abs=0.01)


def test_a_checkpoint_without_stretches_flags_at_once_and_sizes_later():
    believed = items()
    bank = bank_of(believed)
    stored = Drift(after(1000, bank, believed, moved(0.9)).tallies)
    assert "next responses will show" in stored.findings(bank)["op01"].evidence
    later = after(800, bank, believed, moved(0.9), stored)
    assert later.shifts(bank)[0].size == pytest.approx(0.9, abs=0.25)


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


def after_a_fixed_form(a, b, change, c=0.0):
    """The bank and its drift after 400 examinees, whose scores on one item `change` alters."""
    rng, bank = np.random.default_rng(0), bank_of(items().renamed("op", np.arange(29)))
    bank.revise([OperationalItem(id="odd", a=a, b=b, c=c)])
    scores = bank.curves.draw(rng.normal(size=(400, 1)), np.arange(30), rng.random((400, 30)))
    scores[:, -1] = change(scores[:, -1])
    abilities = [ScoredAbility(bank, row) for row in bank.curves.first_code + scores]
    return bank, Drift().updated(bank, block_of(abilities), STANDARD)


@pytest.mark.parametrize(("a", "b"), [(1.7, -2), (2.5, -3), (1.7, 0), (2.5, 1), (1.7, 2)])
def test_a_reversed_key_is_flagged_at_any_difficulty(a, b):
    bank, drift = after_a_fixed_form(a, b, lambda scores: 1 - scores)
    [(item_id, finding)] = drift.findings(bank).items()
    assert (item_id, "Check its key" in finding.evidence) == ("odd", True)


def test_a_reversed_key_is_flagged_where_an_adaptive_test_keeps_its_infit_low():
    rng, believed = np.random.default_rng(0), draw_items(np.random.default_rng(1), 150, "1pl", "op")
    bank, cat = bank_of(believed), Cat(believed, 1.0, CatDesign(length=30))
    odd = int(np.abs(believed.b - 0.7).argmin())
    cat.curves = replace(believed, a=np.where(np.arange(150) == odd, -1.0, 1.0)).curves(1.0)
    sittings = cat.administer(rng.normal(size=2500), rng)
    abilities = [ScoredAbility(bank, row) for row in 2 * sittings.items + sittings.scores]
    drift = Drift().updated(bank, block_of(abilities), STANDARD)
    [(item_id, finding)] = drift.findings(bank).items()
    assert (item_id, "Check its key" in finding.evidence) == (bank.rows.ids[odd], True)
    assert drift.statistics(bank)[item_id].infit < 1.45


def test_a_few_slips_on_a_very_easy_item_are_no_wrong_key():
    bank, drift = after_a_fixed_form(2.5, -3, lambda scores: scores * (np.arange(400) % 50 > 0))
    assert drift.statistics(bank)["odd"].infit > 2
    assert drift.findings(bank) == {}


def test_a_leaked_item_with_guessing_has_an_infit_that_can_be_read():
    bank, drift = after_a_fixed_form(1.7, 2, np.ones_like, c=0.2)
    assert "easier" in drift.findings(bank)["odd"].evidence
    assert 2 < drift.statistics(bank)["odd"].infit < 101


def test_a_revised_item_starts_afresh():
    believed = items()
    bank = bank_of(believed)
    drift = after(1000, bank, believed, moved(1.0))
    assert sum(drift.responses(bank).values()) == 15 * 1000
    assert "op01" in drift.findings(bank)
    bank.revise([bank.items[0].model_copy(update={"b": 0.7})])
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
