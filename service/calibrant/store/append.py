"""Writing facts to their tables."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, delete

from calibrant.engine.facts.corrections import Corrected, Erased
from calibrant.engine.facts.examinees import Answered, Arrived, Assigned
from calibrant.engine.facts.loads import ExamineeStaged, ResponseStaged, Unstaged
from calibrant.engine.facts.pool import Checkpoint, Estimated, ItemAdded
from calibrant.engine.learning.periods import summaries
from calibrant.engine.state import Fact
from calibrant.store import bulk, erasure, events, staged
from calibrant.store import tables as t
from calibrant.store.codec import KINDS, encode
from calibrant.store.id_hashes import hasher

# Parents before children, for the foreign keys.
_ORDER = (t.item, t.examinee, t.assignment, t.response, t.estimate, t.event, t.checkpoint)


class Author(NamedTuple):
    """Who is behind a transaction's facts, and why."""

    key_id: str | None = None
    note: str | None = None


THE_SERVICE = Author()


def append(
    connection: Connection,
    calibration: int,
    version: int,
    facts: Sequence[Fact],
    now: float,
    author: Author = THE_SERVICE,
    progress: Mapping[str, Any] | None = None,
) -> None:
    """Store `facts` as those that follow `version`, and with them `calibrations.progress`."""
    rows: dict[Table, list[tuple[Any, ...]]] = {table: [] for table in _ORDER}
    erased: list[int] = []
    hashed = hasher(connection)
    for seq, fact in enumerate(facts, version + 1):
        match fact:
            case Assigned():
                rows[t.assignment].append(
                    (calibration, fact.examinee, fact.item, seq, fact.expires)
                )
            case Answered():
                answer = (
                    fact.score,
                    fact.seconds,
                    fact.corrected_score,
                    fact.left_out,
                    fact.option,
                    None,
                )
                rows[t.response].append((calibration, fact.examinee, fact.item, seq, now, *answer))
            case Arrived():
                evidence = fact.arrival.model_dump_json(exclude_defaults=True)
                person = fact.arrival.person_id
                who = hashed(fact.id), person, fact.bank_version, evidence
                ids = fact.id, person and hashed(person)
                source = fact.source if isinstance(fact, ExamineeStaged) else None
                rows[t.examinee].append((calibration, fact.examinee, seq, now, *who, source, *ids))
            case ResponseStaged():
                given = fact.score, fact.seconds, None, fact.left_out, fact.option, fact.source
                rows[t.response].append((calibration, fact.examinee, fact.item, seq, now, *given))
            case Estimated():
                model, responses, values, covariance, *rest = fact.estimate
                estimate = responses, *rest, fact.probe_from, model
                numbers = encode(values), encode(covariance)
                rows[t.estimate].append((calibration, seq, now, fact.item, *estimate, *numbers))
            case ItemAdded():
                added = fact.definition.id, seq, now, encode(fact)
                rows[t.item].append((calibration, *added, *author))
            case Checkpoint():
                shown = encode([each._asdict() for each in summaries(fact.population)])
                rows[t.checkpoint] = [(calibration, seq, encode(fact), shown)]
            case _:
                if isinstance(fact, Unstaged):  # at once, since a new row is about to take its key
                    staged.delete_one(connection, calibration, fact)
                elif isinstance(fact, Erased):
                    erased += fact.examinees
                elif isinstance(fact, Corrected) and fact.erases:
                    erasure.forget_scores(connection, calibration, fact.erases)
                event = KINDS[type(fact)], getattr(fact, "examinee", None), encode(fact)
                rows[t.event].append((calibration, seq, now, *event, *author, events.subject(fact)))

    if rows[t.checkpoint]:
        connection.execute(delete(t.checkpoint).where(t.checkpoint.c.calibration == calibration))
    if facts:
        bulk.write(connection, rows, calibration, progress or {})
    if erased:
        erasure.erase(connection, calibration, erased)
