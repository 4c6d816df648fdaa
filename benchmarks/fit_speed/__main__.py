"""`calibrant fit` beside its peers, from file to answer. It needs Linux and the benchmark extra.

    python -m benchmarks.fit_speed [CASE ...] [--runs 5] [--mem] [--r]

Every run is a new process on one thread, so start-up, reading and writing count. Times are the
median CPU time of interleaved runs. `--mem` adds the estimator that the peers use, and `--r` adds
R's mirt, for which Rscript must be on the path. The real data come from ../shared/data.
"""

import argparse
import csv
import io
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

HERE = Path(__file__).parent
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
LARGE = {"5-million": 125_000, "10-million": 250_000}  # examinees
REAL = {
    "enem-math": ("enem2009_math/2pl/operational.csv", "2pl"),
    "enem-humanities": ("enem2009_humanities/2pl/operational.csv", "2pl"),
    "enem-math-3pl": ("enem2009_math/3pl_official/operational.csv", "3pl"),
    "enem-humanities-3pl": ("enem2009_humanities/3pl_official/operational.csv", "3pl"),
    "matura-gpcm": ("czmatura2019_math/gpcm/bank.csv", "gpcm"),
}


class Case(NamedTuple):
    bank: Path
    responses: Path
    model: str  # the bank's, which Calibrant finds for itself and the peers are told
    items: Path | None = None


class Run(NamedTuple):
    seconds: float
    megabytes: float
    slopes: dict[str, float]


def case_named(name, data, scratch):
    if name in LARGE:
        # In another process, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_large, scratch, LARGE[name]).result()
        return Case(scratch / "bank.csv", scratch / "responses.csv", "2pl")
    bank, model = REAL[name]
    folder = (data / "real" / bank).parents[1]
    items = folder / "items.csv" if model == "gpcm" else None
    return Case(data / "real" / bank, folder / "responses.csv.gz", model, items)


def write_large(folder, examinees):
    from benchmarks.fit_speed.large import write_files

    write_files(folder, examinees)


def commands(case, with_mem, with_r):
    ours = [sys.executable, "-m", "calibrant", "fit", "--scale", "1", "--bank", case.bank]
    ours += ["--responses", case.responses, *(["--items", case.items] if case.items else [])]
    found = {
        "calibrant": ours,
        "PyPI mirt": [sys.executable, HERE / "peer.py", *filter(None, case)],
    }
    if with_mem:
        found["calibrant, mem"] = [*ours, "--estimator", "mem"]
    if with_r:
        found["R mirt"] = ["Rscript", HERE / "peer.R", *case[:3]]
    return found


def run(command, environment):
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, env=environment, text=True
        )
        rows = csv.DictReader(io.StringIO(process.stdout.read()))
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(errors.read())
    slopes = {row["item_id"]: float(row["a"]) for row in rows if row["a"]}
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, slopes)


def compare(name, sides, count, environment):
    runs = {side: [] for side in sides}
    for _ in range(count):
        for side, command in sides.items():
            runs[side].append(run(command, environment))
    seconds = {side: median(each.seconds for each in own) for side, own in runs.items()}
    theirs = runs["PyPI mirt"][0].slopes
    for side, own in runs.items():
        gap = median(abs(a - theirs[item]) for item, a in own[0].slopes.items())
        speed = seconds["PyPI mirt"] / seconds[side]
        print(
            f"{name:20} {side:15} {seconds[side]:7.2f} s {speed:6.1f}×"
            f" {max(each.megabytes for each in own):6.0f} MB   median gap in a: {gap:.3f}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("cases", nargs="*", default=[*REAL, "5-million"])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--mem", action="store_true")
    parser.add_argument("--r", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # Installed packages come compiled, and a checkout may not. The first runs compile both.
        compiled = {"PYTHONPYCACHEPREFIX": scratch, "PYTHONDONTWRITEBYTECODE": ""}
        environment = os.environ | ONE_THREAD | compiled
        write_large(Path(scratch), 1_000)
        small = Case(Path(scratch, "bank.csv"), Path(scratch, "responses.csv"), "2pl")
        for command in commands(small, given.mem, False).values():
            run(command, environment)
        for name in given.cases:
            case = case_named(name, given.data, Path(scratch))
            sides = commands(case, given.mem, given.r and name in REAL)
            compare(name, sides, given.runs, environment)
