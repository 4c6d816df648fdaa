"""Suggested keys in a live pool of 25 four-option items, under the 2PL and the 3PL in turn.

A hard item with a lure has b from 1 to 3, and one distractor that draws about 70% of the wrong
answers, and more of the able's. A suggestion pauses its item, so it is the first that counts.
"""

from dataclasses import replace

import numpy as np

from benchmarks.defaults.setup import Setup, mean_of
from calibrant.engine.settings import Settings
from calibrant_sim.in_process import calibrate
from calibrant_sim.multiple_choice import MultipleChoice
from calibrant_sim.scenario import Scenario

N, SOON = 500, 150
KINDS = np.repeat(["wrong key", "two right", "lure", "ordinary"], [6, 2, 6, 11])


def replicate(seed, replication):
    """For each item: whether a key was suggested, whether rightly, and after how many responses."""
    rng = np.random.default_rng([seed, replication])
    own = int(rng.integers(2**32))
    scenario = Scenario.generated(("2pl", "3pl")[replication % 2], own)
    wrong, two, lured = (
        np.flatnonzero(kind == KINDS) for kind in ("wrong key", "two right", "lure")
    )
    scenario.pretest.b[lured] = rng.uniform(1, 3, len(lured))
    choice = MultipleChoice.drawn(rng, len(KINDS))
    choice = choice.with_lures(lured).with_two_right(two).with_wrong_keys(wrong)
    settings = Settings(scale=1, seed=own, target_responses=N)
    calibration = calibrate(settings, replace(scenario, multiple_choice=choice))
    rows = []
    for at, item in enumerate(calibration.items.values()):
        key = [option for finding in item.findings for option in finding.key]
        rows.append([bool(key), key == choice.right_options(at), item.responses])
    return rows


def summarise(runs):
    suggested, right, responses = np.array(runs).transpose(2, 0, 1)

    def share(what, values, *kinds, **limits):
        return mean_of(what, values[:, np.isin(KINDS, kinds)].mean(axis=1), **limits)

    soon = right * (responses <= SOON)
    yield share(f"Wrong key: right one named by {SOON}", soon, "wrong key", low=0.9)
    yield share(f"    by {N}", right, "wrong key")
    yield share("    another named", suggested - right, "wrong key")
    yield share("    responses spent", responses, "wrong key")
    yield share(f"Two right: both named by {N}", right, "two right")
    yield share("    something else named", suggested - right, "two right")
    yield share("Sound items with a suggestion", suggested, "lure", "ordinary", high=0.01)
    yield share("    of the hard ones with a lure", suggested, "lure")


SETUPS = {"suggested-key": Setup(replicate, summarise, 100)}
