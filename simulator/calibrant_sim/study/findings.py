"""The paper's findings, each put as a test that a study's results pass or fail."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from calibrant_sim.study.design import PAPER_ESTIMATORS, PAPER_SELECTORS, PAPER_SIZES
from calibrant_sim.study.results import Results

# The share of comparisons that must go the paper's way.
ALL, NEARLY_ALL, MOST = 1.0, 0.8, 0.51


class Finding(NamedTuple):
    claim: str
    holds: bool | None
    """None where the study left out the conditions that would tell."""
    evidence: str


def findings(results: Results) -> list[Finding]:
    paper = results.where(
        model=("1pl", "2pl"),
        selector=PAPER_SELECTORS,
        estimator=PAPER_ESTIMATORS,
        random_examinees=PAPER_SIZES,
        target_responses=PAPER_SIZES,
    )
    return [
        finding
        for group in (_bias, _selectors, _estimators, _sample_sizes, _efficiency)
        for finding in group(paper)
    ]


def _bias(results: Results) -> Iterator[Finding]:
    yield _count(
        "The bias of b is near zero (within ±0.02) in every condition.",
        [[bias] for bias in results.values("bias_b")],
        lambda bias: abs(bias) <= 0.02,
    )
    yield _count(
        "a is underestimated in every condition.",
        [[bias] for bias in results.values("bias_a")],
        lambda bias: bias < 0,
    )
    yield _count(
        "oem underestimates a more than jml-itpar does.",
        _by_estimator(results, "bias_a"),
        lambda jml, oem: oem < jml,
    )


def _selectors(results: Results) -> Iterator[Finding]:
    one, two = results.where(model="1pl"), results.where(model="2pl")
    yield _count(
        "2PL: mfi gives the lowest RMSE of b in nearly all conditions.",
        _by_selector(two, "rmse_b"),
        lambda mfi, d, bayesian: mfi < min(d, bayesian),
        NEARLY_ALL,
    )
    yield _count(
        "2PL: d-optimal gives the highest RMSE of b in most conditions.",
        _by_selector(two, "rmse_b"),
        lambda mfi, d, bayesian: d > max(mfi, bayesian),
        MOST,
    )
    yield _count(
        "2PL, oem, N = 1,000: mfi gives the highest RMSE of a.",
        _by_selector(two.where(estimator="oem", target_responses=1000), "rmse_a"),
        lambda mfi, d, bayesian: mfi > max(d, bayesian),
    )
    yield _count(
        "1PL, jml-itpar: d-optimal gives the lowest RMSE of b.",
        _by_selector(one.where(estimator="jml-itpar"), "rmse_b"),
        lambda mfi, d, bayesian: d < min(mfi, bayesian),
    )
    yield _count(
        "1PL, oem: mfi gives a lower RMSE of b than d-optimal in nearly all conditions.",
        _by_selector(one.where(estimator="oem"), "rmse_b"),
        lambda mfi, d, bayesian: mfi < d,
        NEARLY_ALL,
    )
    yield _count(
        "1PL: mfi and bayesian-d-optimal give the same results.",
        _by_selector(one, "rmse_b"),
        lambda mfi, d, bayesian: abs(mfi - bayesian) < 1e-4,
    )


def _estimators(results: Results) -> Iterator[Finding]:
    yield _count(
        "oem gives a lower RMSE of b than jml-itpar in most conditions.",
        _by_estimator(results, "rmse_b"),
        lambda jml, oem: oem < jml,
        MOST,
    )
    yield _count(
        "mfi, N = 250: oem gives the lower RMSE of a.",
        _by_estimator(results.where(selector="mfi", target_responses=250), "rmse_a"),
        lambda jml, oem: oem < jml,
    )
    yield _count(
        "mfi, N = 500 and 1,000: jml-itpar gives the lower RMSE of a.",
        _by_estimator(results.where(selector="mfi", target_responses=(500, 1000)), "rmse_a"),
        lambda jml, oem: jml < oem,
    )


def _sample_sizes(results: Results) -> Iterator[Finding]:
    def rmse_by(factor: str) -> list[list[float]]:
        return [x for name in "ab" for x in results.across(factor, PAPER_SIZES, f"rmse_{name}")]

    yield _count(
        "RMSE falls as N grows.",
        rmse_by("target_responses"),
        lambda small, medium, large: small > medium > large,
    )
    yield _count(
        "RMSE typically falls more from N = 250 to 500 than from 500 to 1,000.",
        rmse_by("target_responses"),
        lambda small, medium, large: small - medium > medium - large,
        MOST,
    )
    yield _count(
        "The size of the random phase hardly matters (RMSE within 15%) in nearly all conditions.",
        rmse_by("random_examinees"),
        lambda *rmse: max(rmse) <= 1.15 * min(rmse),
        NEARLY_ALL,
    )


def _efficiency(results: Results) -> Iterator[Finding]:
    yield _count(
        "d-optimal needs the fewest examinees.",
        _by_selector(results, "examinees"),
        lambda mfi, d, bayesian: d < min(mfi, bayesian),
    )
    yield _count(
        "2PL: mfi needs the most examinees in most conditions.",
        _by_selector(results.where(model="2pl"), "examinees"),
        lambda mfi, d, bayesian: mfi > max(d, bayesian),
        MOST,
    )
    yield _count(
        "The estimator hardly affects the examinees needed (within 2%).",
        _by_estimator(results, "examinees"),
        lambda jml, oem: abs(oem / jml - 1) <= 0.02,
    )
    yield _count(
        "d-optimal spreads examinees over the items more evenly than mfi (the SD of their "
        "response counts at halfway, as a share of N).",
        _by_selector(results, "unevenness"),
        lambda mfi, d, bayesian: d < mfi,
        MOST,
    )


def _by_selector(results: Results, column: str) -> list[list[float]]:
    return results.across("selector", PAPER_SELECTORS, column)


def _by_estimator(results: Results, column: str) -> list[list[float]]:
    return results.across("estimator", PAPER_ESTIMATORS, column)


def _count(
    claim: str, cases: Sequence[Sequence[float]], test: Callable[..., bool], share: float = ALL
) -> Finding:
    if not cases:
        return Finding(claim, None, "")
    passed = sum(test(*case) for case in cases)
    return Finding(claim, passed >= share * len(cases), f"{passed} of {len(cases)}")
