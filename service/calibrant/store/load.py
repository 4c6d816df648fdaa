"""Rebuilding a calibration, all but its items' responses, which `warming` reads."""

from collections import Counter
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, Row, Table, exists, func, select

from calibrant.engine.calibration import Calibration
from calibrant.engine.facts.changes import PlacesGiven, SettingsChanged
from calibrant.engine.facts.corrections import Corrected, Erased, Undone
from calibrant.engine.facts.examinees import (
    Arrived,
    Assigned,
    EvidenceReplaced,
    Released,
    ScoreAwaited,
)
from calibrant.engine.facts.pool import Checkpoint
from calibrant.engine.settings import Settings
from calibrant.engine.state import Tally
from calibrant.store import recall
from calibrant.store import tables as t
from calibrant.store.codec import decode
from calibrant.store.history import History, Numbered, chunks


def load(history: History, row: Row[Any]) -> tuple[Calibration, list[tuple[int, Assigned]]]:
    """The calibration, and the assignments that hold places in it."""
    calibration = Calibration(Settings.model_validate_json(row.settings))
    outline = history.outline()
    for _, fact in outline:
        fact.apply(calibration)
    calibration.tally = decode(Tally, row.tally)
    if calibration.loads.current is not None:
        calibration.loads.current.samples = None
    _count_open_items(history, calibration, outline)
    if calibration.learns:
        learned_at = next(seq for seq, fact in outline if isinstance(fact, Checkpoint))
        _load_unlearned(history, calibration, learned_at)
    deadlines = [
        (seq, fact.expire_by)
        for seq, fact in outline
        if isinstance(fact, SettingsChanged) and fact.expire_by is not None
    ]
    return calibration, _load_reservations(history, calibration, row.open_since, deadlines)


def _count_open_items(history: History, calibration: Calibration, outline: list[Numbered]) -> None:
    """A closed item's counts were recorded with its status."""
    open_ids = [item.id for item in calibration.items.values() if item.status.is_open]
    c, load = t.response.c, calibration.loads.current
    given = _count(history, t.assignment, open_ids)
    # By subtraction, each count needs only an index.
    counted = _count(history, t.response, open_ids)
    counted -= _count(history, t.response, open_ids, c.left_out.is_not(None))
    if load is not None:
        counted -= _count(
            history, t.response, open_ids, c.left_out.is_(None), c.source == load.source
        )
    # The rows say whether they counted when they came.
    for _, fact in outline:
        if isinstance(fact, Corrected | Undone):
            counted.update({each.item: each.after - each.before for each in fact.effects})
        elif isinstance(fact, Erased):
            counted.update(fact.once_counted)
        elif isinstance(fact, PlacesGiven):
            counted.update(fact.counted)
    omitted = _count(history, t.response, open_ids, c.left_out.is_not(None), c.score.is_(None))
    unscored = _count_unscored(history, calibration, open_ids)
    for key, item in calibration.items.items():
        item.sample = None
        if item.status.is_open:
            item.responses, item.given = counted[key], given[key]
            item.omitted, item.unscored = omitted[key], unscored[key]


def _count(
    history: History, table: Table, item_ids: list[str], *which: ColumnElement[bool]
) -> Counter[str]:
    c = table.c
    query = select(c.item, func.count()).where(c.calibration == history.calibration, *which)
    found: Counter[str] = Counter()
    for chunk in chunks(item_ids):
        rows = history.connection.execute(query.where(c.item.in_(chunk)).group_by(c.item))
        found.update(dict(rows.all()))
    return found


def _count_unscored(history: History, calibration: Calibration, ids: list[str]) -> Counter[str]:
    """By item, the answers that hold a place until their score comes."""
    if not calibration.tally.late_answers:
        return Counter()
    unscored = {
        (fact.examinee, fact.item)
        for chunk in chunks(ids)
        for _, fact in _without_score(history, calibration, t.assignment.c.item.in_(chunk))
    }
    holds_place = {
        (fact.examinee, fact.item): fact.holds_place
        for _, fact in history.of_examinees({number for number, _ in unscored}, t.event)
        if isinstance(fact, ScoreAwaited)
    }
    return Counter(item for number, item in unscored if holds_place.get((number, item)))


def _without_score(
    history: History, calibration: Calibration, which: ColumnElement[bool]
) -> list[Numbered]:
    """Those of these assignments that have no row among the responses."""
    keys = "calibration", "examinee", "item"
    scored = exists().where(*(t.response.c[name] == t.assignment.c[name] for name in keys))
    if (load := calibration.loads.current) is not None:
        scored = scored.where(t.response.c.source.is_distinct_from(load.source))
    return history.where(t.assignment, which, ~scored)


def _load_unlearned(history: History, calibration: Calibration, learned_at: int) -> None:
    # A file's examinees are learned from in the transaction that makes them count.
    arrived = history.where(
        t.examinee, t.after(t.examinee, learned_at), t.examinee.c.source.is_(None)
    )
    numbers = [
        fact.examinee
        for _, fact in sorted([*arrived, *history.since(learned_at, (t.event,))], key=itemgetter(0))
        if isinstance(fact, Arrived | EvidenceReplaced) and not fact.arrival.provisional
    ]
    arrivals = history.among(t.examinee, "number", numbers)
    examinees = recall.examinees(history, calibration.score, arrivals, with_turns=False)
    evidence = {each.number: each.evidence for each in examinees if each.teaches}
    calibration.unlearned = {number: evidence[number] for number in numbers if number in evidence}


def _load_reservations(
    history: History, calibration: Calibration, open_since: int, deadlines: list[tuple[int, float]]
) -> list[tuple[int, Assigned]]:
    """Each of the `deadlines` holds for the assignments before its seq."""
    unanswered = _without_score(history, calibration, t.after(t.assignment, open_since - 1))
    released = {
        (fact.examinee, fact.item)
        for _, fact in history.since(open_since, (t.event,))
        if isinstance(fact, Released | ScoreAwaited)
    }
    held = [(seq, fact) for seq, fact in unanswered if (fact.examinee, fact.item) not in released]
    arrivals = history.among(t.examinee, "number", {fact.examinee for _, fact in held})
    for examinee in recall.examinees(history, calibration.score, arrivals):
        calibration.remember(examinee)
    for seq, fact in held:
        expires = min([fact.expires, *(deadline for since, deadline in deadlines if seq < since)])
        calibration.reserve(fact.examinee, calibration.items[fact.item], expires)
    return held
