"""Removing all that is stored of some examinees.

An examinee's own row is blanked and never deleted. Deleting it would make SQLite move its
neighbours, and leave copies of their ids where a later erasure can't reach them.
"""

from collections.abc import Collection, Sequence

import orjson
from sqlalchemy import Connection, bindparam, delete, select, update

from calibrant.engine.facts.corrections import Corrected
from calibrant.store import tables as t
from calibrant.store.codec import KINDS, encode
from calibrant.store.history import History
from calibrant.store.id_hashes import hasher

_c = t.examinee.c
_BLANK = (
    update(t.examinee)
    .where(_c.calibration == bindparam("own"), _c.number == bindparam("who"))
    .values(seq=t.BLANKED, at=0, id="", person_id=None, person_hash=None, evidence="", source=None)
)


def erase(connection: Connection, calibration: int, numbers: Sequence[int]) -> None:
    """Their ids are remembered by a hash, so that no file brings them back."""
    query = select(_c.id, _c.number).where(_c.calibration == calibration, _c.number.in_(numbers))
    number_of = dict(connection.execute(query).all())
    # An id may have been used and erased before, and a hash can stand only once.
    new = number_of.keys() - erased_among(History(connection, calibration), number_of)
    hashed = hasher(connection, erased=True)
    _blank(connection, calibration, numbers, {number_of[each]: hashed(each) for each in new})


def forget_scores(connection: Connection, calibration: int, numbers: Collection[int]) -> None:
    """Take these examinees out of the corrections that name a score for each examinee."""
    c, gone = t.event.c, set(map(str, numbers))
    own = c.calibration == calibration, c.subject.is_not(None), c.kind == KINDS[Corrected]
    query = select(c.seq, c.fact).where(*own, c.fact.contains('"scores":{'))
    for seq, text in connection.execute(query).all():
        fact = orjson.loads(text)
        scores = fact["correction"]["rule"].get("scores") or {}
        if theirs := gone & scores.keys():
            for number in theirs:
                del scores[number]
            which = c.calibration == calibration, c.seq == seq
            connection.execute(update(t.event).where(*which).values(fact=encode(fact)))


def discard(connection: Connection, calibration: int, numbers: Sequence[int]) -> None:
    """For the examinees of a file that never came to count."""
    _blank(connection, calibration, numbers, {})


def erased_among(history: History, examinee_ids: Collection[str]) -> set[str]:
    hashed = hasher(history.connection, erased=True)
    by_hash = {hashed(each): each for each in examinee_ids}
    return {by_hash[row.id_hash] for row in history.rows_among(t.examinee, "id_hash", by_hash)}


def _blank(
    connection: Connection, calibration: int, numbers: Sequence[int], hashes: dict[int, str]
) -> None:
    if not numbers:
        return
    for table in (t.event, t.response, t.assignment):
        theirs = table.c.calibration == calibration, table.c.examinee.in_(numbers)
        connection.execute(delete(table).where(*theirs))
    rows = [{"own": calibration, "who": n, "id_hash": hashes.get(n, f"#{n}")} for n in numbers]
    connection.execute(_BLANK, rows)
