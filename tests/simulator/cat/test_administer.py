import numpy as np
import pytest

from calibrant.errors import Invalid
from calibrant.irt.ability import estimate_ability
from calibrant_sim.cat.administer import Cat
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.items import Items, draw_items, with_polytomous
from tests.curves import information

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def administer(bank, thetas, **design):
    return Cat(bank, 1.0, CatDesign(**design)).administer(thetas, np.random.default_rng(5))


def bank_of(model):
    """Under a polytomous model, half of the items follow the 2PL."""
    rng = np.random.default_rng(4)
    if model in ("gpcm", "grm"):
        return with_polytomous(rng, draw_items(rng, 250, "2pl", "op"), model, 0.5)
    return draw_items(rng, 250, model, "op")


@pytest.mark.parametrize("model", ["2pl", "3pl", "gpcm", "grm"])
@pytest.mark.parametrize(("scoring", "method"), [("wle", "wle"), ("ml", "mle"), ("eap", "eap")])
def test_running_estimates_equal_those_from_the_whole_vector(model, scoring, method):
    bank = bank_of(model)
    items, scores, estimates, se = administer(bank, np.linspace(-1.5, 1.5, 100), scoring=scoring)
    curves = bank.curves(1.0)
    codes = curves.first_code[items] + scores
    for length in (20, 35):
        expected = estimate_ability(method, curves, codes[:, :length])
        assert estimates[:, length - 1] == pytest.approx(expected.theta, abs=1e-3)
    # A graded test's posterior is narrow for the grid of `estimate_ability`.
    assert se == pytest.approx(expected.se, abs=1e-3)


def test_the_study_opens_with_a_medium_item_and_then_gives_the_most_informative():
    bank = bank_of("2pl")
    items, _, estimates, _ = administer(bank, np.linspace(-3, 3, 1100))
    assert set(items[:, 0]) == set(np.flatnonzero(np.abs(bank.b) <= 0.5))
    rows = np.arange(len(items))
    for position in (1, 2, 20, 34):
        values = information(estimates[:, position - 1, None], bank.a, bank.b, bank.c, 1.0)
        values[rows[:, None], items[:, :position]] = 0
        assert values[rows, items[:, position]] == pytest.approx(values.max(axis=1), rel=1e-5)


@pytest.mark.parametrize("theta", [-30.0, 30.0])
def test_ml_steps_halfway_to_the_most_extreme_item_while_answers_are_all_alike(theta):
    bank = bank_of("2pl")
    gaps = administer(bank, np.array([theta]), scoring="ml", length=5).estimates[0] - (
        bank.b.max() if theta > 0 else bank.b.min()
    )
    assert gaps[1:] == pytest.approx(gaps[:-1] / 2)


@pytest.mark.parametrize("rule", ["pfi", "kl", "dkl", "gdi"])
@pytest.mark.parametrize("scoring", ["wle", "ml", "eap"])
def test_wild_items_are_left_until_last_and_none_is_given_twice(rule, scoring):
    sound = draw_items(np.random.default_rng(6), 40, "3pl", "op")
    a, b = np.append(sound.a, [0, -0.01, 2, 900]), np.append(sound.b, [0, -95, 1e6 - 2, -50]) + 2
    bank = Items([*sound.ids, *"wxyz"], a, b, np.append(sound.c, [0, 0, 0, 0]))
    thetas = np.linspace(0, 4, 60)
    items, _, estimates, se = administer(bank, thetas, rule=rule, scoring=scoring, length=44)
    assert (np.sort(items) == np.arange(44)).all()
    assert (items[:, 1:15] < 40).mean() > 0.99
    assert np.isfinite(se).all()
    assert np.corrcoef(estimates[:, -1], thetas)[0, 1] > 0.8


def test_a_test_longer_than_the_bank_is_refused():
    with pytest.raises(Invalid, match="250 items can't fill a test of 251"):
        administer(bank_of("2pl"), np.zeros(1), length=251)


def test_a_rule_for_two_scores_is_refused_on_a_bank_with_more():
    with pytest.raises(Invalid, match="kl is for items scored 0 or 1; use pfi"):
        administer(bank_of("gpcm"), np.zeros(1), rule="kl")
