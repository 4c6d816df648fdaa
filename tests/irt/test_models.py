"""The contract that every response model keeps."""

import json

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from calibrant.irt.ability import estimate_ability
from calibrant.irt.curves import Curves
from calibrant.irt.models import MAX_SCORE, MODELS, model_for
from tests.curves import chances

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SCALE = 1.702
POINTS = np.linspace(-3, 3, 7)
SIZES = [
    (n, k) for n, each in MODELS.items() for k in (1, 2, 4, MAX_SCORE) if k == 1 or each.polytomous
]


@pytest.fixture(params=SIZES, ids=str)
def model(request):
    return model_for(*request.param, SCALE, common_slope=0.7)


@pytest.fixture
def values(model):
    thresholds = np.random.default_rng(1).uniform(-2, 2, model.max_score)
    thresholds = np.sort(thresholds) if model.ordered else thresholds
    return np.array([model.fixed_a or 0.9, *thresholds, 0.2 * model.guessing])


def test_chances_are_the_definitions_and_sum_to_one(model, values):
    expected = chances(model.name, POINTS, values[0], values[1:-1], values[-1], SCALE).T
    parameters = model.to_parameters(values)
    assert model.curves(parameters, POINTS) == pytest.approx(expected)
    assert model.curves(parameters, POINTS).sum(axis=0) == pytest.approx(1)
    singles = model.logits(parameters, POINTS).astype(np.float32)
    assert model.probabilities(singles, values[-1]) == pytest.approx(expected, abs=1e-5)
    assert np.exp(Curves([model], [values]).log_table(POINTS)) == pytest.approx(expected)


def test_gradients_match_differences(model, values):
    def differences(function, at):
        def of_free(free):
            whole = at.copy()
            whole[model.free] = free
            return function(whole).ravel()

        return pytest.approx(approx_fprime(at[model.free], of_free, 1e-8).T, abs=1e-4, rel=1e-3)

    def flat(gradients):
        return gradients[model.free].reshape(model.free_directions.shape[1], -1)

    parameters = model.to_parameters(values)
    gradients = model.log_curve_gradients(parameters, POINTS)
    assert flat(gradients) == differences(lambda x: model.log_curves(x, POINTS), parameters)
    _, gradients = model.curves_with_gradients(values, POINTS)
    curves = differences(lambda x: model.curves(model.to_parameters(x), POINTS), values)
    assert flat(gradients) == curves


def test_ability_terms_match_differences(model, values):
    step, curves = 1e-4, Curves([model], [values])
    below, here, above = (np.exp(curves.log_table(POINTS + k * step)) for k in (-1, 0, 1))
    first, second = (above - below) / (2 * step), (above - 2 * here + below) / step**2
    terms = curves.ability_terms(POINTS, np.arange(model.max_score + 1)[:, None])
    assert terms.gradient == pytest.approx(first / here, rel=1e-3, abs=1e-6)
    assert terms.information[0] == pytest.approx((first**2 / here).sum(axis=0), rel=1e-4)
    assert terms.warm[0] == pytest.approx(
        (first * second / here).sum(axis=0) / 2, rel=1e-3, abs=1e-5
    )


def test_the_three_forms_round_trip(model, values):
    parameters = model.to_parameters(values, origin=0.7)
    assert model.to_values(parameters, origin=0.7) == pytest.approx(values)
    coordinates = model.to_coordinates(parameters)
    assert len(coordinates) == len(model.coordinate_kinds)
    assert coordinates[1] == pytest.approx(values[1:-1].mean() - 0.7)
    assert model.from_coordinates(coordinates) == pytest.approx(parameters)


def test_any_coordinates_give_a_curve(model):
    coordinates = np.random.default_rng(2).normal(size=(model.max_score + 2, 50))
    curves = model.curves(model.from_coordinates(coordinates), POINTS)
    assert curves.sum(axis=0) == pytest.approx(1)


def test_the_start_gives_the_shares_asked_for(model):
    shares = np.random.default_rng(3).dirichlet(np.ones(model.max_score + 1))
    start = model.plain.start(shares=shares)
    assert model.curves(start, np.zeros(1))[:, 0] == pytest.approx(shares)


def test_the_delta_method_matches_draws(model, values):
    parameters, free = model.to_parameters(values), model.free_directions
    noise = 1e-3 * free @ np.random.default_rng(4).normal(size=(free.shape[1], 20_000))
    drawn = model.to_values(parameters[:, None] + noise).std(axis=1)
    covariance = model.values_covariance(parameters, 1e-6 * free @ free.T)
    assert np.sqrt(covariance.diagonal()) == pytest.approx(drawn, rel=0.03, abs=1e-9)


def test_the_far_tails_stay_finite_and_tell_nothing(model, values):
    curves, far = Curves([model], [values]), np.array([-1e3, 1e3])
    logs = curves.log_table(far)
    assert np.isfinite(logs).all()
    assert logs[0, 1] < -1000
    assert curves.information(far, np.zeros(1, int)) == pytest.approx(0)


def test_draws_follow_the_chances(model, values):
    luck = (np.arange(10_000) + 0.5) / 10_000
    scores = Curves([model], [values]).draw(np.full(10_000, 0.3), np.zeros(1, int), luck)
    expected = chances(model.name, 0.3, values[0], values[1:-1], values[-1], SCALE)
    assert np.bincount(scores, minlength=len(expected)) / 10_000 == pytest.approx(
        expected, abs=2e-4
    )


def test_the_scale_constant_and_the_slope_give_the_same_curve():
    models, values = [model_for("2pl", scale=1.702), model_for("2pl")], [(1, 0, 0), (1.702, 0, 0)]
    right = np.exp(Curves(models, values).log_probabilities(1.0, [1, 3]))
    assert right == pytest.approx(0.8458, abs=5e-5)


def oracle_banks(shared):
    oracle = json.loads((shared / "oracles" / "polytomous.json").read_text())
    for bank in oracle["banks"]:
        models = [model_for(item["model"].lower(), len(item["b"])) for item in bank["items"]]
        values = [(item["a"], *item["b"], item["c"]) for item in bank["items"]]
        yield bank, Curves(models, values), np.array(oracle["theta_grid"], float)


def test_chances_and_information_match_catr(shared):
    for bank, curves, grid in oracle_banks(shared):
        expected = np.concatenate([np.transpose(item["probabilities"]) for item in bank["items"]])
        assert np.exp(curves.log_table(grid)) == pytest.approx(expected, abs=1e-8)
        information = curves.information(grid, np.arange(len(curves))[:, None])
        assert information == pytest.approx(
            np.array([i["information"] for i in bank["items"]]), abs=1e-8
        )


@pytest.mark.parametrize(
    ("method", "name"), [("wle", "WL"), ("mle", "ML"), ("eap", "EAP"), ("map", "BM")]
)
def test_abilities_match_catr(shared, method, name):
    checked = 0
    for bank, curves, _ in oracle_banks(shared):
        for case in bank["cases"]:
            if case[name]["theta"] is not None:
                codes = [curves.first_code[k] + x for k, x in enumerate(case["x"]) if x is not None]
                theta, se = estimate_ability(method, curves, codes)
                assert theta == pytest.approx(case[name]["theta"], abs=1e-3), bank["name"]
                assert se == pytest.approx(case[name]["se"], abs=1e-3, rel=1e-3), bank["name"]
                checked += 1
    assert checked > 80
