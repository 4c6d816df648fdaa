"""The joint estimators against their likelihoods, written out plainly and maximised by SciPy."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.special import expit, logit, logsumexp
from scipy.stats import beta

from calibrant.errors import Invalid
from tests.batch.data import fit, simulate, values


def errors_of(loss, best, step=1e-4):
    hessian = approx_fprime(best, lambda x: approx_fprime(x, loss, step), step)
    return np.sqrt(np.linalg.inv(hessian).diagonal())


@pytest.mark.parametrize("scale", [1, 1.702])
def test_cml_matches_enumeration_of_every_pattern(scale):
    bank, matrix, _, _ = simulate(1, 400, 4, 5, rasch=True)
    matrix[:, 8] = matrix[:, 7]  # two items that tie exactly
    matrix[:200, [0, 4]] = matrix[200:, [1, 5]] = -1
    fixed = [item.b for item in bank]
    patterns = np.array(list(product((0, 1), repeat=7)))

    def loss(free):
        total = 0
        for form in (matrix[:200], matrix[200:]):
            given = form[0] >= 0
            b = scale * np.append(fixed, free)[given]
            sums = np.array([logsumexp(-patterns[patterns.sum(1) == r] @ b) for r in range(8)])
            total += (form[:, given] @ b + sums[form[:, given].sum(1)]).sum()
        return total

    best = minimize(loss, np.zeros(5), jac="3-point").x
    items = fit(bank, matrix, "cml", scale=scale)
    assert values(items, "b") == pytest.approx(best, abs=1e-4)
    assert values(items, "se_b") == pytest.approx(errors_of(loss, best), rel=1e-3)


@pytest.mark.parametrize("model", ["1pl", "2pl"])
def test_joint_matches_a_search_over_every_parameter(model):
    bank, matrix, _, _ = simulate(2, 150, 30, 3)
    matrix[::3, 30] = -1
    matrix[0], matrix[1] = 1, 0  # no finite ability
    kept = matrix[(matrix == 0).any(1) & (matrix == 1).any(1)]
    given = kept >= 0
    a, b = np.array([(item.a, item.b) for item in bank]).T

    def loss(x, kept=kept):
        slopes = np.append(a, x[:3] if model == "2pl" else np.ones(3))
        distance = x[6:, None] - np.append(b, x[3:6])
        logits = slopes * distance
        residual = given * (expit(logits) - kept)
        of_a = (residual * distance).sum(0)[30:] * (model == "2pl")
        gradient = np.concatenate([of_a, -(residual * slopes).sum(0)[30:], residual @ slopes])
        return (given * (np.logaddexp(0, logits) - kept * logits)).sum(), gradient

    # The 2PL's likelihood also rises toward infinite slopes, so start near the finite maximum.
    start = np.concatenate([np.ones(3), np.zeros(3), logit((kept == 1).sum(1) / given.sum(1))])
    best = minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-14).x
    # With the scores replaced by their expectations, the Hessian is the expected information.
    expected = expit(np.append(a, best[:3]) * (best[6:, None] - np.append(b, best[3:6])))
    hessian = approx_fprime(best, lambda x: loss(x, expected)[1], 1e-6)
    errors = np.sqrt(np.linalg.pinv(hessian, 1e-7).diagonal()[3:6])
    items = fit(bank, matrix, "joint", model=model)
    assert items[1].responses == len(kept)
    assert values(items, "a") == pytest.approx(best[:3], abs=1e-3)
    assert values(items, "b") == pytest.approx(best[3:6], abs=1e-3)
    assert values(items, "se_b") == pytest.approx(errors, rel=1e-3)


def test_mem_under_the_1pl_matches_the_marginal_likelihood():
    bank, matrix, _, _ = simulate(3, 300, 3, 4, rasch=True, mean=0.5)
    nodes, weights = np.polynomial.hermite_e.hermegauss(41)

    def loss(x):
        logits = (x[4] + x[5] * nodes)[:, None] - np.append([item.b for item in bank], x[:4])
        logs = matrix @ logits.T - np.logaddexp(0, logits).sum(1)
        return -logsumexp(logs, b=weights, axis=1).sum()

    best = minimize(loss, [0, 0, 0, 0, 0, 1], jac="3-point").x
    items = fit(bank, matrix, "mem", model="1pl")
    assert values(items, "b") == pytest.approx(best[:4], abs=2e-3)
    assert values(items, "se_b") == pytest.approx(errors_of(loss, best)[:4], rel=5e-3)


def test_mem_under_the_3pl_matches_the_marginal_posterior():
    bank, matrix, _, _ = simulate(8, 800, 8, 2, c=0.2)
    nodes, weights = np.polynomial.hermite_e.hermegauss(41)
    fixed = np.array([(item.a, item.b, item.c) for item in bank]).T

    def loss(x):
        a, b, c = np.hstack([fixed, x[:6].reshape(3, 2)])
        right = c + (1 - c) * expit(a * ((x[6] + x[7] * nodes)[:, None] - b))
        logs = matrix @ np.log(right).T + (1 - matrix) @ np.log(1 - right + 1e-300).T
        return -logsumexp(logs, b=weights, axis=1).sum() - beta(5, 17).logpdf(x[4:6]).sum()

    bounds = [(0.2, 4)] * 2 + [(-3, 3)] * 2 + [(0.01, 0.6)] * 2 + [(-1, 1), (0.5, 2)]
    best = minimize(loss, [1, 1, 0, 0, 0.2, 0.2, 0, 1], bounds=bounds, tol=1e-12).x
    items = fit(bank, matrix, "mem", model="3pl")
    assert np.ravel([values(items, k) for k in "abc"]) == pytest.approx(best[:6], abs=0.01)
    errors = np.ravel([values(items, f"se_{k}") for k in "abc"])
    assert errors == pytest.approx(errors_of(loss, best)[:6], rel=0.02)


def test_cml_refuses_items_drawn_for_each_examinee():
    bank, matrix, _, _ = simulate(4, 300, 30, 3, rasch=True)
    matrix[np.random.default_rng(0).random(matrix.shape) < 0.5] = -1
    with pytest.raises(Invalid, match="fixed forms only"):
        fit(bank, matrix, "cml")


def test_cml_refuses_a_two_stage_test():
    bank, matrix, _, _ = simulate(5, 600, 10, 4, rasch=True)
    able = matrix[:, :10].sum(1) + np.random.default_rng(0).normal(0, 2, 600) > 5
    matrix[able, 10:12] = matrix[~able, 12:] = -1
    with pytest.raises(Invalid, match="goes with their score"):
        fit(bank, matrix, "cml")


def test_cml_takes_forms_fixed_for_named_cohorts_and_a_few_omissions():
    bank, matrix, _, b = simulate(6, 2000, 10, 4, rasch=True)
    weak = np.random.default_rng(0).normal(-1.5, 1, (1000, 1))
    every_b = np.append([item.b for item in bank], b)
    matrix[:1000] = np.random.default_rng(1).binomial(1, expit(weak - every_b))
    matrix[:1000, 10:12] = matrix[1000:, 12:] = -1
    matrix[np.arange(0, 2000, 50), np.arange(40) % 10] = -1
    items = fit(bank, matrix, "cml", groups=dict.fromkeys(range(1000), "spring"))
    assert np.all(np.abs(values(items, "b") - b) < 3 * values(items, "se_b"))


def test_cml_refuses_a_bank_that_is_not_rasch():
    bank, matrix, _, _ = simulate(7, 50, 5, 2)
    with pytest.raises(Invalid, match="'op0' has a = "):
        fit(bank, matrix, "cml")
