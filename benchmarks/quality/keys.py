"""How soon wrong keys are caught, and how often sound items are paused or flagged.

python -m benchmarks.quality.keys
"""

from collections import defaultdict
from math import inf

import numpy as np
import typer

from benchmarks.quality.world import adaptive_test, examinees, flags_ever, rate
from calibrant_sim.items import draw_items

KINDS = np.repeat(["reversed", "distractor", "hard", "sound"], [3, 2, 6, 14])


def main(replications: int = 200, seed: int = 6001, selector: str = "min-variance"):
    seen = defaultdict(list)
    for replication in range(replications):
        rng = np.random.default_rng([seed, replication])
        bank, new = draw_items(rng, 250, "2pl", "op"), draw_items(rng, len(KINDS), "2pl", "new")
        # One of three distractors draws a third of the wrong answers.
        new.a[(KINDS == "reversed") | (KINDS == "distractor")] *= -1
        credited = np.where(KINDS == "distractor", 1 / 3, 1.0)
        hard = KINDS == "hard"
        new.a[hard], new.b[hard], new.c[hard] = 1.0, 2.5, 0.2
        line = examinees(adaptive_test(bank, bank), new, rng, credited=credited)
        found = flags_ever(bank, new, line, seed=replication, selector=selector)
        for kind, flags in zip(KINDS, found, strict=True):
            seen[kind].append(flags)

    for kind in ("reversed", "distractor"):
        for within in (50, 100, 500):
            paused = (flags.get("miskeyed", inf) <= within for flags in seen[kind])
            print(f"{kind}, paused within {within}: {rate(paused)}")
    suspect = ({"miskeyed", "flat_slope"} & flags.keys() for flags in seen["distractor"])
    print(f"distractor, miskeyed or flat_slope within 500: {rate(suspect)}")
    print(f"hard with guessing, ever paused: {rate('miskeyed' in f for f in seen['hard'])}")
    for flag in ("miskeyed", "flat_slope", "too_easy", "too_hard", "misfit"):
        print(f"sound, ever {flag}: {rate(flag in flags for flags in seen['sound'])}")


if __name__ == "__main__":
    typer.run(main)
