"""False alarms and power of `misfit` and `dif`, counting every look up to N.

python -m benchmarks.quality.fairness_and_fit
"""

from collections import defaultdict

import numpy as np
import typer

from benchmarks.quality.world import adaptive_test, examinees, flags_ever, miscalibrated, rate
from calibrant_sim.items import draw_items

KINDS = np.repeat(["shifted", "guessed", "sound"], [6, 4, 15])


def main(
    replications: int = 60,
    seed: int = 6002,
    gap: float = 1.0,
    responses: int = 1000,
    bank_responses: int = 500,
    length: int = 35,
    selector: str = "min-variance",
):
    seen = defaultdict(list)
    for replication in range(replications):
        rng = np.random.default_rng([seed, replication])
        truth, new = draw_items(rng, 250, "2pl", "op"), draw_items(rng, len(KINDS), "2pl", "new")
        bank = miscalibrated(truth, bank_responses, rng)[0] if bank_responses else truth
        new.c[KINDS == "guessed"] = 0.25
        shift = np.where(KINDS == "shifted", 0.5, 0.0) * (-1) ** np.arange(len(KINDS))
        line = examinees(adaptive_test(truth, bank, length), new, rng, gap=gap, shift=shift)
        found = flags_ever(
            bank, new, line, seed=replication, target_responses=responses, selector=selector
        )
        for kind, flags in zip(KINDS, found, strict=True):
            seen[kind].append(flags)

    for flag in ("misfit", "dif"):
        for kind, found in seen.items():
            print(f"{flag} on {kind} items: {rate(flag in flags for flags in found)}")


if __name__ == "__main__":
    typer.run(main)
