"""Reads for the dashboard, each at a cost that has a bound however long the history."""

from sqlalchemy import Connection, select

from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Scorer
from calibrant.engine.facts.examinees import EvidenceReplaced
from calibrant.engine.inputs import Arrival
from calibrant.store import recall
from calibrant.store import tables as t
from calibrant.store.history import History, chunks


def arrival_times(connection: Connection, calibration: int, most: int) -> list[tuple[int, float]]:
    """The number and time of the first arrival, the last, and about `most` evenly between."""
    c = t.examinee.c
    own = c.calibration == calibration
    end = select(c.number).where(own, t.after(t.examinee, 0)).limit(1)
    first, last = (connection.scalar(end.order_by(order)) for order in (c.seq, c.seq.desc()))
    if first is None or last is None:
        return []
    numbers = {first + (last - first) * step // most for step in range(most + 1)}
    query = select(c.number, c.at).where(own, c.number.in_(numbers)).order_by(c.number)
    return [(number, at) for number, at in connection.execute(query)]


def latest_evidence(history: History, most: int) -> list[list[Arrival]]:
    """All the evidence of each of the last `most` examinees to arrive."""
    c = t.examinee.c
    query = select(c.number).where(c.calibration == history.calibration, t.after(t.examinee, 0))
    numbers = history.connection.scalars(query.order_by(c.seq.desc()).limit(most)).all()
    arrivals = history.among(t.examinee, "number", numbers)
    evidence = {fact.examinee: [fact.arrival] for _, fact in arrivals}
    for _, fact in history.of_examinees(evidence, t.event):
        if isinstance(fact, EvidenceReplaced):
            evidence[fact.examinee].append(fact.arrival)
    return list(evidence.values())


def latest_responses(
    history: History, score: Scorer, item_id: str, up_to: int, most: int
) -> Sample:
    """The counted responses of an item's last `most` examinees, as of the fact `up_to`."""
    c = t.response.c
    query = select(c.examinee, t.counted_score).where(
        c.calibration == history.calibration,
        c.item == item_id,
        c.left_out.is_(None),
        c.seq <= up_to,
    )
    rows = history.connection.execute(query.order_by(c.examinee.desc()).limit(most))
    scores = {row.examinee: row.counted_score for row in rows}
    sample = Sample()
    for numbers in chunks(sorted(scores)):
        arrivals = history.among(t.examinee, "number", numbers)
        for examinee in recall.examinees(history, score, arrivals, up_to, with_turns=False):
            sample.add(examinee.number, examinee.ability, scores[examinee.number], examinee.group)
    return sample
