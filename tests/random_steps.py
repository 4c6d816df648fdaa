"""Random programmes, and the steps that a platform or an admin might take in them."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from calibrant.engine import replanning
from calibrant.engine.corrections.correcting import correct
from calibrant.engine.corrections.rules import Unrevised
from calibrant.engine.corrections.sweeping import sweep
from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.estimators import ESTIMATORS
from calibrant.engine.facts.loads import LoadCleared
from calibrant.engine.facts.pool import Flagged
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items import editing, lifecycle, recalibrating, revising, sets
from calibrant.engine.learning.cohorts import Lesson
from calibrant.engine.loading import staging
from calibrant.engine.loading.comparing import Sitting
from calibrant.engine.refitting.deferred import relearn, settle
from calibrant.engine.selection.selectors import SELECTORS
from calibrant.errors import Refusal
from calibrant.irt.models import MODELS
from tests import corrections
from tests.programme import BANK, ability, create, vector

OPTIONS = "ABC"


class Step(NamedTuple):
    """`run(calibration, now)` does the same to any copy of a calibration."""

    run: Callable
    examinee_id: str | None = None
    person_id: str | None = None
    alone: bool = True
    clears: str | None = None  # the source whose staged rows a store has to delete first


def any_model(rng, settings):
    """An item's `model` and `max_score`, among those that the calibration's methods support."""
    methods = ESTIMATORS[settings["estimator"]], SELECTORS[settings["selector"]]
    name = rng.choice([name for name in MODELS if all(name in each.models for each in methods)])
    own = {"model": name, "max_score": rng.randint(1, 3) if MODELS[name].polytomous else 1}
    return rng.choice([{}, own])


def any_audience(rng):
    required = [item.id for item in rng.sample(BANK, 8)]
    return rng.choice(
        [{}, {}, {}, {"groups": ["x"]}, {"groups": ["x", "y"]}, {"requires": required}]
    )


def constrained_items(rng, settings, count, first=0, designed=False):
    """If `designed`, some are in sets, which may interleave, and some are kept to an audience."""
    others = [f"new{n}" for n in range(first + count)] + [item.id for item in BANK]
    return [
        PretestItem(
            id=f"new{n}",
            content=rng.choice(["algebra", "geometry", None]),
            enemies=rng.sample(others, rng.choice([0, 0, 1, 2])),
            **any_model(rng, settings),
            **(any_audience(rng) if designed else {}),
            set=rng.choice([None, f"s{n // 3}", f"s{n // 3}", f"t{n // 6}-{n % 2}"])
            if designed
            else None,
        )
        for n in range(first, first + count)
    ]


# The sizes past which the code takes another path, and values that a small programme crosses.
SWITCHES = {
    "engine.selection.assignment._SORTED_AT_ONCE": 4,
    "engine.selection.assignment._PICKED_SINGLY": 2,
    "engine.selection.shares._CREDIT": 3,
    "engine.learning.blocks._RECENT_ITEMS": 3,
    "engine.learning.population._BLOCKS": (4, 8),
    "engine.learning.change_point._FEWEST_BEFORE": 4,
    "engine.learning.change_point.CRITICAL": 2.5,
    "engine.learning.periods.CRITICAL": 2.5,
    "engine.learning.periods._MOST_PERIODS": 3,
    "engine.learning.relearning._RECALLED": 5,
    "engine.corrections.sweeping._ROWS_AT_ONCE": 1,
    "store.responses._FACTS_AT_ONCE": 200,
    "engine.quality.dependence._FEWEST": 4,
    "engine.quality.dependence._ALPHA": 0.5,
    "engine.quality.dif._FEWEST": 2,
    "engine.quality.dif._LEAST_INFORMATION": 0.1,
    "engine.review.verdict.FEWEST_TO_FAIL": 2,
    "engine.review.verdict._CLEAR": 0.3,
    "engine.review.verdict._CLEAR_WITH_PRIOR": 0.3,
    "engine.review.early_stopping.FEWEST_TO_FAIL": 2,
    "engine.review.early_stopping._ENOUGH_TO_FIND_A_KEY": 4,
    "store.staged._FACTS_AT_ONCE": 7,
    "store.bulk._ROWS_AT_ONCE": 2,
    "store.history._CHUNK": 3,
    "store.cache._NEAR": 5,
    "store.cache._MOST_BEHIND": 40,
    "store.cache._CLOSED_ITEMS_KEPT": 1,
}


def lower_switches(monkeypatch):
    for name, value in SWITCHES.items():
        monkeypatch.setattr(f"calibrant.{name}", value)


CRITERIA = [
    None,
    {"min_a": 1.2, "min_b": -0.2, "max_b": 0.2},
    {"min_p_value": 0.5, "min_point_biserial": 0.1},
    {"max_b": 0, "stop_early": False},
]


def random_programme(rng):
    methods = {
        "estimator": rng.choice(["bayes", "bayes", "bayes", "mml", "oem", "jml-itpar"]),
        "selector": rng.choice(["min-variance"] * 3 + ["random", "mfi", "d-optimal"]),
    }
    count = rng.choice([rng.randint(3, 10)] * 2 + [rng.randint(62, 70)])
    items = constrained_items(rng, methods, count, designed=rng.random() < 0.7)
    settings = dict(
        seed=rng.randrange(1000),
        **methods,
        target_responses=rng.choice([6, 12, 25]),
        update_every=rng.choice([3, 10]),
        random_examinees=rng.choice([0, 10]),
        items_per_examinee=3,
        assignment_seconds=rng.choice([15, 1000]),
        max_items_in_field=rng.choice([None, 5]),
        max_exposure=rng.choice([None, 0.5]),
        content_limits=rng.choice([{}, {"algebra": 1, "geometry": 2}]),
        min_response_seconds=1,
        criteria=rng.choice(CRITERIA),
    )
    calibration = create(without_clashes(items, settings), **settings)
    calibration.defers_refits = True
    return calibration


def without_clashes(items, settings):
    """The items of a set that could never be given become lone ones."""
    empty, mended = create(0, **settings), {item.id: item for item in items}
    for unit in sets.in_units(items):
        try:
            sets.refuse_ungivable(empty, unit)
        except Refusal:
            mended |= {item.id: item.model_copy(update={"set": None}) for item in unit}
    return list(mended.values())


def random_step(rng, calibration):
    """Something a platform or an admin might do next, rightly or not."""
    examinees = list(calibration.by_id.values())
    waiting = [
        e for e in examinees if set(e.given) - set(e.answers) or any(map(e.awaits_score, e.late))
    ]
    if rng.random() < (0.3 if calibration.loads.current else 0.04):
        return _load(rng, calibration)
    if not calibration.is_settled and rng.random() < 0.25:
        return Step(
            rng.choice(
                [lambda c, now: settle(c), lambda c, now: sweep(c), lambda c, now: relearn(c)]
            )
        )
    kind = rng.random()
    if kind < 0.55 and waiting:
        return _answer(rng, rng.choice(waiting[-8:] if rng.random() < 0.8 else waiting))
    if kind < 0.80 or not examinees:
        person_id = rng.choice([None, None, "p1", "p2"])
        return _arrive(rng, calibration, f"e{calibration.next_number}", person_id)
    examinee = rng.choice(examinees[-12:])
    if kind < 0.88:
        return _arrive(rng, calibration, examinee.id, None)
    if kind < 0.92:
        return Step(corrections.any_correction(rng, calibration))
    return rng.choice(ADMIN_STEPS)(rng, calibration)


def _arrive(rng, calibration, examinee_id, person_id):
    pool = list(calibration.items)
    fields = {
        "person_id": person_id,
        "provisional": rng.random() < 0.4,
        "prefetch": rng.random() < 0.3,
        "group": rng.choice([None, "x", "y"]),
        "attributes": rng.choice([None, {"sex": "f"}, {"sex": "m", "age": 9}, {"age": 10}]),
        "items_per_examinee": rng.choice([None] * 6 + [0, 1, 2, 5]),
        "exclude": rng.sample(pool, rng.choice([0, 0, 0, 1, len(pool) - 2])),
    }
    theta = rng.gauss(0, 1)
    by_vector = rng.random() < 0.7
    arrival = (
        vector(rng, theta, rng.sample(BANK, 8), **fields) if by_vector else ability(theta, **fields)
    )

    def run(calibration, now):
        return list(calibration.arrive(examinee_id, arrival, now).assigned)

    return Step(run, examinee_id, person_id, alone=False)


def _answer(rng, examinee):
    item_id, examinee_id = rng.choice([*examinee.given, *examinee.staged]), examinee.id
    if examinee.assigned and rng.random() < 0.8:
        item_id = examinee.assigned[0]
    score, seconds = (
        rng.choice([0, 0, 0, 1, 1, 1, 2, 3, None]),
        rng.choice([None, None, 20, 20, 0.5]),
    )
    pending, option = rng.random() < 0.2, rng.choice([None, *OPTIONS])
    if unscored := [each for each in examinee.late if examinee.awaits_score(each)]:
        item_id = rng.choice([item_id, *unscored])

    def run(calibration, now):
        examinee = calibration.examinee(examinee_id)
        calibration.answer(
            examinee, item_id, None if pending else score, now, seconds, pending, option
        )
        return list(examinee.assigned), dict(examinee.late)

    return Step(run, examinee_id, alone=False)


def _load(rng, calibration):
    """The next step in loading a file, which exams and admins may get in the way of."""
    load = calibration.loads.current
    if load is None:
        return Step(lambda c, now: staging.begin(c, 4))
    source = load.source
    if load.dropped:
        return Step(lambda c, now: c.record(LoadCleared()), clears=source)
    everyone = list(calibration.by_id.values())
    new = [each.evidence for each in everyone if each.stopped == "staged"]
    if rng.random() < 0.25:
        pairs = [(each, item_id) for each in everyone for item_id in each.staged]
        counted = Counter({item_id: len(sample) for item_id, sample in load.samples.items()})
        scored = Counter(key for each, key in pairs if each.late.get(key) == "holds_place")
        options = sum(each.staged[key].option is not None for each, key in pairs)
        totals = staging.Staged(new, len(pairs), options, counted, scored)
        own = Lesson.of(new, calibration.settings) if new and calibration.learns else None
        return Step(lambda c, now: staging.count(c, source, totals, own))
    items, examinee_id = rng.sample(list(calibration.items), 2), f"f{rng.random()}"
    known = [each for each in everyone[-8:] if each.stopped != "staged" and not each.staged]
    if known and rng.random() < 0.6:
        examinee = rng.choice(known)
        items = [*examinee.assigned, *filter(examinee.awaits_score, examinee.late), items[0]]
        examinee_id = examinee.id
    else:
        items += [item.id for item in rng.sample(BANK, 5)]
    scores = {item_id: rng.randint(0, 1) for item_id in items}
    options = {item_id: rng.choice(OPTIONS) for item_id in items if rng.random() < 0.5}
    sitting = Sitting(examinee_id, scores, None, None, "file", 2, [2] * len(scores), options)
    return Step(lambda c, now: staging.stage(c, source, [sitting], len(new)).counted, examinee_id)


def flag_as_miskeyed(calibration, item):
    """These programmes are too short for the check to raise the flag."""
    if item.responses:
        calibration.record(Flagged(item.id, (Finding("miskeyed", "Abler examinees do worse."),)))


def _admin(rng, calibration):
    item_id = rng.choice(list(calibration.items))
    designed = bool(calibration.sets) or rng.random() < 0.1
    added = constrained_items(rng, dict(calibration.settings), 2, len(calibration.items), designed)
    change = rng.choice(
        [{"b": rng.gauss(0, 1)}, {"model": "grm", "thresholds": [-1, rng.random()]}]
    )
    revised = [OperationalItem(id=rng.choice(BANK).id, a=1.5, **change)]
    removed = rng.choice([item_id, rng.choice(BANK).id])
    target = calibration.items[item_id].responses + 5
    decision = rng.choice([None, "rescore", "drop", "key_is_right"])
    return Step(
        rng.choice(
            [
                lambda c, now: lifecycle.add_items(c, added),
                lambda c, now: lifecycle.add_items(c, added),
                lambda c, now: revising.revise(c, revised),
                lambda c, now: revising.revise(c, [], [removed]),
                lambda c, now: recalibrating.recalibrate(c, [removed]),
                lambda c, now: _revise_and_undo(c, revised),
                lambda c, now: lifecycle.pause(c, [item_id]),
                lambda c, now: lifecycle.resume(c, [item_id], decision),
                lambda c, now: flag_as_miskeyed(c, c.items[item_id]),
                lambda c, now: lifecycle.withdraw(c, [item_id]),
                lambda c, now: lifecycle.reopen(c, [item_id], target),
                lambda c, now: lifecycle.reopen(c, [item_id], target, decision),
                lambda c, now: lifecycle.approve(c, [item_id]),
            ]
        )
    )


def _change_settings(rng, calibration):
    choices = {
        "target_responses": [3, 6, 12, 25],
        "items_per_examinee": [2, 3, 4],
        "assignment_seconds": [5, 15, 1000],
        "max_items_in_field": [None, 3, 5],
        "max_exposure": [None, 0.5],
        "content_limits": [{}, {"algebra": 1, "geometry": 2}],
        "selector": list(SELECTORS),
        "quality_checks": [False, True],
        "update_every": [3, 10],
        "random_examinees": [0, 20],
        "min_responses": [30, 40],
        "dif_reference": [{}, {"group": "y"}, {"sex": "m"}],
        "criteria": CRITERIA,
        "closed": [False, False, True],
        "scale": [1, 1.7],
    }
    sent = {name: rng.choice(choices[name]) for name in rng.sample(sorted(choices), 3)}
    if calibration.settings.closed:
        sent = {"closed": False}
    return Step(lambda c, now: replanning.change_settings(c, sent, now))


def _change_item(rng, calibration):
    settings, item_id = dict(calibration.settings), rng.choice(list(calibration.items))
    [other] = constrained_items(rng, settings, 1, rng.randrange(len(calibration.items)), True)
    names = rng.sample(["content", "enemies", "set", "groups", "requires"], 2)
    sent = {name: getattr(other, name) for name in names} | {"b_guess": rng.choice([None, 1.0])}
    return Step(lambda c, now: editing.change_item(c, item_id, sent))


def _end_item(rng, calibration):
    """Each item is taken a step further than its status has come."""
    item = rng.choice(list(calibration.items.values()))
    action = {"retired": "approve", "approved": "unapprove"}.get(item.status, "retire")
    options, item_id = {"force": True} if action == "approve" else {}, item.id
    return Step(lambda c, now: lifecycle.ACTIONS[action](c, [item_id], **options))


# What an admin may do. Each takes the generator and the calibration, and gives a Step.
ADMIN_STEPS = [*[_admin] * 5, *[_change_settings] * 2, _change_item, _end_item]


def _revise_and_undo(calibration, items):
    """The rule takes in earlier examinees too, so that there are some to score afresh."""
    version, revision = calibration.bank.version, revising.plan(calibration.bank, items)
    seq = revising.carry_out(calibration, revision)
    if seq is not None:
        revising.carry_out(calibration, revising.plan_reversal(calibration.bank, revision, seq))
        ids = frozenset(item.id for item in items)
        correct(calibration, Unrevised(ids, version - 1, 0, calibration.next_number))
