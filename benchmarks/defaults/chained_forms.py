"""`mem` on three Rasch forms in a chain, each for an abler cohort, of which the bank is on one."""

import numpy as np
from scipy.special import expit

from benchmarks.defaults.setup import Setup, mean_of
from calibrant.batch.calibrate import calibrate
from calibrant.batch.responses import Responses
from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.methods import MethodSettings

B = np.tile([-0.9, -0.3, 0.3, 0.9], 5)
BANK = [OperationalItem(id=f"c{k}", b=B[k]) for k in range(8)]
FORMS = [range(12), range(8, 16), range(12, 20)]
MEANS = np.array([0.0, 0.6, 1.2])
LAST = slice(8, None)  # of the pretest items: those on the last form only
# Each examinee's `group`, from their cohort and their number.
GROUPINGS = {
    "by cohort": lambda cohort, _: str(cohort),
    "by class of 10": lambda cohort, k: f"{cohort}-{k // 30}",
    "by school of 60": lambda cohort, k: f"{cohort}-{k // 180}",
    "left out": lambda *_: None,
}


def draw(rng, takers):
    """Each examinee's cohort and scores, with −1 for an item that is not on their form."""
    cohorts = np.arange(3 * takers) % 3
    scores = rng.binomial(1, expit(rng.normal(MEANS[cohorts])[:, None] - B))
    on_form = np.array([np.isin(np.arange(len(B)), form) for form in FORMS])
    return cohorts, np.where(on_form[cohorts], scores, -1)


def fit(cohorts, scores, estimator, grouping):
    examinee, item = np.array(np.nonzero(scores >= 0), np.int32)
    groups = {k: name for k, c in enumerate(cohorts) if (name := GROUPINGS[grouping](c, k))}
    ids = [f"e{k}" for k in range(len(scores))], [f"c{k}" for k in range(len(B))]
    responses = Responses(*ids, examinee, item, scores[scores >= 0].astype(np.int8), groups)
    return calibrate(BANK, responses, MethodSettings(scale=1, model="1pl"), estimator)


def b_and_se(result):
    return np.array([(item.estimate.b, item.estimate.se_b) for item in result.items]).T


def replicate(seed, replication):
    data = draw(np.random.default_rng((seed, replication)), 1000)
    runs = {grouping: b_and_se(fit(*data, "mem", grouping)) for grouping in GROUPINGS}
    return b_and_se(fit(*data, "cml", "by cohort")), runs


def summarise(runs):
    truth = B[len(BANK) :]
    for grouping in GROUPINGS:
        b, se = np.transpose([own[grouping] for _, own in runs], (1, 0, 2))
        cml, cml_se = np.transpose([cml for cml, _ in runs], (1, 0, 2))
        name = f"group {grouping}"
        yield mean_of(f"Last form's b less cml's, {name}", (b - cml)[:, LAST].mean(1), -0.05, 0.05)
        yield mean_of(f"Largest gap in cml's SEs, {name}", (abs(b - cml) / cml_se).max(1), high=1)
        yield mean_of(f"Coverage of b, {name}", (abs(b - truth) < 1.96 * se).mean(1), low=0.9)


SETUPS = {"chained-forms": Setup(replicate, summarise, 40)}
