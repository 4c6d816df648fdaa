import numpy as np
import pytest

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.review.criteria import Criteria
from calibrant.engine.review.measures import measure
from calibrant.engine.review.verdict import Case, Measure, Measures, review
from calibrant.irt.models import MODELS
from tests.engine.quality.samples import STANDARD, draw, ogive


def judge(criteria, values=(1.0, 0.0, 0.2), se=0.1, awaited=0, flags=(), **measured):
    estimate = Estimate("3pl", 200, values, np.diag(np.full(len(values), se**2)).tolist())
    measures = Measures(200, {name: Measure(*pair) for name, pair in measured.items()})
    findings = [Finding(flag, "") for flag in flags]
    found = review(Case(200, awaited, estimate, True, measures, findings, ()), Criteria(**criteria))
    return found.verdict, dict(found.reasons)


def test_a_value_on_a_limit_passes():
    assert judge({"min_a": 1, "max_b": 0, "max_c": 0.2, "max_se": 0.1}) == ("pass", {})


@pytest.mark.parametrize(
    ("criteria", "evidence"),
    [
        ({"min_a": 1.25}, "Its a is 1.00, below 1.25 (standard error 0.10)."),
        ({"max_c": 0.15}, "Its c is 0.20, above 0.15 (standard error 0.10)."),
        ({"max_se": 0.05}, "Its largest standard error is 0.10, above 0.05."),
        ({"max_infit": 1.3}, "Its infit is 1.302, above 1.3."),
        ({"reject_flags": "misfit,dif"}, "It is flagged misfit."),
    ],
)
def test_each_failure_names_its_criterion(criteria, evidence):
    found = judge(criteria, flags=["misfit"], infit=(1.302, None))
    assert found == ("fail", dict.fromkeys(criteria, evidence))


def test_a_polytomous_item_is_judged_by_its_mean_threshold():
    assert judge({"max_b": 2}, (1.0, 0.5, 3.0, 0.0))[0] == "pass"
    assert judge({"max_b": 2}, (1.0, 1.5, 3.0, 0.0))[0] == "fail"


def test_what_cannot_be_judged_leaves_the_item_undecided():
    verdict, reasons = judge({"max_dif_class": "B", "min_point_biserial": 0.2})
    assert (verdict, set(reasons)) == ("undecided", {"max_dif_class", "min_point_biserial"})


@pytest.mark.parametrize(("awaited", "verdict"), [(0, "fail"), (10, "fail"), (800, "undecided")])
def test_the_fewer_responses_are_to_come_the_less_it_takes_to_fail(awaited, verdict):
    assert judge({"min_a": 1.1}, awaited=awaited)[0] == verdict


def test_a_flag_that_may_yet_clear_fails_only_a_finished_item():
    assert judge({}, flags=["at_bound"], awaited=100)[0] == "undecided"
    assert judge({}, flags=["at_bound"])[0] == "fail"


def test_a_prior_does_not_lift_a_slope_that_the_responses_clearly_fail():
    assert judge({"min_a": 0.5}, (0.52, 0.0, 0.0), a=(0.45, 0.1))[0] == "pass"
    _, reasons = judge({"min_a": 0.5}, (0.52, 0.0, 0.0), a=(0.3, 0.1))
    assert reasons["min_a"].startswith("From the responses alone, a is 0.30")


def test_measures_are_the_populations_with_honest_errors_though_the_item_went_to_the_able():
    rng, curve = np.random.default_rng(0), ogive(1.2, 0.8)
    thetas = rng.normal(size=400_000)
    scores = rng.random(len(thetas)) < curve(thetas)
    seen = thetas + 0.3 * rng.normal(size=len(thetas))
    truth = {"a": 1.2, "p_value": scores.mean(), "point_biserial": np.corrcoef(scores, seen)[0, 1]}
    samples = (draw(curve, 800, seed, keep=lambda theta: theta > -0.5) for seed in range(100))
    found = [measure(ItemResponses(MODELS["2pl"], each, STANDARD)).by_name for each in samples]
    for name, true in truth.items():
        values, errors = np.array([each[name] for each in found]).T
        assert values.mean() == pytest.approx(true, abs=0.4 * errors.mean())
        assert values.std() == pytest.approx(errors.mean(), rel=0.25)
