"""Simulated and real data sets, and `fit`'s own path from responses to estimates."""

import csv
from functools import cache

import numpy as np
from scipy.special import expit

from calibrant.batch.calibrate import calibrate
from calibrant.batch.responses import Responses
from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.methods import MethodSettings
from calibrant.formats.items import read_bank
from calibrant.formats.responses import read_responses


def simulate(seed, examinees, operational, pretest, rasch=False, mean=0.0, sd=1.0, c=0.0):
    """The bank, a complete matrix of scores, and the pretest items' true a and b."""
    rng = np.random.default_rng(seed)
    size = operational + pretest
    a = np.ones(size) if rasch else rng.lognormal(0.2, 0.2, size)
    b = rng.normal(mean / 2, 0.8, size)
    right = c + (1 - c) * expit(a * (rng.normal(mean, sd, (examinees, 1)) - b))
    bank = [OperationalItem(id=f"op{k}", a=a[k], b=b[k], c=c) for k in range(operational)]
    return bank, rng.binomial(1, right), a[operational:], b[operational:]


def responses_of(bank, matrix, **fields):
    """The columns after the bank's are pretest items, and −1 is no response."""
    items = [item.id for item in bank] + [f"new{k}" for k in range(matrix.shape[1] - len(bank))]
    examinee, item = np.nonzero(matrix >= 0)
    entries = examinee.astype(np.int32), item.astype(np.int32), matrix[matrix >= 0].astype(np.int8)
    return Responses([f"e{k}" for k in range(len(matrix))], items, *entries, **fields)


def fit(bank, matrix, estimator, groups=None, **settings):
    settings = {"scale": 1, "model": "1pl" if estimator == "cml" else "2pl", **settings}
    responses = responses_of(bank, matrix, groups=groups or {})
    return calibrate(bank, responses, MethodSettings(**settings), estimator).items


def values(items, name):
    return np.array([getattr(item.estimate, name) for item in items])


def flags(item):
    return [finding.flag for finding in item.findings]


@cache
def _real_responses(folder):
    with (folder / "responses.csv.gz").open("rb") as file:
        return read_responses(file, "responses.csv.gz")


def fit_real(shared, name, estimator, method, **settings):
    """Pairs of our result and the reference's row, by item id."""
    folder = shared / "real" / name
    bank = read_bank((folder / "2pl" / "operational.csv").read_bytes(), "bank.csv", 1)
    settings = MethodSettings(**{"scale": 1, "model": "2pl"} | settings)
    ours = calibrate(bank, _real_responses(folder), settings, estimator).items
    rows = csv.DictReader((folder / "2pl" / "expected.csv").read_text().splitlines())
    expected = {
        row["item_id"]: {key: float(row[key] or "nan") for key in ("n", "a", "b", "se_a", "se_b")}
        for row in rows
        if row["method"] == method
    }
    return {item.id: (item, expected[item.id]) for item in ours if item.id in expected}
