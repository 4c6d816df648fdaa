"""Bringing examinees and items' responses back into memory."""

from collections.abc import Collection, Iterable, Sequence
from math import inf
from operator import itemgetter
from sys import intern
from typing import NamedTuple

from sqlalchemy import select

from calibrant.engine.corrections.survey import Scope
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Ability, Scorer
from calibrant.engine.examinees.attributes import Attributes
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.facts.examinees import EvidenceReplaced, Stopped
from calibrant.engine.facts.loads import ExamineeStaged, ResponseStaged
from calibrant.store import responses
from calibrant.store import tables as t
from calibrant.store.history import History, Numbered, chunks
from calibrant.store.id_hashes import hasher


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
    facts = history.of_examinees(found, *tables)
    if counted := _files_counted(history, [*arrivals, *facts]):
        facts = sorted([*facts, *counted], key=itemgetter(0))
    for seq, fact in facts:
        if seq <= up_to and (with_turns or isinstance(fact, _ABOUT_EVIDENCE)):
            fact.update(found[fact.examinee], score)
    return list(found.values())


class _FileCounted(NamedTuple):
    """The part that one examinee has in a `LoadCounted`."""

    examinee: int

    def update(self, examinee: Examinee, score: Scorer) -> None:
        examinee.take_staged()


_ABOUT_EVIDENCE = EvidenceReplaced, Stopped, _FileCounted


def _files_counted(history: History, facts: Sequence[Numbered]) -> list[Numbered]:
    moments = {
        (history.counts_from(seq, fact.source), fact.examinee)
        for seq, fact in facts
        if isinstance(fact, ExamineeStaged | ResponseStaged)
    }
    return [(int(seq), _FileCounted(number)) for seq, number in moments if seq < inf]


class Taker(NamedTuple):
    """What a sample holds of an examinee."""

    ability: Ability
    group: str | None
    attributes: Attributes


def takers(history: History, score: Scorer, numbers: Iterable[int]) -> dict[int, Taker]:
    found = {}
    # A chunk at a time, since evidence as sent is many times the size of what is kept of it.
    for chunk in chunks(numbers):
        history.renew()
        arrivals = history.among(t.examinee, "number", chunk)
        for each in examinees(history, score, arrivals, with_turns=False):
            found[each.number] = Taker(each.ability, each.group, each.attributes)
    return found


def respondents(history: History, score: Scorer, item_id: str) -> Sequence[int]:
    """The examinees whose response to the item counts."""
    counted = responses.counted(history, score.rules, Scope(items=[item_id]))
    return [response.examinee for response, _ in counted]


def samples(
    history: History,
    score: Scorer,
    item_ids: Collection[str],
    known: dict[int, Taker] | None = None,
) -> dict[str, Sample]:
    """Examinees who are `known` are not read again, and the others are added to it."""
    rows: dict[str, list[tuple[float, int, int, int, str | None]]] = {key: [] for key in item_ids}
    for response, counted in responses.counted(history, score.rules, Scope(items=item_ids)):
        seq, number, item_id, _, _, _, option, source, _ = response
        since = history.counts_from(seq, source)
        rows[item_id].append((since, seq, number, counted, option and intern(option)))
    known = {} if known is None else known
    numbers = {row[2] for own in rows.values() for row in own}
    known |= takers(history, score, sorted(each for each in numbers if each not in known))
    found = {item_id: Sample() for item_id in item_ids}
    for item_id, sample in found.items():
        for _, _, number, counted, option in sorted(rows.pop(item_id)):
            if number in known:  # or they were erased just now
                ability, group, attributes = known[number]
                sample.add(number, ability, counted, group, attributes, option)
    return found


def items_met(history: History, person_ids: Collection[str]) -> dict[str, set[str]]:
    met: dict[str, set[str]] = {person_id: set() for person_id in person_ids}
    c = t.examinee.c
    query = select(c.person_id, t.assignment.c.item).join(t.assignment)
    for chunk in chunks(map(hasher(history.connection), person_ids)):
        wanted = query.where(c.calibration == history.calibration, c.person_hash.in_(chunk))
        for person_id, item_id in history.connection.execute(wanted):
            met[person_id].add(item_id)
    return met
