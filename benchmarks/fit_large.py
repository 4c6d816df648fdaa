"""Time and peak memory of the `calibrant fit` command on a long file of 10 million responses.

    python benchmarks/fit_large.py [ESTIMATOR ...]

250,000 examinees each answer 35 of 250 operational items and 5 of 100 pretest items, all 2PL.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.special import expit

EXAMINEES, BLOCK = 250_000, 5_000
BANK, PRETEST = 250, 100


def write_files(folder):
    rng = np.random.default_rng(1)
    a, b = rng.lognormal(0, 0.25, BANK + PRETEST), rng.normal(0, 1, BANK + PRETEST)
    rows = "".join(f"item{k},{a[k]},{b[k]}\n" for k in range(BANK))
    (folder / "bank.csv").write_text("item_id,a,b\n" + rows)
    endings = np.array([[f",item{k},0\n", f",item{k},1\n"] for k in range(len(a))], dtype=object)
    with (folder / "responses.csv").open("w") as file:
        file.write("examinee_id,item_id,score\n")
        for first in range(0, EXAMINEES, BLOCK):
            operational = rng.random((BLOCK, BANK)).argsort()[:, :35]
            items = np.hstack([operational, BANK + rng.random((BLOCK, PRETEST)).argsort()[:, :5]])
            chances = expit(a[items] * (rng.normal(size=(BLOCK, 1)) - b[items]))
            for k, own in enumerate(endings[items, rng.binomial(1, chances)].tolist(), first):
                file.write(f"e{k}".join(["", *own]))
    return {f"item{k}": (a[k], b[k]) for k in range(BANK, len(a))}


def main(estimators):
    with tempfile.TemporaryDirectory() as name:
        truth = write_files(Path(name))
        for estimator in estimators:
            command = "fit --bank bank.csv --responses responses.csv --scale 1 --out out.csv"
            start = time.perf_counter()
            process = subprocess.Popen(
                [sys.executable, "-m", "calibrant", *command.split(), "--estimator", estimator],
                cwd=name,
            )
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{estimator} failed")
            rows = csv.DictReader(Path(name, "out.csv").read_text().splitlines())
            errors = [
                np.subtract((float(r["a"]), float(r["b"])), truth[r["item_id"]]) for r in rows
            ]
            rmse_a, rmse_b = np.sqrt(np.mean(np.square(errors), axis=0))
            print(
                f"{estimator}: {time.perf_counter() - start:.1f} s, "
                f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB; "
                f"RMSE of a {rmse_a:.3f}, of b {rmse_b:.3f}"
            )


if __name__ == "__main__":
    main(sys.argv[1:] or ["bayes", "mem"])
