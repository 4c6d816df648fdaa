import json

import numpy as np
import pytest

from calibrant_sim.cat.rules import RULES, rule_for
from calibrant_sim.cat.scoring import POINTS
from calibrant_sim.items import Items, draw_items, numbered, with_polytomous
from tests.curves import chances_of, information, probability


def divergence(p, q):
    return p * np.log(p / q) + (1 - p) * np.log((1 - p) / (1 - q))


@pytest.mark.parametrize(("rule", "name"), [("pfi", "MFI"), ("kl", "KL"), ("gdi", "GDI")])
def test_agrees_with_catr(shared, rule, name):
    oracle = json.loads((shared / "oracles" / "next_item.json").read_text())
    points = np.linspace(-4, 4, 33)
    assert len(oracle["states"]) == 30
    for state in oracle["states"]:
        a, b, c = (np.array(oracle["banks"][state["bank"]][x], float) for x in "abc")
        right = probability(points[:, None], a, b, c, state["D"])[:, state["given"]]
        weights = np.where(state["x"], right, 1 - right).prod(axis=1)
        if rule == "kl":
            weights[[0, -1]] /= 2
        # catR's KL is a trapezoid integral over a likelihood that is not normalised.
        factor = weights.sum() * 0.25 if rule == "kl" else 1

        value = RULES[rule](Items(numbered("i", len(a)), a, b, c).curves(state["D"]), points)
        values = value(np.array([state["theta"]]), np.float32([weights / weights.sum()]))[0]
        values[state["given"]] = -np.inf
        best = np.argsort(-values)[:5]
        assert best.tolist() == state[name]["top5"], state["id"]
        assert values[best] * factor == pytest.approx(state[name]["top5_values"], rel=2e-3)


@pytest.mark.parametrize("model", ["2pl", "3pl"])
@pytest.mark.parametrize("sd", [0.2, 1.0])
def test_dkl_equals_its_double_sum(model, sd):
    bank = draw_items(np.random.default_rng(1), 200, model, "i")
    weights = np.exp(-0.5 * ((POINTS - 0.4) / sd) ** 2)
    weights /= weights.sum()
    right = probability(POINTS[:, None], bank.a, bank.b, bank.c, 1.7)
    expected = np.einsum("i,j,ijk->k", weights, weights, divergence(right[:, None], right[None]))
    values = RULES["dkl"](bank.curves(1.7), POINTS)(np.zeros(1), np.float32([weights]))
    assert values[0] == pytest.approx(expected, abs=2e-5)


def test_pfi_is_the_information_between_grid_points_too():
    rng = np.random.default_rng(2)
    bank, thetas = draw_items(rng, 100, "3pl", "i", log_a=(0.3, 0.3)), rng.uniform(-4, 4, 200)
    expected = information(thetas[:, None], bank.a, bank.b, bank.c, 1.7)
    values = RULES["pfi"](bank.curves(1.7), POINTS)(thetas, None)
    assert values == pytest.approx(expected, rel=1e-5, abs=1e-8)


@pytest.mark.parametrize("model", ["gpcm", "grm"])
def test_pfi_is_the_information_of_a_mixed_bank(model):
    rng = np.random.default_rng(3)
    bank = with_polytomous(rng, draw_items(rng, 20, "3pl", "i"), model, 0.5)
    thetas = np.array([-4, 4, *rng.uniform(-4, 4, 50)])
    values = rule_for("pfi", bank.curves(1.0), POINTS)(thetas, None)
    for item, found in zip(bank.as_operational(), values.T, strict=True):
        rises = (chances_of(item, thetas + 1e-5) - chances_of(item, thetas - 1e-5)) / 2e-5
        assert found == pytest.approx((rises**2 / chances_of(item, thetas)).sum(axis=1), rel=0.02)
