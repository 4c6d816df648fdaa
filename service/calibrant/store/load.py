"""Rebuilding a calibration, at a cost that follows its open items and not its history."""

from typing import Any

from sqlalchemy import Row, exists

from calibrant.engine.calibration import Calibration
from calibrant.engine.facts.examinees import Arrived, Assigned, EvidenceReplaced, Released
from calibrant.engine.facts.pool import Checkpoint
from calibrant.engine.settings import Settings
from calibrant.engine.state import Tally
from calibrant.store import recall
from calibrant.store import tables as t
from calibrant.store.codec import decode
from calibrant.store.history import History


def load(history: History, row: Row[Any]) -> tuple[Calibration, list[tuple[int, Assigned]]]:
    """The calibration, and the assignments that hold places in it."""
    calibration = Calibration(Settings.model_validate_json(row.settings))
    outline = history.outline()
    for _, fact in outline:
        fact.apply(calibration)
    calibration.tally = decode(Tally, row.tally)
    _load_open_items(history, calibration)
    if calibration.learns:
        learned_at = next(seq for seq, fact in outline if isinstance(fact, Checkpoint))
        _load_unlearned(history, calibration, learned_at)
    return calibration, _load_reservations(history, calibration, row.open_since)


def _load_open_items(history: History, calibration: Calibration) -> None:
    open_ids = [item.id for item in calibration.items.values() if item.status.is_open]
    samples = recall.samples(history, calibration.score, open_ids)
    given, omitted = recall.counts(history, open_ids)
    for item in calibration.items.values():
        item.restore(samples.get(item.id), given.get(item.id, 0), omitted.get(item.id, 0))


def _load_unlearned(history: History, calibration: Calibration, learned_at: int) -> None:
    numbers = [
        fact.examinee
        for _, fact in history.since(learned_at, (t.examinee, t.event))
        if isinstance(fact, Arrived | EvidenceReplaced) and not fact.arrival.provisional
    ]
    arrivals = history.among(t.examinee, "number", numbers)
    examinees = recall.examinees(history, calibration.score, arrivals, with_turns=False)
    evidence = {each.number: each.evidence for each in examinees if each.teaches}
    calibration.unlearned = {number: evidence[number] for number in numbers if number in evidence}


def _load_reservations(
    history: History, calibration: Calibration, open_since: int
) -> list[tuple[int, Assigned]]:
    answered = exists().where(
        *(
            t.response.c[name] == t.assignment.c[name]
            for name in ("calibration", "examinee", "item")
        )
    )
    unanswered = history.where(t.assignment, t.after(t.assignment, open_since - 1), ~answered)
    released = {
        (fact.examinee, fact.item)
        for _, fact in history.since(open_since, (t.event,))
        if isinstance(fact, Released)
    }
    held = [(seq, fact) for seq, fact in unanswered if (fact.examinee, fact.item) not in released]
    arrivals = history.among(t.examinee, "number", {fact.examinee for _, fact in held})
    for examinee in recall.examinees(history, calibration.score, arrivals):
        calibration.remember(examinee)
    for _, fact in held:
        calibration.reserve(fact.examinee, calibration.items[fact.item], fact.expires)
    return held
