"""Cohorts that are not one normal distribution: skewed, two-humped, in groups, changing, fake."""

from dataclasses import replace
from functools import partial
from itertools import chain, islice

import numpy as np

from benchmarks.defaults.setup import Setup, mean_of, recovery
from calibrant.engine.calibration import Calibration
from calibrant.engine.corrections.correcting import correct
from calibrant.engine.corrections.rules import Void
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.items import lifecycle
from calibrant.engine.settings import Settings
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cohort import Cohort
from calibrant_sim.in_process import calibrate, estimates_of, feed
from calibrant_sim.items import draw_items
from calibrant_sim.recovery import errors
from calibrant_sim.scenario import Examinee, Scenario

SHORT = CatDesign(length=15)
GRADES = {"3": -1.5, "4": 0.0, "5": 1.5}
PLACEHOLDER = Arrival(ability={"theta": 0.0, "se": 0.3, "method": "wle"}, prefetch=True)


class TwoHumps(Cohort):
    def draw(self, rng, count):
        return rng.choice([-1.2, 1.2], count) + rng.normal(0, 0.45, count)


def settings(replication, **options):
    return Settings(scale=1, seed=replication, pause_miskeyed=False, **options)


def errors_in(calibration, truth):
    return errors(truth, estimates_of(calibration))


def with_fields(examinees, prefix="", **fields):
    for each in examinees:
        yield each._replace(id=prefix + each.id, arrival=each.arrival.model_copy(update=fields))


def shaped(cohort, seed, replication):
    scenario = replace(Scenario.generated("2pl", (seed, replication)), cohort=cohort, design=SHORT)
    return errors_in(calibrate(settings(replication), scenario), scenario.pretest)


def unbiased(runs, bias=0.02):
    for name in "ab":
        yield from recovery(name, [run[name] for run in runs], bias=bias, coverage=(0.93, 1))


def grades(seed, replication):
    """Each grade has its own items, kept to it by `exclude`."""
    study, rng = (
        Scenario.generated("2pl", (seed, replication)),
        np.random.default_rng((seed, replication, 1)),
    )
    pools = {
        name: draw_items(rng, 8, "2pl", f"g{name}-", b=(mean, 0.7)) for name, mean in GRADES.items()
    }
    pretest = [item for pool in pools.values() for item in pool.as_pretest()]
    lines = []
    for name, mean in GRADES.items():
        own = Scenario(
            study.bank,
            pools[name],
            (seed, replication, int(name)),
            cohort=Cohort(mean=mean, sd=0.7),
            design=SHORT,
        )
        others = [item.id for item in pretest if item.id not in own.pretest.ids]
        lines.append(with_fields(own.stream(), name, group=name, exclude=others))
    calibration = Calibration.create(settings(replication), study.bank.as_operational(), pretest)
    feed(calibration, chain.from_iterable(zip(*lines, strict=True)))
    true = np.concatenate([pool.a for pool in pools.values()])
    return np.sum([item.estimate.a for item in calibration.items.values()]) / true.sum()


def small_groups(seed, replication):
    """The same examinees with no group, and in 300 schools that don't differ."""
    scenario = replace(
        Scenario.generated("2pl", (seed, replication)), design=SHORT, cohort=Cohort(skew=1)
    )
    options = settings(replication, target_responses=333, selector="random")
    bank, pretest = scenario.bank.as_operational(), scenario.pretest.as_pretest()
    schools = Calibration.create(options, bank, pretest)
    lines = ([each] for each in scenario.examinees())
    feed(
        schools,
        chain.from_iterable(with_fields(one, group=f"s{k % 300}") for k, one in enumerate(lines)),
    )
    return [errors_in(run, scenario.pretest) for run in (calibrate(options, scenario), schools)]


def no_harm(runs):
    for name in "ab":
        ratios = [(grouped[name].mse / plain[name].mse) ** 0.5 for plain, grouped in runs]
        yield mean_of(f"RMSE of {name} with groups, over that without", ratios, high=1.01)


def batches(seed, replication):
    study, rng = (
        Scenario.generated("2pl", (seed, replication)),
        np.random.default_rng((seed, replication, 1)),
    )
    calibration = Calibration.create(settings(replication), study.bank.as_operational(), [])
    found = []
    for batch, cohort in enumerate([Cohort(mean=-1, sd=0.6), Cohort(mean=0.8, sd=1)]):
        pool = draw_items(rng, 25, "2pl", f"batch{batch}-")
        lifecycle.add_items(calibration, pool.as_pretest())
        scenario = Scenario(
            study.bank, pool, (seed, replication, batch), cohort=cohort, design=SHORT
        )
        feed(calibration, with_fields(scenario.stream(), str(batch)))
        found.append(errors_in(calibration, pool))
    return found


def both_batches(runs):
    for batch, name in enumerate(["first", "second"]):
        yield from recovery(f"a, {name} batch", [run[batch]["a"] for run in runs])
        yield from recovery(f"b, {name} batch", [run[batch]["b"] for run in runs], bias=0.03)


def placeholders(erased, seed, replication):
    """A trial sends 5,000 examinees of one ability. Those to be erased also answer at random."""
    scenario, rng = Scenario.generated("2pl", (seed, replication)), np.random.default_rng(seed)
    bank, pretest = scenario.bank.as_operational(), scenario.pretest.as_pretest()
    calibration = Calibration.create(
        settings(replication, target_responses=1100 if erased else 333), bank, pretest
    )
    arrival = PLACEHOLDER.model_copy(update={"exclude": None if erased else scenario.pretest.ids})
    scores = rng.integers(2, size=(5000, len(pretest))).tolist()
    answers = (dict(zip(scenario.pretest.ids, row, strict=True)) for row in scores)
    feed(calibration, (Examinee(f"trial{k}", arrival, own) for k, own in enumerate(answers)))
    if erased:
        correct(calibration, Void(tuple(calibration.by_number), "erase"))
    feed(calibration, islice(scenario.stream(), 1665))
    return errors_in(calibration, scenario.pretest)


SETUPS = {
    "skewed": Setup(partial(shaped, Cohort(skew=1.5)), unbiased, 60),
    "two-humps": Setup(partial(shaped, TwoHumps()), unbiased, 60),
    "grades": Setup(grades, lambda runs: [mean_of("Slopes over true ones", runs, 0.97, 1.03)], 40),
    "small-groups": Setup(small_groups, no_harm, 12),
    "changed-cohort": Setup(batches, both_batches, 60),
    "placeholders-erased": Setup(partial(placeholders, True), partial(unbiased, bias=0.03), 12),
    "placeholders-kept": Setup(partial(placeholders, False), partial(unbiased, bias=0.03), 12),
}
