"""Time the whole `calibrant-sim study` command per simulated examinee, beside catsim's test alone.

python -m benchmarks.study_speed [REPLICATIONS]

It needs the `benchmark` extra.
"""

import csv
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

from benchmarks import cat_peers as peers


def study(replications):
    """CPU seconds, start-up and report included, and the examinees of all 108 conditions."""
    with TemporaryDirectory() as folder:
        options = [f"--out={folder}", f"--replications={replications}", "--jobs=1"]
        before = os.times()
        subprocess.run([sys.executable, "-m", "calibrant_sim", "study", *options], check=True)
        after = os.times()
        rows = csv.DictReader(Path(folder, "results.csv").read_text().splitlines())
    examinees = replications * sum(float(row["examinees"]) for row in rows)
    return sum(after[2:4]) - sum(before[2:4]), examinees


if __name__ == "__main__":
    with threadpool_limits(1):
        catsim, _ = peers.measure(peers.catsim, 300)
    seconds, examinees = study(int(sys.argv[1]) if sys.argv[1:] else 2)
    ours = seconds / examinees
    print(f"catsim: {catsim * 1e3:.1f} ms per examinee")
    print(f"study: {ours * 1e3:.4f} ms per examinee ({examinees:,.0f} in {seconds:.0f} s)")
    print(f"The study is {catsim / ours:.0f}× as fast as catsim.")
