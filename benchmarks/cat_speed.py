"""Time the operational test beside catsim and mirt, on one core.

python -m benchmarks.cat_speed

It needs the `benchmark` extra.
"""

from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import cat_peers as peers
from calibrant_sim.cat.administer import Cat
from calibrant_sim.cat.design import CatDesign

ROUNDS = 3


def calibrant(scoring, thetas):
    cat = Cat(peers.BANK, 1.0, CatDesign(length=peers.LENGTH, scoring=scoring))
    return cat.administer(thetas, np.random.default_rng(2)).estimates[:, -1]


TESTS = {
    "catsim, ML": (peers.catsim, 200),
    "mirt, WLE": (partial(peers.mirt, "WLE"), 300),
    "mirt, EAP in Rust": (partial(peers.mirt, "EAP"), 5000),
    "calibrant, WLE": (partial(calibrant, "wle"), 5000),
    "calibrant, EAP": (partial(calibrant, "eap"), 5000),
}

if __name__ == "__main__":
    with threadpool_limits(1):
        rounds = [[peers.measure(*test) for test in TESTS.values()] for _ in range(ROUNDS)]
    medians = dict(zip(TESTS, np.median(rounds, axis=0), strict=True))
    for name, (seconds, rmse) in medians.items():
        print(f"{name:18} {seconds * 1e3:8.4f} ms per examinee, RMSE {rmse:.3f}")
    for ours, peer in (("calibrant, WLE", "mirt, WLE"), ("calibrant, EAP", "mirt, EAP in Rust")):
        print(f"{ours}: {medians[peer][0] / medians[ours][0]:.1f}× as fast as {peer}")
