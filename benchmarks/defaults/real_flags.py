"""Flags on real exams, which are read from ../shared/data/real."""

from functools import cache
from pathlib import Path

from benchmarks.defaults.setup import Setup, mean_of
from benchmarks.quality.real import read, replay

REAL = Path("../shared/data/real")
DROPPED_BY_INEP = {"MT60236", "MT60261"}


@cache
def exam(name, variant):
    return read(REAL / name, variant)


def pauses(seed, replication):
    order = 1000 * seed + replication
    items = replay(*exam("enem2009_math", "3pl_official"), order, target_responses=1000).items
    return [item.status == "paused" for item in items.values() if item.id not in DROPPED_BY_INEP]


def paused(runs):
    shares = [sum(run) / len(run) for run in runs]
    yield mean_of("Runs of a sound item that end in a pause", shares, high=1 / 200)


SETUPS = {"enem-pauses": Setup(pauses, paused, 60)}
