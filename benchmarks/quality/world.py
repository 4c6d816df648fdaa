"""What the item-quality simulations share: an imperfect bank, groups, and a watch on flags."""

from collections import defaultdict
from dataclasses import replace
from itertools import count

import numpy as np
from scipy.special import expit
from scipy.stats import binomtest

from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.settings import Settings
from calibrant.irt.models import MODELS
from calibrant_sim.cat.administer import Cat
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.in_process import feed
from calibrant_sim.scenario import Examinee

BLOCK = 256


def miscalibrated(bank, responses, rng):
    """The bank as a calibration on that many N(0, 1) examinees would give it, and its SEs."""
    points, weights = np.polynomial.hermite_e.hermegauss(31)
    known = expit(bank.a[:, None] * (points - bank.b[:, None]))
    gradient = np.stack(np.broadcast_arrays(points, 1.0))
    weights = responses * weights / weights.sum() * known * (1 - known)
    covariance = np.linalg.inv(np.einsum("kq,iq,jq->kij", weights, gradient, gradient))
    error = np.linalg.cholesky(covariance) @ rng.standard_normal((len(bank), 2, 1))
    a = bank.a + error[:, 0, 0]
    b = (bank.a * bank.b - error[:, 1, 0]) / a
    to_b = np.stack([b / a, 1 / a], axis=1)
    se_b = np.sqrt(np.einsum("ki,kij,kj->k", to_b, covariance, to_b))
    return replace(bank, a=a, b=b), np.sqrt(covariance[:, 0, 0]), se_b


def adaptive_test(truth, believed, length=35):
    """A test that chooses and scores by the believed parameters, and is answered by the true."""
    cat = Cat(believed, 1.0, CatDesign(length=length))
    cat.curves = truth.curves(1.0)
    return cat


def vectors(cat, thetas, rng):
    """Each examinee's operational responses, as a platform sends them."""
    sittings = cat.administer(thetas, rng)
    coded = [{"item_id": id_, "score": score} for id_ in cat.bank.ids for score in (0, 1)]
    codes = cat.curves.first_code[sittings.items] + sittings.scores
    return [[coded[code] for code in row] for row in codes.tolist()]


def examinees(cat, pretest, rng, *, gap=None, shift=0.0, credited=1.0):
    """An endless line from N(0, 1) or, given a `gap` in mean ability, from two equal groups.

    `shift` is added to b for the weaker group. `credited` is the share of the curve that scores.
    """
    numbers = count()
    while True:
        focal = rng.random(BLOCK) < 0.5
        thetas = rng.normal(size=BLOCK) + (gap or 0.0) * (0.5 - focal)
        logits = pretest.a * (thetas[:, None] - pretest.b - focal[:, None] * shift)
        chance = credited * MODELS["3pl"].probabilities(logits[None], pretest.c)[1]
        answers = (rng.random(chance.shape) < chance).astype(int).tolist()
        for vector, row, is_focal in zip(vectors(cat, thetas, rng), answers, focal, strict=True):
            group = None if gap is None else "focal" if is_focal else "reference"
            arrival = Arrival.model_construct(responses=vector, prefetch=True, group=group)
            yield Examinee(f"e{next(numbers)}", arrival, dict(zip(pretest.ids, row, strict=True)))


def flags_ever(bank, pretest, line, **settings):
    """Run a calibration to its end. For each item, the responses at which each flag first rose."""
    calibration = Calibration.create(
        Settings(scale=1, **settings), bank.as_operational(), pretest.as_pretest()
    )
    first = defaultdict(dict)

    def watched():
        for examinee in line:
            yield examinee
            for item in calibration.items.values():
                for finding in item.findings:
                    first[item.id].setdefault(finding.flag, item.responses)

    feed(calibration, watched())
    return [first[id_] for id_ in pretest.ids]


def rate(hits):
    """A share, with its count and 95% interval."""
    hits = list(map(bool, hits))
    if not hits:
        return "no such items"
    low, high = binomtest(sum(hits), len(hits)).proportion_ci()
    return f"{np.mean(hits):.2%} ({sum(hits):,} of {len(hits):,}; {low:.2%} to {high:.2%})"
