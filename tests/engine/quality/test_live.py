"""The checks through the engine, on simulated and real examinees."""

from itertools import islice

import numpy as np
import pytest

from benchmarks.quality.real import read, replay
from calibrant.engine.calibration import Calibration
from calibrant.engine.settings import Settings
from calibrant_sim.in_process import feed
from calibrant_sim.scenario import Scenario


@pytest.mark.parametrize(
    "methods",
    [{}, {"model": "1pl"}, {"model": "3pl"}, {"estimator": "mml"}, {"estimator": "oem"}],
    ids=str,
)
@pytest.mark.parametrize("evidence", ["responses", "wle"])
def test_reversed_items_alone_are_paused_early(methods, evidence):
    drawn = Scenario.generated("2pl", 3)
    drawn.pretest.a[:3], drawn.pretest.b[:3] = -1.2, (-1, 0, 1)
    scenario = Scenario(drawn.bank, drawn.pretest, 3, evidence=evidence)
    calibration = Calibration.create(
        Settings(scale=1, seed=1, **methods),
        drawn.bank.as_operational(),
        drawn.pretest.as_pretest(),
    )
    feed(calibration, islice(scenario.stream(), 500))
    paused = [item for item in calibration.items.values() if item.status == "paused"]
    assert [item.id for item in paused] == drawn.pretest.ids[:3]
    assert max(item.responses for item in paused) <= 100


@pytest.mark.long
def test_the_slope_that_enem_dropped_is_flagged(shared):
    items = replay(*read(shared / "real" / "enem2009_math"), 1, target_responses=1000).items
    assert {"flat_slope", "miskeyed"} & set(items["MT60261"].flags)
    assert set(items["MT58608"].flags) <= {"misfit"}  # it has guessing, which the 2PL lacks


@pytest.mark.long
def test_pilot_items_far_too_easy_are_flagged(shared):
    data = read(shared / "real" / "credential_form1")
    items = replay(*data, 1, items_per_examinee=30).items
    assert "too_easy" in items["C196"].flags
    assert "too_easy" in items["C199"].flags
    assert np.isfinite([(item.estimate.a, item.estimate.b) for item in items.values()]).all()
    unfinished = [id_ for id_, item in items.items() if item.status == "active"]
    assert unfinished == [f"C{number}" for number in range(181, 191)]
