"""Bringing examinees and items' responses back into memory."""

from collections.abc import Collection, Sequence
from math import inf

from sqlalchemy import func, select

from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Ability, Scorer
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.facts.examinees import EvidenceReplaced, Stopped
from calibrant.store import tables as t
from calibrant.store.history import History, Numbered, chunks


def examinees(
    history: History,
    score: Scorer,
    arrivals: Sequence[Numbered],
    up_to: float = inf,
    with_turns: bool = True,
) -> list[Examinee]:
    """The examinees of these arrivals as they were at `up_to`. The pool is left untouched."""
    found = {arrived.examinee: arrived.new_examinee(score) for _, arrived in arrivals}
    tables = (t.assignment, t.response, t.event) if with_turns else (t.event,)
    for seq, fact in history.of_examinees(found, *tables):
        if seq <= up_to and (with_turns or isinstance(fact, EvidenceReplaced | Stopped)):
            fact.update(found[fact.examinee], score)
    return list(found.values())


def samples(history: History, score: Scorer, item_ids: Collection[str]) -> dict[str, Sample]:
    c = t.response.c
    query = select(c.seq, c.item, c.examinee, t.counted_score).where(
        c.calibration == history.calibration, c.left_out.is_(None)
    )
    rows = sorted(
        tuple(row)
        for chunk in chunks(item_ids)
        for row in history.connection.execute(query.where(c.item.in_(chunk))).all()
    )
    known: dict[int, tuple[Ability, str | None]] = {}
    # A chunk at a time, since evidence as sent is many times the size of what is kept of it.
    for numbers in chunks(sorted({row[2] for row in rows})):
        arrivals = history.among(t.examinee, "number", numbers)
        for examinee in examinees(history, score, arrivals, with_turns=False):
            known[examinee.number] = examinee.ability, examinee.group
    found = {item_id: Sample() for item_id in item_ids}
    for _, item_id, number, counted in rows:
        ability, group = known[number]
        found[item_id].add(number, ability, counted, group)
    return found


def counts(history: History, item_ids: Collection[str]) -> tuple[dict[str, int], dict[str, int]]:
    """How often each item has been given, and how often omitted."""
    given: dict[str, int] = {}
    omitted: dict[str, int] = {}
    for chunk in chunks(item_ids):
        for found, table, conditions in (
            (given, t.assignment, ()),
            (omitted, t.response, (t.response.c.score.is_(None),)),
        ):
            query = (
                select(table.c.item, func.count())
                .where(table.c.calibration == history.calibration, table.c.item.in_(chunk))
                .where(*conditions)
                .group_by(table.c.item)
            )
            found.update((item, count) for item, count in history.connection.execute(query))
    return given, omitted


def items_met(history: History, person_ids: Collection[str]) -> dict[str, set[str]]:
    met: dict[str, set[str]] = {person_id: set() for person_id in person_ids}
    c = t.examinee.c
    query = select(c.person_id, t.assignment.c.item).join(t.assignment)
    for chunk in chunks(person_ids):
        wanted = query.where(c.calibration == history.calibration, c.person_id.in_(chunk))
        for person_id, item_id in history.connection.execute(wanted):
            met[person_id].add(item_id)
    return met
