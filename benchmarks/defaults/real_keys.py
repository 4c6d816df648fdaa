"""Suggested keys on ENEM 2009 science, replayed live with its options. It reads ../shared/data.

Of its 16 pretest items, the exam board dropped two, and the others are taken to be sound. In a
second run every third sound item is keyed on the option after its key.
"""

import csv
import gzip
from functools import cache

import numpy as np

from benchmarks.defaults.real_flags import REAL
from benchmarks.defaults.setup import Setup, mean_of
from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items.keys import suggested_by
from calibrant.engine.settings import Settings
from calibrant.formats.items import read_bank
from calibrant_sim.in_process import feed
from calibrant_sim.scenario import Examinee

FOLDER = REAL / "enem2009_science_options"
DROPPED = ["CN60138", "CN60141"]
OPTIONS, N, SOON = "ABCDE", 1000, 150


@cache
def exam():
    bank = read_bank((FOLDER / "3pl_official/bank.csv").read_bytes(), "bank.csv", 1.0)
    with (FOLDER / "items.csv").open() as file:
        keys = {row["item_id"]: row["key"] for row in csv.DictReader(file)}
    with gzip.open(FOLDER / "choices.csv.gz", "rt") as file:
        people = list(csv.DictReader(file))
    known = {item.id: keys.pop(item.id) for item in bank}
    scored = (
        [{"item_id": k, "score": int(row[k] == key)} for k, key in known.items()] for row in people
    )
    return bank, keys, people, [Arrival(responses=each) for each in scored]


def replay(keys, rng):
    """By item: the key suggested, and its responses."""
    bank, _, people, arrivals = exam()
    settings = Settings(scale=1, seed=int(rng.integers(2**32)), target_responses=N)
    calibration = Calibration.create(settings, bank, [PretestItem(id=each) for each in keys])

    def examinee(k):
        scores = {item: int(people[k][item] == key) for item, key in keys.items()}
        return Examinee(f"e{k}", arrivals[k], scores, options=people[k])

    feed(calibration, map(examinee, rng.permutation(len(people))))
    return {
        k: (suggested_by(item.findings), item.responses) for k, item in calibration.items.items()
    }


def replicate(seed, replication):
    rng, keys = np.random.default_rng([seed, replication]), exam()[1]
    sound = [item for item in keys if item not in DROPPED]
    spoiled = sound[replication % 3 :: 3]
    wrong = {item: OPTIONS[(OPTIONS.index(keys[item]) + 1) % len(OPTIONS)] for item in spoiled}
    as_given, miskeyed = replay(keys, rng), replay(keys | wrong, rng)
    found = [(miskeyed[item][0], keys[item], miskeyed[item][1]) for item in spoiled]
    return {
        "Sound items with a suggestion": np.mean([bool(as_given[item][0]) for item in sound]),
        **{f"{item}, dropped: a suggestion": bool(as_given[item][0]) for item in DROPPED},
        f"Wrong key: right one named by {SOON}": np.mean(
            [s == k and n <= SOON for s, k, n in found]
        ),
        f"    by {N:,}": np.mean([named == key for named, key, _ in found]),
        "    another named": np.mean([named not in (None, key) for named, key, _ in found]),
    }


def summarise(runs):
    return (mean_of(what, [float(run[what]) for run in runs]) for what in runs[0])


SETUPS = {"enem-keys": Setup(replicate, summarise, 15)}
