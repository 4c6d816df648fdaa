"""Item sets: real passages, testlet effects, the dependence flag and the defaults' saving.

python -m benchmarks.sets [real] [testlets] [flag] [saving] [--replications 40] [--seed 2027]
"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from scipy.special import expit
from threadpoolctl import threadpool_limits

from benchmarks.real_data import RealSet
from calibrant.engine.calibration import Calibration
from calibrant.engine.settings import Settings
from calibrant.formats.items import read_pretest
from calibrant_sim.in_process import calibrate, estimates_of, feed
from calibrant_sim.layout import Layout
from calibrant_sim.recovery import accuracy, errors, standard_error
from calibrant_sim.replay import Recording
from calibrant_sim.scenario import Scenario

THETAS = np.array([-2.0, -1.0, 0.0, 1.0, 2.0])
PLAIN = {"estimator": "mml", "selector": "random"}


def replay_passages(folder, seed):
    """One replay at N = 300: the sets given, those split, each item's curve gap, and the flags."""
    real = RealSet(folder / "gpcm")
    described = read_pretest((folder / "items.csv").read_bytes(), "items.csv", units_are_sets=True)
    recording = Recording(real.bank, real.responses, described)
    turns = max(5, recording.largest_set)
    settings = Settings(scale=1, seed=seed, target_responses=300, items_per_examinee=turns)
    calibration = Calibration.create(settings, real.bank, recording.pretest)
    given = split = 0
    for examinee in recording.examinees(seed):
        wanted = [item for item in calibration.items.values() if item.status == "active"]
        if not wanted:
            break
        seated = calibration.arrive(examinee.id, examinee.arrival, 0.0)
        while seated.assigned:
            item_id = seated.assigned[0]
            calibration.answer(seated, item_id, examinee.answers.get(item_id), 0.0)
        for name in {calibration.items[id_].definition.set for id_ in seated.given}:
            whole = " ".join(item.id for item in wanted if item.definition.set == name)
            given, split = given + 1, split + (whole not in " ".join(seated.given))
    items = calibration.items.values()
    assert {item.responses for item in items} == {300}
    gaps = [gap for _, gap, _ in real.squared_errors(estimates_of(calibration))]
    return given, split, np.sqrt(gaps), [flag for item in items for flag in item.flags]


def in_sets(seed, variance=0.0):
    layout = Layout(set_size=5, testlet_variance=variance)
    return replace(Scenario.generated("2pl", seed), layout=layout)


def run(scenario, responses, **methods):
    settings = Settings(
        scale=1, seed=1, target_responses=responses, pause_miskeyed=False, **methods
    )
    return calibrate(settings, scenario)


def curve_errors(scenario, calibration):
    """Estimated less true marginal chance, by item and θ. The truth is a numerical integral."""
    effects = np.linspace(-6, 6, 241)
    abilities = THETAS[:, None] + effects * scenario.layout.testlet_variance**0.5
    a, b = scenario.pretest.a[:, None, None], scenario.pretest.b[:, None, None]
    true = np.average(expit(a * (abilities - b)), axis=2, weights=np.exp(-0.5 * effects**2))
    fits = [item.estimate for item in calibration.items.values()]
    return np.array([expit(fit.a * (THETAS - fit.b)) for fit in fits]) - true


def flagged(calibration):
    return ["dependent" in item.flags for item in calibration.items.values()]


def with_a_give_away(scenario, rate):
    """The second item of each set repeats the first's score, for this share of examinees."""
    rng, ids = np.random.default_rng(scenario.seed), scenario.pretest.ids
    for examinee in scenario.stream():
        for first, second in zip(ids[::5], ids[1::5], strict=True):
            if rng.random() < rate:
                examinee.answers[second] = examinee.answers[first]
        yield examinee


def report_real(folder, seeds):
    given, split, gaps, flags = zip(*(replay_passages(folder, seed) for seed in seeds), strict=True)
    by_draw = np.sqrt(np.mean(np.square(gaps), axis=1))
    names = sorted({flag for own in flags for flag in own})
    print(f"PISA: {sum(split)} of {sum(given):,} sets split")
    print(f"  gap {np.sqrt(np.mean(by_draw**2)):.4f}, worst replay {by_draw.max():.4f}")
    print(f"  worst item over all replays {np.sqrt(np.mean(np.square(gaps), axis=0)).max():.4f}")
    print(f"  single items within 0.05: {np.mean(np.array(gaps) < 0.05):.1%}")
    print("  flags a replay:", {n: sum(own.count(n) for own in flags) / len(flags) for n in names})


def report_testlets(seeds):
    for label, methods in (("defaults", {}), ("mml, random", PLAIN)):
        curves, recovered, flags = [], [], []
        for scenario in (in_sets(seed, 0.25) for seed in seeds):
            calibration = run(scenario, 500, **methods)
            curves.append(curve_errors(scenario, calibration).mean(axis=0))
            recovered.append(errors(scenario.truth(), estimates_of(calibration)))
            flags += flagged(calibration)
        print(f"Testlet variance 0.25, {label}: {np.mean(flags):.1%} of items flagged dependent")
        for theta, own in zip(THETAS, np.transpose(curves), strict=True):
            print(f"  θ = {theta:2.0f}: bias {own.mean():.4f} ± {standard_error(own):.4f}")
        for name in "ab":
            found = accuracy([each[name] for each in recovered])
            print(
                f"  {name}: bias {found.bias:.3f} ± {found.mcse_bias:.3f}, "
                f"coverage {found.coverage:.1%}"
            )


def report_flag(seeds):
    for responses in (100, 300):
        flags = np.array([flagged(run(in_sets(seed), responses)) for seed in seeds])
        of_sets = flags.reshape(-1, 5).any(axis=1).mean()
        print(f"No dependence, N = {responses}: {flags.mean():.1%} of items, {of_sets:.1%} of sets")
    found = []
    for scenario in map(in_sets, seeds):
        settings = Settings(scale=1, seed=1, target_responses=300, pause_miskeyed=False)
        bank, pretest = scenario.bank.as_operational(), scenario.pretest_items()
        calibration = Calibration.create(settings, bank, pretest)
        feed(calibration, with_a_give_away(scenario, 0.4))
        found += flagged(calibration)[1::5]
    print(f"40% repeat a score, N = 300: {np.mean(found):.1%} found")


def rmse_of(scenarios, responses, **methods):
    """Of a and b, and the examinees used."""
    found, used = [], []
    for scenario in scenarios:
        calibration = run(scenario, responses, quality_checks=False, **methods)
        found.append(errors(scenario.pretest, estimates_of(calibration)))
        used.append(calibration.examinees)
    return [accuracy([each[name] for each in found]).rmse for name in "ab"], np.mean(used)


def report_saving(seeds):
    """The examinees at which the defaults reach `mml`'s RMSE, interpolated on log scales."""
    sizes, runs = (250, 375, 500), []
    for seed in seeds:  # one at a time, since a scenario keeps its examinees
        scenarios = [in_sets(seed)]
        plain = rmse_of(scenarios, 500, update_every=500, **PLAIN)
        runs.append(
            [[*rmse, used] for rmse, used in (plain, *(rmse_of(scenarios, n) for n in sizes))]
        )

    def shares(chosen):
        plain, *ours = np.log(np.sqrt(np.mean(np.square(chosen), axis=0)))
        lines = [np.polyfit(np.array(ours)[:, 2], np.array(ours)[:, k], 1) for k in (0, 1)]
        return np.exp([(plain[k] - lines[k][1]) / lines[k][0] - plain[2] for k in (0, 1)])

    rng = np.random.default_rng(0)
    spread = np.std([shares(rng.choice(runs, len(runs))) for _ in range(500)], axis=0)
    labels = ["mml, random, N = 500", *(f"defaults, N = {n}" for n in sizes)]
    for label, (a, b, used) in zip(labels, np.sqrt(np.mean(np.square(runs), axis=0)), strict=True):
        print(f"{label:22} RMSE of a {a:.4f}, of b {b:.4f}, {used:,.0f} examinees")
    for name, share, error in zip("ab", shares(runs), spread, strict=True):
        print(f"For the same RMSE of {name}: {share:.0%} ± {error:.0%} of the examinees")


def main(
    parts: Annotated[list[str] | None, typer.Argument()] = None,
    replications: int = 40,
    seed: int = 2027,
    data: Path = Path("../shared/data/real"),
):
    reports = {
        "real": lambda seeds: report_real(data / "pisa2009_us_reading", seeds),
        "testlets": report_testlets,
        "flag": report_flag,
        "saving": report_saving,
    }
    for part in parts or reports:
        reports[part](range(seed, seed + replications))


if __name__ == "__main__":
    with threadpool_limits(1):
        typer.run(main)
