"""The flags raised when real exams are replayed through the engine, in several orders.

python -m benchmarks.quality.real ../shared/data/real
"""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import typer

from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.settings import Settings
from calibrant.formats.items import read_bank
from calibrant.formats.responses import read_responses
from calibrant_sim.in_process import feed
from calibrant_sim.scenario import Examinee


def read(folder, variant="2pl"):
    bank = read_bank((folder / variant / "operational.csv").read_bytes(), "bank", 1.0)
    with (folder / "responses.csv.gz").open("rb") as file:
        return bank, read_responses(file, "responses")


def replay(bank, responses, seed, **settings):
    """Each examinee may be given only the pretest items that they really answered."""
    pretest = responses.pretest_items(bank)
    calibration = Calibration.create(Settings(scale=1, seed=seed, **settings), bank, pretest)
    for examinee in np.random.default_rng(seed).permutation(len(responses.examinees)):
        if not calibration.statuses["active"]:
            break
        scores = responses.of(examinee)
        arrival = Arrival(
            responses=[{"item_id": i.id, "score": scores[i.id]} for i in bank if i.id in scores],
            exclude=[item.id for item in pretest if item.id not in scores],
            prefetch=True,
        )
        feed(calibration, [Examinee(str(examinee), arrival, scores)])
    return calibration


def report(title, calibrations):
    flags, statuses = defaultdict(Counter), Counter()
    finite, drifting = True, []
    for calibration in calibrations:
        drifting.append(len(calibration.drift.findings(calibration.bank)))
        for item in calibration.items.values():
            flags[item.id].update(item.flags + ["any"] * bool(item.flags))
            statuses[str(item.status)] += 1
            finite &= bool(np.isfinite([item.estimate.a, item.estimate.b]).all())
    print(f"{title}: all finite {finite}; {dict(statuses)}; drifting at the end {drifting}")
    for id_, counts in flags.items():
        if counts:
            print(f"  {id_}: {dict(counts)}")


def main(folder: Path, orders: int = 10, seed: int = 6004):
    seeds = range(seed, seed + orders)
    enem, credential = read(folder / "enem2009_math"), read(folder / "credential_form1")
    report("enem2009_math, N = 1,000", (replay(*enem, s, target_responses=1000) for s in seeds))
    for target in (500, 1000):
        report(
            f"credential_form1, N = {target:,}",
            (replay(*credential, s, target_responses=target, items_per_examinee=30) for s in seeds),
        )


if __name__ == "__main__":
    typer.run(main)
