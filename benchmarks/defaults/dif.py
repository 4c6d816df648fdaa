"""Four groups of unequal ability, two of which some items are unfair to.

All take one form of 40 items, so that Mantel and Haenszel's method can match them on their total
score. It sees the same responses as the check, which `min-variance` assigned.
"""

import io
import re
from functools import partial

import numpy as np
from scipy.optimize import brentq

from benchmarks.defaults.setup import Setup, mean_of
from calibrant.batch.calibrate import calibrate
from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.methods import MethodSettings
from calibrant.engine.settings import Settings
from calibrant.formats.responses import read_responses
from calibrant.irt.models import MODELS
from calibrant_sim.in_process import feed
from calibrant_sim.items import draw_items, with_polytomous
from calibrant_sim.scenario import Examinee

GROUPS = ["en", "fr", "de", "es"]
MEANS = np.array([0.3, -0.5, 0.0, 0.2])
SHIFTS = np.array([0.0, 0.65, 0.65, 0.0])  # in b, on the unfair items
UNFAIR, FORM, N, PER_EXAMINEE = 4, 40, 1500, 4


def mantel_haenszel(scores, totals, focal):
    """The ETS delta. With more scores, it is the log odds a point that nulls Mantel's statistic."""
    levels = np.arange(scores.max() + 1)
    pairs = 0.0  # by the focal examinee's score and the reference examinee's
    for total in np.unique(totals):
        own = totals == total
        counts = (
            np.bincount(scores[own & side], minlength=len(levels)) for side in (focal, ~focal)
        )
        pairs += np.outer(*counts) / own.sum()
    lead = levels[:, None] - levels
    return 2.35 * brentq(lambda odds: (lead * pairs * np.exp(-odds * lead / 2)).sum(), -9, 9)


def draw_cohort(rng, bank, count):
    """Each examinee's group, ability and scores on the form."""
    group = rng.integers(len(GROUPS), size=count)
    theta = rng.normal(MEANS[group])[:, None]
    return group, theta, bank.curves(1).draw(theta, np.arange(FORM), rng.random((count, FORM)))


def false_alarms(seed, replication, count=1000, items=100):
    """The share of fair items that a final look flags, as in `fit`."""
    rng = np.random.default_rng([seed, replication])
    bank, new = draw_items(rng, FORM, "2pl", "op"), draw_items(rng, items, "2pl", "new")
    group, theta, form = draw_cohort(rng, bank, count)
    answers = new.curves(1).draw(theta, np.arange(items), rng.random((count, items)))
    lines = [["examinee_id", "group", *bank.ids, *new.ids]]
    lines += [[k, GROUPS[group[k]], *form[k], *answers[k]] for k in range(count)]
    file = io.BytesIO("\n".join(",".join(map(str, line)) for line in lines).encode())
    responses = read_responses(file, "responses.csv")
    fitted = calibrate(bank.as_operational(), responses, MethodSettings(scale=1), "mml")
    return np.mean([any(f.flag == "dif" for f in item.findings) for item in fitted.items])


def replicate(model, seed, replication, fair=12):
    """Each delta that is shown less Mantel–Haenszel's, and which fair items are flagged."""
    rng = np.random.default_rng([seed, replication])
    polytomous = MODELS[model].polytomous
    bank = draw_items(rng, FORM, "2pl" if polytomous else model, "op", log_a=(0.2, 0.25))
    new = draw_items(rng, UNFAIR + fair, "2pl" if polytomous else model, "new", b=(0, 0.7))
    new = with_polytomous(rng, new, model, polytomous)
    count = 2 * N * len(new) // PER_EXAMINEE
    group, theta, form = draw_cohort(rng, bank, count)
    faced = theta - SHIFTS[group, None] * (np.arange(len(new)) < UNFAIR)
    answers = new.curves(1).draw(faced, np.arange(len(new)), rng.random(faced.shape))

    def examinees():
        for k in range(count):
            pairs = zip(bank.ids, form[k].tolist(), strict=True)
            vector = [{"item_id": id_, "score": score} for id_, score in pairs]
            arrival = Arrival.model_construct(
                responses=vector, prefetch=True, group=GROUPS[group[k]]
            )
            yield Examinee(str(k), arrival, dict(zip(new.ids, answers[k].tolist(), strict=True)))

    settings = Settings(
        scale=1,
        seed=replication,
        target_responses=N,
        items_per_examinee=PER_EXAMINEE,
        update_every=50,
        dif_reference={"group": GROUPS[0]},
    )
    calibration = Calibration.create(settings, bank.as_operational(), new.as_pretest())
    feed(calibration, examinees())
    items, gaps = list(calibration.items.values()), []
    for item in items[:UNFAIR]:
        takers, scores = np.array(item.sample.examinees), np.array(item.sample.scores)
        totals, evidence = (
            form[takers].sum(axis=1) + scores,
            "".join(f.evidence for f in item.findings if f.flag == "dif"),
        )
        for name, delta in re.findall(r"for group '(\w+)'.*?delta (\S+)", evidence):
            focal = group[takers] == GROUPS.index(name)
            pair = focal | (group[takers] == 0)
            gaps.append(float(delta) - mantel_haenszel(scores[pair], totals[pair], focal[pair]))
    return gaps, ["dif" in item.flags for item in items[UNFAIR:]]


def summarise(runs):
    gaps = [gaps for gaps, _ in runs if gaps]
    yield mean_of("ETS delta less Mantel–Haenszel's", list(map(np.mean, gaps)), -0.15, 0.15)
    yield mean_of("Mean absolute gap", [np.abs(each).mean() for each in gaps])
    yield mean_of("Groups named per unfair item", [len(gaps) / UNFAIR for gaps, _ in runs])
    if runs[0][1]:
        yield mean_of("Fair items flagged", [np.mean(flags) for _, flags in runs])


SETUPS = {
    "dif": Setup(partial(replicate, "2pl"), summarise, 12),
    "dif-false-alarms": Setup(
        false_alarms, lambda runs: [mean_of("Fair items flagged", runs, high=0.04)], 50
    ),
    **{
        f"dif-{model}": Setup(partial(replicate, model, fair=0), summarise, 8)
        for model in ("1pl", "3pl", "gpcm", "grm")
    },
}
