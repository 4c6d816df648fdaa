"""Reads for the dashboard, each at a cost that has a bound however long the history."""

from collections import defaultdict
from collections.abc import Container, Sequence
from heapq import nlargest
from typing import NamedTuple

from sqlalchemy import Connection, select

from calibrant.engine.corrections.survey import Scope
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Scorer
from calibrant.engine.facts.examinees import EvidenceReplaced, ScoreAwaited
from calibrant.engine.inputs.arrival import Arrival
from calibrant.store import recall, responses
from calibrant.store import tables as t
from calibrant.store.history import History, chunks


class Sitting(NamedTuple):
    given: int
    counted: int  # the responses that count, or will once they are scored
    left_early: bool


def arrival_times(
    connection: Connection, calibration: int, most: int, files: Sequence[range] = ()
) -> list[tuple[int, float]]:
    """The number and time of the first arrival, the last, and about `most` evenly between.

    They are numbered as if those in `files`, which must be in order, had never been set aside.
    """
    c = t.examinee.c
    own = (c.calibration == calibration) & c.source.is_(None)
    end = select(c.number).where(own, t.after(t.examinee, 0)).limit(1)
    first, last = (connection.scalar(end.order_by(order)) for order in (c.seq, c.seq.desc()))
    if first is None or last is None:
        return []
    first, last = (n - sum(len(each) for each in files if each.stop <= n) for n in (first, last))
    places = {first + (last - first) * step // most for step in range(most + 1)}
    numbers = {_number_of(place, files): place for place in places}
    query = (
        select(c.number, c.at)
        .where(own, c.number.in_(numbers), c.seq != t.BLANKED)
        .order_by(c.number)
    )
    return [(numbers[number], at) for number, at in connection.execute(query)]


def _number_of(place: int, files: Sequence[range]) -> int:
    for each in files:
        if each.start <= place:
            place += len(each)
    return place


def _latest_arrivals(history: History, most: int) -> Sequence[int]:
    c = t.examinee.c
    query = select(c.number).where(c.calibration == history.calibration, t.after(t.examinee, 0))
    query = query.where(c.source.is_(None)).order_by(c.seq.desc()).limit(most)
    return history.connection.scalars(query).all()


def latest_sittings(
    history: History, most: int, now: float, set_aside: Container[str]
) -> list[Sitting]:
    """Of those among the last `most` arrivals who were given an item, and have finished or left.

    Answers to the items `set_aside` are passed over.
    """
    numbers = _latest_arrivals(history, most)
    counts = {
        # A response that came as its item filled up was the examinee's all the same.
        (row.examinee, row.item): row.left_out in (None, "no_place")
        for row in history.rows_among(t.response, "examinee", numbers)
    }
    for _, fact in history.of_examinees(numbers, t.event):
        if isinstance(fact, ScoreAwaited):
            counts.setdefault((fact.examinee, fact.item), True)
    outcomes: dict[int, list[bool | None]] = defaultdict(list)  # None where no answer came
    at_work = set()
    for row in history.rows_among(t.assignment, "examinee", numbers):
        outcome = counts.get((row.examinee, row.item))
        if outcome is None or row.item not in set_aside:
            outcomes[row.examinee].append(outcome)
        if outcome is None and row.expires > now:
            at_work.add(row.examinee)
    ended = (own for number, own in outcomes.items() if number not in at_work)
    return [Sitting(len(own), own.count(True), None in own) for own in ended]


def latest_evidence(history: History, most: int) -> list[list[Arrival]]:
    """All the evidence of each of the last `most` examinees to arrive."""
    arrivals = history.among(t.examinee, "number", _latest_arrivals(history, most))
    evidence = {fact.examinee: [fact.arrival] for _, fact in arrivals}
    for _, fact in history.of_examinees(evidence, t.event):
        if isinstance(fact, EvidenceReplaced):
            evidence[fact.examinee].append(fact.arrival)
    return list(evidence.values())


def latest_responses(
    history: History, score: Scorer, item_id: str, up_to: int, most: int
) -> Sample:
    """The counted responses of an item's last `most` examinees, as of the fact `up_to`."""
    counted = responses.counted(history, score.rules, Scope(items=[item_id]), up_to)
    scores = dict(nlargest(most, ((response.examinee, own) for response, own in counted)))
    sample = Sample()
    for numbers in chunks(sorted(scores)):
        arrivals = history.among(t.examinee, "number", numbers)
        for examinee in recall.examinees(history, score, arrivals, up_to, with_turns=False):
            sample.add(
                examinee.number,
                examinee.ability,
                scores[examinee.number],
                examinee.group,
                examinee.attributes,
            )
    return sample
