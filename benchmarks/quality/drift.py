"""False alarms and power of `drift`, looking after every block of examinees.

python -m benchmarks.quality.drift
"""

from collections import defaultdict
from dataclasses import replace
from math import inf

import numpy as np
import typer

from benchmarks.quality.world import BLOCK, adaptive_test, miscalibrated, rate, vectors
from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.settings import Settings
from calibrant_sim.items import draw_items

SHIFTED = 12  # of 250 items, half made easier and half harder


def replicate(rng, examinees, bank_responses, give_se, gap, late):
    """For each item: its shift, its responses since, and those at which it was first flagged."""
    truth = draw_items(rng, 250, "2pl", "op")
    bank, items = truth, truth.as_operational()
    if bank_responses:
        bank, se_a, se_b = miscalibrated(truth, bank_responses, rng)
        items = bank.as_operational()
        if give_se:
            errors = ({"se_a": a, "se_b": b} for a, b in zip(se_a, se_b, strict=True))
            items = [item.model_copy(update=se) for item, se in zip(items, errors, strict=True)]
    shift = np.resize([0.5, -0.5], len(truth)) * (np.arange(len(truth)) < SHIFTED)
    calibration = Calibration.create(Settings(scale=1, seed=0), items, [])
    first, looked_at = {}, calibration.drift
    for tested, size in ((truth, late), (replace(truth, b=truth.b + shift), examinees)):
        cat = adaptive_test(tested, bank)
        before = calibration.drift.responses(calibration.bank)
        for _ in range(size // BLOCK):
            thetas = rng.normal(size=BLOCK) + gap * rng.choice([-0.5, 0.5], BLOCK)
            for vector in vectors(cat, thetas, rng):
                arrival = Arrival.model_construct(responses=vector)
                calibration.forget(calibration.arrive("e", arrival, now=0.0))
                if calibration.drift is not looked_at:
                    looked_at = calibration.drift
                    responses = looked_at.responses(calibration.bank)
                    for id_ in looked_at.findings(calibration.bank):
                        first.setdefault(id_, (tested is truth, responses[id_] - before[id_]))
            calibration.journal.clear()
    for id_, moved in zip(truth.ids, shift, strict=True):
        early, at = first.get(id_, (False, inf))
        if not (early and moved):
            yield moved, responses[id_] - before[id_], at


def main(
    replications: int = 30,
    seed: int = 6003,
    examinees: int = 12_000,
    bank_responses: int = 500,
    give_se: bool = False,
    gap: float = 1.0,
    late: int = typer.Option(0, help="Examinees tested before the items shift."),
):
    seen = defaultdict(list)
    for replication in range(replications):
        rng = np.random.default_rng([seed, replication])
        for moved, *row in replicate(rng, examinees, bank_responses, give_se, gap, late):
            seen[bool(moved)].append(row)
    for least in (500, 5000):
        flagged = (at < inf for responses, at in seen[False] if responses >= least)
        print(f"sound items with {least:,} responses or more, ever flagged: {rate(flagged)}")
    for within in (500, 1000, 2000):
        flagged = (at <= within for responses, at in seen[True] if responses >= within)
        print(f"shifted by 0.5, flagged within {within:,} responses: {rate(flagged)}")


if __name__ == "__main__":
    typer.run(main)
