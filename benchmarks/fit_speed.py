"""`calibrant fit` against PyPI mirt's fixed_item_calibration, with standard errors.

    python benchmarks/fit_speed.py [FOLDER]

FOLDER holds operational.csv and responses.csv.gz. Times are the median CPU time of interleaved
runs on one thread, imports apart. Both sides start from responses in memory; Calibrant's time
includes its quality flags.
"""

import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from mirt import TwoParameterLogistic, fixed_item_calibration
from threadpoolctl import threadpool_limits

from calibrant.batch.calibrate import calibrate
from calibrant.engine.methods import MethodSettings
from calibrant.formats.items import read_bank
from calibrant.formats.responses import read_responses

RUNS = 15


def main(folder):
    def read():
        bank = read_bank((folder / "operational.csv").read_bytes(), "bank", 1.0)
        with (folder / "responses.csv.gz").open("rb") as file:
            return bank, read_responses(file, "responses")

    bank, responses = read()
    matrix = responses.matrix().astype(int)
    anchors = [responses.items.index(item.id) for item in bank]
    known = {
        "discrimination": np.array([item.a for item in bank]),
        "difficulty": np.array([item.b for item in bank]),
    }

    def peer():
        model = TwoParameterLogistic(len(responses.items))
        return fixed_item_calibration(matrix, model, anchors, known, compute_standard_errors=True)

    ours = partial(calibrate, bank, responses, MethodSettings(scale=1))
    jobs = {
        "mirt": peer,
        "mem": partial(ours, "mem"),
        "bayes": partial(ours, "bayes"),
        "reading the files": read,
    }
    times = {name: [] for name in jobs}
    for job in jobs.values():
        job()
    with threadpool_limits(1):
        for _ in range(RUNS):
            for name, job in jobs.items():
                start = time.process_time()
                job()
                times[name].append(time.process_time() - start)
    for name, taken in times.items():
        ratio = median(times["mirt"]) / median(taken)
        against = f"{ratio:5.1f} × as fast as mirt" if name in ("mem", "bayes") else ""
        print(f"{name:18} {median(taken) * 1000:7.1f} ms  {against}")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data/simulated"))
