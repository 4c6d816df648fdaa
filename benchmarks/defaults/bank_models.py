"""Rasch banks with `model` left out. The 3PL bank's row is in `models`."""

from dataclasses import replace

import numpy as np

from benchmarks.defaults.setup import Figure, Setup, recovery
from calibrant.engine.items import lifecycle
from calibrant.engine.settings import Settings
from calibrant_sim.in_process import calibrate, estimates_of
from calibrant_sim.recovery import errors
from calibrant_sim.scenario import Scenario

NORMAL_METRIC = 1.702


def rasch_bank(seed, replication):
    """One bank and one line of examinees, written with D = 1 and again with D = 1.702."""
    plain = Scenario.generated("1pl", (seed, replication))
    bank, new = (replace(each, a=each.a / NORMAL_METRIC) for each in (plain.bank, plain.pretest))
    restated = replace(plain, bank=bank, pretest=new, scale=NORMAL_METRIC)
    slopes, estimates = [], []
    for scenario in (plain, restated):
        settings = Settings(
            scale=scenario.scale, seed=replication, target_responses=333, pause_miskeyed=False
        )
        calibration = calibrate(settings, scenario)
        lifecycle.approve(calibration, new.ids, force=True)
        slopes += [row.a * scenario.scale for row in calibration.bank.items]
        estimates.append(estimates_of(calibration))
    gaps = [estimates[0][id_].b - estimates[1][id_].b for id_ in new.ids]
    return np.subtract(slopes, 1), gaps, errors(new, estimates[1])["b"]


def summarise(runs):
    slopes, gaps, of_b = zip(*runs, strict=True)
    yield Figure("Largest |D·a − 1| in the bank after approval", np.abs(slopes).max(), high=1e-9)
    yield Figure("Largest gap in b between the two ways", np.abs(gaps).max(), high=0.001)
    yield from recovery("b", of_b, bias=0.02, coverage=(0.93, 0.97))


SETUPS = {"rasch-bank": Setup(rasch_bank, summarise, 30)}
