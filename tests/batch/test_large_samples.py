"""The shortcuts for items with many responses must not move their estimates."""

import numpy as np
import pytest
from scipy.special import expit

from calibrant.batch import item_responses
from calibrant.batch.calibrate import calibrate
from calibrant.batch.responses import Responses
from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.methods import MethodSettings


@pytest.mark.parametrize(
    ("estimator", "model"), [("bayes", "2pl"), ("bayes", "3pl"), ("mml", "2pl")]
)
def test_they_give_what_exact_posteriors_give(estimator, model, monkeypatch):
    rng = np.random.default_rng(1)
    a, b = np.append(rng.lognormal(0, 0.3, 23), [3.0, 0.05]), rng.normal(size=25)
    group = rng.integers(0, 2, 6000)
    chances = 0.15 + 0.85 * expit(a * (rng.normal(group)[:, None] - b))
    given = rng.random(chances.shape) < 0.8
    given[:50, :20] = False  # nothing is known of these examinees
    examinee, item = (each.astype(np.int32) for each in np.nonzero(given))
    ids = [f"e{k}" for k in range(len(group))], [f"q{k}" for k in range(len(a))]
    scores = rng.binomial(1, chances[given]).astype(np.int8)
    responses = Responses(*ids, examinee, item, scores, dict(enumerate(map(str, group))))
    bank = [OperationalItem(id=f"q{k}", a=a[k], b=b[k], c=0.15) for k in range(20)]
    settings = MethodSettings(scale=1, model=model)

    quick = calibrate(bank, responses, settings, estimator).items
    monkeypatch.setattr(item_responses, "_MANY", 10**9)
    for one, exact in zip(
        quick, calibrate(bank, responses, settings, estimator).items, strict=True
    ):
        assert [each.flag for each in one.findings] == [each.flag for each in exact.findings]
        gaps = np.subtract(one.estimate.values, exact.estimate.values)
        errors = np.sqrt(np.diag(exact.estimate.covariance))
        assert (np.abs(gaps) <= 0.03 * errors).all()
        assert np.sqrt(np.diag(one.estimate.covariance)) == pytest.approx(errors, rel=0.03)
