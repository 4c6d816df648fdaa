import json

import numpy as np
import pytest

from calibrant.irt import ability
from calibrant.irt.curves import Curves
from calibrant.irt.models import model_for
from tests.curves import probability

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
every_method = pytest.mark.parametrize("method", ["wle", "mle", "eap", "map"])


def estimate_ability(method, scores, a, b, c, scale, **options):
    """Every response is to an item of its own. The arguments broadcast to (…, items)."""
    scores, *values = np.broadcast_arrays(scores, a, b, c)
    curves = Curves([model_for("3pl", scale=scale)] * scores.size, np.reshape(values, (3, -1)).T)
    codes = curves.first_code.reshape(scores.shape) + scores
    return ability.estimate_ability(method, curves, codes, **options)


def sitting(shape, theta=0.6, guessing=0.2):
    rng = np.random.default_rng(3)
    a, b, c = rng.lognormal(0.3, 0.3, shape), rng.normal(size=shape), np.full(shape, guessing)
    return rng.random(shape) < probability(theta, a, b, c, 1.0), a, b, c


def log_likelihood(points, scores, a, b, c):
    right = probability(points[:, None], a, b, c)
    return np.log(np.where(scores, right, 1 - right).clip(1e-300)).sum(axis=1)


@pytest.mark.parametrize(
    ("method", "name"), [("wle", "WL"), ("mle", "ML"), ("eap", "EAP"), ("map", "BM")]
)
def test_matches_catr(shared, method, name):
    cases = json.loads((shared / "oracles" / "ability.json").read_text())["cases"]
    cases = [case for case in cases if case[name].get("unambiguous", True)]
    assert len(cases) > 150
    for case in cases:
        theta, se = estimate_ability(method, case["x"], case["a"], case["b"], case["c"], case["D"])
        assert theta == pytest.approx(case[name]["theta"], abs=1e-3), case["id"]
        assert se == pytest.approx(case[name]["se"], rel=1e-3), case["id"]


def test_the_wle_of_one_rasch_item_is_log_three_from_its_difficulty():
    theta, _ = estimate_ability("wle", [[0], [1]], 1.0, 0.5, 0.0, 1.0)
    assert theta == pytest.approx([0.5 - np.log(3), 0.5 + np.log(3)], abs=1e-5)


@every_method
def test_a_batch_gives_each_examinee_the_same_digits_as_alone(method):
    batch = sitting((3, 20, 35))
    theta, se = estimate_ability(method, *batch, 1.0)
    assert theta.shape == se.shape == (3, 20)
    for index in np.ndindex(theta.shape):
        alone = estimate_ability(method, *(x[index] for x in batch), 1.0)
        assert alone == (theta[index], se[index])


def test_the_highest_of_several_maxima_is_taken():
    scores, a, b, c = sitting((400, 6), theta=-1.0, guessing=0.25)
    points = np.linspace(-4, 4, 801)
    theta, _ = estimate_ability("mle", scores, 2 * a, b, c, 1.0)
    several = 0
    for found, *examinee in zip(theta, scores, 2 * a, b, c, strict=True):
        logs = log_likelihood(points, *examinee)
        several += (np.diff(np.sign(np.diff(logs))) != 0).sum() > 1
        assert log_likelihood(np.array([found]), *examinee)[0] > logs.max() - 0.01
    assert several > 10


@every_method
@pytest.mark.parametrize("score", [0, 1])
def test_35_equal_answers_give_a_finite_ability_on_their_side(method, score):
    _, a, b, c = sitting(35)
    theta, se = estimate_ability(method, np.full(35, score), a, b, c, 1.0)
    assert 2 < theta * (2 * score - 1) <= 4
    assert 0 < se < np.inf


@every_method
@pytest.mark.parametrize("c", [0.0, 0.2])
def test_wrong_answers_to_ever_harder_items_never_raise_the_estimate(method, c):
    b = np.array([2, 2.31, 2.61])
    thetas = [estimate_ability(method, [0] * n, 1.0, b[:n], c, 1.0).theta for n in (1, 2, 3)]
    assert thetas == sorted(thetas, reverse=True)


@every_method
def test_2000_items_neither_underflow_nor_outrun_the_grid(method):
    scores, a, b, c = sitting(2000)
    points = np.linspace(0, 1.2, 601)
    theta, se = estimate_ability(method, scores, a, b, c, 1.0)
    assert theta == pytest.approx(
        points[log_likelihood(points, scores, a, b, c).argmax()], abs=4e-3
    )
    right = probability(theta, a, b, c)
    information = (a * (right - c) / (1 - c)) ** 2 * (1 - right) / right
    assert se == pytest.approx(information.sum() ** -0.5, rel=0.03)


@every_method
def test_a_negative_slope_mirrors_the_score(method):
    scores, a, b, _ = sitting(20)
    mirrored = estimate_ability(method, ~scores, -a, b, 0.0, 1.0)
    assert mirrored == pytest.approx(estimate_ability(method, scores, a, b, 0.0, 1.0))


@every_method
def test_items_that_tell_nothing_change_nothing(method):
    scores, a, b, _ = sitting(20)
    more = np.append(scores, [1, 1, 0]), np.append(a, [0, 2, 900]), np.append(b, [1, -95, 1e6])
    expected = estimate_ability(method, scores, a, b, 0.0, 1.0)
    assert estimate_ability(method, *more, 0.0, 1.0) == pytest.approx(expected)
    assert np.isfinite(estimate_ability(method, *(x[-3:] for x in more), 0.0, 1.0)).all()


@pytest.mark.parametrize("method", ["eap", "map"])
def test_with_no_information_the_prior_is_returned(method):
    score = estimate_ability(
        method, [1], 0.0, 0.0, 0.0, 1.0, limits=(-6, 8), prior_mean=1.0, prior_sd=1.5
    )
    assert score == pytest.approx((1.0, 1.5), abs=1e-3)
