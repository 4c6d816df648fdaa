"""A reversed key with a true slope of 1.5, mended on the platform after the item is flagged.

Assignments are still out under the old key at that time. With `pause_miskeyed` off, the item runs
on under the right key before anyone decides.
"""

import numpy as np

from benchmarks.defaults.setup import Setup, mean_of
from calibrant.engine.calibration import Calibration
from calibrant.engine.items import lifecycle
from calibrant.engine.settings import Settings
from calibrant.errors import Conflict
from calibrant_sim.in_process import feed
from calibrant_sim.scenario import Scenario

SLOPE, N, STILL_OUT = 1.5, 333, 20
# The admin's decision, and whether the flag pauses the item.
WAYS = {"rescore": True, "drop": True, "drop, never paused": False}


def start(seed, **options):
    scenario = Scenario.generated("2pl", seed)
    new = scenario.pretest
    new.a[0], new.b[0] = SLOPE, new.b[0] / 2
    settings = Settings(scale=1, seed=seed, target_responses=N, **options)
    calibration = Calibration.create(settings, scenario.bank.as_operational(), new.as_pretest()[:5])
    return calibration, scenario


def run(way, seed):
    """Whether it could go on without a decision, the wrong scores that count, and the estimate."""
    calibration, scenario = start(seed, pause_miskeyed=WAYS[way])
    item = calibration.items[scenario.pretest.ids[0]]
    line, right, out = iter(scenario.stream()), {}, []

    def noted(examinees):
        for each in examinees:
            right[calibration.tally.arrivals] = each.answers[item.id]
            yield each

    def answer_by_the_old_key(seated, answers):
        for id_ in list(seated.assigned):
            calibration.answer(seated, id_, answers[id_] ^ (id_ == item.id), 0.0)

    for _, each in zip(range(2 * N), noted(line), strict=False):
        out.append((calibration.arrive(each.id, each.arrival, 0.0), each.answers))
        if len(out) > STILL_OUT:
            answer_by_the_old_key(*out.pop(0))
        if "miskeyed" in item.flags:
            break
    if not WAYS[way]:
        feed(calibration, noted(each for _, each in zip(range(N // 2), line, strict=False)))
        lifecycle.pause(calibration, [item.id])
    try:
        lifecycle.resume(calibration, [item.id])
        undecided = True
    except Conflict:
        undecided = False
    lifecycle.resume(calibration, [item.id], way.split(",")[0])
    for late in out:
        answer_by_the_old_key(*late)
    feed(calibration, noted(line))
    counted = zip(item.sample.examinees, item.sample.scores, strict=True)
    return undecided, sum(right[who] != score for who, score in counted), item.estimate


def replicate(seed, replication):
    own = int(np.random.default_rng([seed, replication]).integers(2**32))
    calibration, scenario = start(own)
    feed(calibration, scenario.stream())
    return {way: run(way, own) for way in WAYS}, calibration.items[scenario.pretest.ids[0]].estimate


def summarise(runs):
    # The prior pulls a slope this steep down, whatever became of the key.
    sound = np.array([estimate.a for _, estimate in runs])
    yield mean_of(f"a, truly {SLOPE}, with the right key throughout", sound)
    for way in WAYS:
        undecided, wrong, estimates = zip(*(ways[way] for ways, _ in runs), strict=True)
        yield mean_of(f"{way}: resumed with no decision", undecided, high=0)
        yield mean_of(f"{way}: reversed responses that count", wrong, high=0)
        yield mean_of(f"{way}: a less that", [e.a for e in estimates] - sound, -0.1, 0.1)


SETUPS = {"miskey": Setup(replicate, summarise, 30)}
