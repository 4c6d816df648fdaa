"""DIF by the group and two attributes, each with two levels.

The groups differ in ability by 1 SD. So do the levels of `schooling`, which share a population.
The sexes don't differ.
"""

from functools import partial
from itertools import count

import numpy as np

from benchmarks.defaults.dif import mantel_haenszel
from benchmarks.defaults.setup import Figure, Setup, mean_of
from benchmarks.quality.world import BLOCK, adaptive_test, miscalibrated, vectors
from calibrant.batch.calibrate import calibrate
from calibrant.batch.responses import Responses
from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.methods import MethodSettings
from calibrant.engine.settings import Settings
from calibrant.irt.models import MODELS
from calibrant_sim.in_process import feed
from calibrant_sim.items import draw_items, with_polytomous
from calibrant_sim.scenario import Examinee

FACTORS = ["group", "schooling", "sex"]
GAPS = np.array([1.0, 1.0, 0.0])
LEVELS = ["reference", "focal"]
REFERENCES = dict.fromkeys(FACTORS, LEVELS[0])
FORM, LARGE = 60, 20_000
SHIFTS = [0.0, 0.3, 0.6, -0.6]  # in b, for the focal level of one factor


def draw_cohort(rng, size):
    """Which examinees are of each factor's focal level, and their abilities.

    Within a level of the group or of schooling, the SD is 1.
    """
    focal = rng.random((size, len(FACTORS))) < 0.5
    return focal, (0.5 - focal) @ GAPS + rng.normal(0, 0.75**0.5, size)


def draw_pool(rng, size, model, **options):
    polytomous = MODELS[model].polytomous
    items = draw_items(rng, size, "2pl" if polytomous else model, "new", **options)
    return with_polytomous(rng, items, model, polytomous)


def standardised_mean_difference(scores, totals, focal):
    """Dorans and Kulick's, over the SD of the score."""
    shared = np.intersect1d(totals[focal], totals[~focal])
    gaps = [
        scores[focal & (totals == k)].mean() - scores[~focal & (totals == k)].mean() for k in shared
    ]
    return np.average(gaps, weights=[(totals[focal] == k).sum() for k in shared]) / scores.std()


def large_sample(model, seed, replication, size=LARGE):
    """On one form, as in `fit`: each delta and effect size, less the classical method's."""
    rng = np.random.default_rng([seed, replication])
    bank = draw_items(rng, FORM, "2pl" if MODELS[model].polytomous else model, "op")
    new = draw_pool(rng, len(SHIFTS) * len(FACTORS), model, b=(0, 0.7))
    focal, theta = draw_cohort(rng, size)
    faced = theta[:, None] - np.repeat(focal, len(SHIFTS), axis=1) * np.tile(SHIFTS, len(FACTORS))
    form = bank.curves(1).draw(theta[:, None], np.arange(FORM), rng.random((size, FORM)))
    answers = new.curves(1).draw(faced, np.arange(len(new)), rng.random(faced.shape))
    matrix, named = np.hstack([answers, form]), np.take(LEVELS, focal.astype(int)).tolist()
    responses = Responses(
        list(map(str, range(size))),
        new.ids + bank.ids,
        *np.indices(matrix.shape, np.int32).reshape(2, -1),
        matrix.ravel().astype(np.int8),
        groups={k: levels[0] for k, levels in enumerate(named)},
        attributes={k: tuple(zip(FACTORS, own, strict=True))[1:] for k, own in enumerate(named)},
    )
    settings = MethodSettings(scale=1, dif_reference=REFERENCES)
    result = calibrate(
        bank.as_operational(), responses, settings, "mml", described=new.as_pretest()
    )
    gaps = []
    for item, scores in zip(result.items, answers.T, strict=True):
        for each in item.review.dif:
            classical = scores, form.sum(axis=1) + scores, focal[:, FACTORS.index(each.factor)]
            delta, size = mantel_haenszel(*classical), standardised_mean_difference(*classical)
            gaps.append((each.delta - delta, each.effect_size - size))
    return np.array(gaps)


def agreement(runs):
    deltas, sizes = np.array(runs).transpose(2, 0, 1)
    yield mean_of("Delta less Mantel–Haenszel's", deltas.mean(axis=1), -0.15, 0.15)
    yield mean_of("Mean absolute gap", np.abs(deltas).mean(axis=1), high=0.15)
    yield mean_of("Gaps within 0.15", (np.abs(deltas) <= 0.15).mean(axis=1))
    yield Figure("Largest gap", np.abs(deltas).max())
    yield mean_of("Effect size: mean absolute gap", np.abs(sizes).mean(axis=1))


def fair_items(model, seed, replication):
    """Live at N = 1,000, on an adaptive test whose bank has the error of 500 responses an item."""
    rng = np.random.default_rng([seed, replication])
    truth, new = draw_items(rng, 250, "2pl", "op"), draw_pool(rng, 25, model)
    bank = miscalibrated(truth, 500, rng)[0]
    cat, curves, numbers = adaptive_test(truth, bank), new.curves(1), count()

    def examinees():
        while True:
            focal, theta = draw_cohort(rng, BLOCK)
            answers = curves.draw(
                theta[:, None], np.arange(len(new)), rng.random((BLOCK, len(new)))
            )
            rows = vectors(cat, theta, rng), answers.tolist(), np.take(LEVELS, focal.astype(int))
            for vector, row, levels in zip(*rows, strict=True):
                attributes = dict(zip(FACTORS, levels.tolist(), strict=True))
                about = {"group": attributes.pop("group"), "attributes": attributes}
                arrival = Arrival.model_construct(responses=vector, prefetch=True, **about)
                yield Examinee(f"e{next(numbers)}", arrival, dict(zip(new.ids, row, strict=True)))

    settings = Settings(scale=1, seed=replication, target_responses=1000, update_every=50)
    settings = settings.model_copy(update={"dif_reference": REFERENCES})
    calibration = Calibration.create(settings, bank.as_operational(), new.as_pretest())
    feed(calibration, examinees())
    return [item.dif for item in calibration.items.values()]


def false_classes(runs):
    def share(holds):
        return [np.mean([any(map(holds, item)) for item in items]) for items in runs]

    for factor in FACTORS:
        own = [[each for item in items for each in item if each.factor == factor] for items in runs]
        classed = [np.mean([each.ets_class != "A" for each in items]) for items in own]
        yield mean_of(f"Classed B or C by {factor}", classed, high=0.05)
        yield mean_of("  mean delta", [np.mean([each.delta for each in items]) for items in own])
        z = [np.mean([(each.delta / each.se_delta) ** 2 for each in items]) for items in own]
        yield mean_of("  mean square of delta / error", z)
    yield mean_of("Classed B or C by any factor", share(lambda each: each.ets_class != "A"))
    yield mean_of("Flagged by any factor", share(lambda each: each.flagged), high=0.05)


SETUPS = {
    "dif-agreement": Setup(partial(large_sample, "2pl"), agreement, 8),
    "dif-classes": Setup(partial(fair_items, "2pl"), false_classes, 40),
    **{
        f"dif-agreement-{model}": Setup(partial(large_sample, model), agreement, 4)
        for model in ("1pl", "3pl", "gpcm", "grm")
    },
    **{
        f"dif-classes-{model}": Setup(partial(fair_items, model), false_classes, 12)
        for model in ("1pl", "3pl", "gpcm", "grm")
    },
}
