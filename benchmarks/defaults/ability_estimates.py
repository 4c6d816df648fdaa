"""Slopes from the ability estimates that a platform sends, against those from response vectors.

Both calibrations of a pair have the same examinees, who answer the same pretest items.
"""

from functools import partial

import numpy as np
from scipy.special import expit

from benchmarks.defaults.setup import Setup, mean_of
from calibrant.batch.calibrate import calibrate
from calibrant.batch.responses import Responses
from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import AbilityEstimate, Arrival
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.methods import MethodSettings
from calibrant.engine.settings import Settings
from calibrant.irt.grid import normal_weights
from calibrant_sim.in_process import feed
from calibrant_sim.scenario import Examinee

NEW = [f"new{k}" for k in range(8)]
POINTS = np.linspace(-7, 7, 281)
MOVED_IN = 0.3  # what a platform takes off a perfect score, to give it an MLE
CAT_BANK = np.linspace(-4, 4, 401)


class Sitting:
    """Examinees' scores on Rasch items, −1 where not given, and their scores on the new items."""

    def __init__(self, rng, thetas, b, scores):
        self.bank = [OperationalItem(id=f"op{k}", b=each) for k, each in enumerate(b)]
        self.b, self.scores = b, scores
        new_b = thetas.mean() + np.linspace(-1, 1, len(NEW))
        self.new = rng.binomial(1, expit(thetas[:, None] - new_b))

    def estimates(self, method):
        """θ and its SE, worked out here so as to owe nothing to the engine."""
        given, right = self.scores >= 0, (self.scores == 1).sum(axis=1, keepdims=True)
        p = expit(POINTS - self.b[:, None])
        expected, information = given @ p, given @ (p * (1 - p))
        if method == "eap":
            posterior = np.exp(right * POINTS + given @ np.log1p(-p)) * normal_weights(0, 1, POINTS)
            mean, square = POINTS ** np.c_[1:3] @ posterior.T / posterior.sum(axis=1)
            return mean, np.sqrt(square - mean**2)
        if method == "mle":
            right = np.clip(right, MOVED_IN, given.sum(axis=1, keepdims=True) - MOVED_IN)
        elif method == "wle":
            expected -= given @ (p * (1 - p) * (1 - 2 * p)) / information / 2
        else:
            expected, information = expected + POINTS, information + 1
        theta = np.array([np.interp(0, row, POINTS) for row in expected - right])
        pairs = zip(theta, information, strict=True)
        return theta, np.array([np.interp(at, POINTS, row) for at, row in pairs]) ** -0.5

    def sent(self, evidence):
        """The estimates by examinee, and the settings that go with them."""
        if evidence == "vectors":
            return {}, {}
        method, _, variant = evidence.partition(" ")
        theta, se = self.estimates(method)
        bare = variant == "without SE"
        estimates = {
            k: AbilityEstimate(theta=theta[k], se=None if bare else se[k], method=method)
            for k in range(0, len(theta), 2 if variant == "for half" else 1)
        }
        return estimates, {"ability_se": float(np.sqrt(np.mean(se**2)))} if bare else {}


def easy_form(rng, count):
    thetas, b = rng.normal(1.5, 1.2, count), np.linspace(-1.5, 1.5, 25)
    return Sitting(rng, thetas, b, rng.binomial(1, expit(thetas[:, None] - b)))


def adaptive(stops, rng, count):
    """15 to 100 items, each the unused one nearest the estimate so far."""
    thetas, scores = rng.normal(0.5, 1, count), np.full((count, len(CAT_BANK)), -1)
    going, estimate, taken = np.arange(count), rng.uniform(-0.5, 0.5, count), np.zeros((count, 100))
    for length in range(1, 101):
        distance = np.abs(CAT_BANK - estimate[going, None]) + 99 * (scores[going] >= 0)
        item = distance.argmin(axis=1)
        scores[going, item] = rng.binomial(1, expit(thetas[going] - CAT_BANK[item]))
        taken[going, length - 1] = CAT_BANK[item]
        right = np.clip((scores[going] == 1).sum(axis=1), MOVED_IN, length - MOVED_IN)
        for _ in range(2):
            p = expit(estimate[going, None] - taken[going, :length])
            information = (p * (1 - p)).sum(axis=1)
            estimate[going] += np.clip((right - p.sum(axis=1)) / information, -0.5, 0.5)
        if length >= 15:
            going = going[~stops(estimate[going], information**-0.5)]
    return Sitting(rng, thetas, CAT_BANK, scores)


DESIGNS = {
    "pass-fail-cat": partial(adaptive, lambda theta, se: np.abs(theta) > 1.96 * se),
    "easy-form": easy_form,
    "set-se-cat": partial(adaptive, lambda theta, se: se < 0.4),
}


def from_file(sitting, evidence, estimator="bayes"):
    """The new items' mean slope, and how many are flagged `misfit`."""
    estimates, options = sitting.sent(evidence)
    scores = np.hstack([sitting.scores, sitting.new])
    scores[list(estimates), : len(sitting.b)] = -1
    ids = [f"e{k}" for k in range(len(scores))], [item.id for item in sitting.bank] + NEW
    entries = *np.array(np.nonzero(scores >= 0), np.int32), scores[scores >= 0].astype(np.int8)
    settings = MethodSettings(scale=1, model="2pl", **options)
    responses = Responses(*ids, *entries, abilities=estimates)
    return _found(calibrate(sitting.bank, responses, settings, estimator).items)


def live(sitting, evidence):
    estimates, options = sitting.sent(evidence)
    sizes = {"target_responses": len(sitting.new), "items_per_examinee": len(NEW)}
    settings = Settings(scale=1, model="2pl", seed=0, update_every=100, **sizes, **options)
    calibration = Calibration.create(settings, sitting.bank, [PretestItem(id=i) for i in NEW])

    def examinee(k):
        own = sitting.scores[k]
        vector = [{"item_id": f"op{j}", "score": int(own[j])} for j in np.flatnonzero(own >= 0)]
        sent = {"ability": estimates[k]} if k in estimates else {"responses": vector}
        answers = dict(zip(NEW, sitting.new[k].tolist(), strict=True))
        return Examinee(str(k), Arrival(prefetch=True, **sent), answers)

    feed(calibration, map(examinee, range(len(sitting.new))))
    return _found(calibration.items.values())


def _found(items):
    misfits = sum(finding.flag == "misfit" for item in items for finding in item.findings)
    return np.mean([item.estimate.a for item in items]), misfits


RUNS = [
    (live, "mle"),
    *((from_file, each) for each in ("mle", "wle", "eap", "map", "mle for half")),
    (from_file, "wle without SE"),
]


def replicate(design, seed, replication):
    sitting = DESIGNS[design](np.random.default_rng((seed, replication)), 2000)
    vectors = {run: run(sitting, "vectors") for run in (live, from_file)}
    return [(*run(sitting, evidence), *vectors[run]) for run, evidence in RUNS]


def summarise(runs):
    found = np.transpose(runs, (1, 2, 0))
    for (run, evidence), (slopes, misfits, theirs, their_misfits) in zip(RUNS, found, strict=True):
        name = f"{'Live' if run is live else 'fit'}, {evidence}"
        # Without an SE nothing shows how precision varies, so that run is only reported.
        slack = np.inf if "without SE" in evidence else 0
        ratios = slopes / theirs
        yield mean_of(f"{name}: slopes over the vectors'", ratios, 0.96 - slack, 1.04 + slack)
        more = (misfits - their_misfits) / len(NEW)
        yield mean_of(f"{name}: share flagged misfit, less the vectors'", more, high=0.02 + slack)


SETUPS = {name: Setup(partial(replicate, name), summarise, 30) for name in DESIGNS}
