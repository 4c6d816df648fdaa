"""Look-ups in the past that the engine doesn't hold."""

from collections.abc import Collection, Iterable, Sequence
from math import inf
from typing import Any

from sqlalchemy import Connection, Row, func, select

from calibrant.errors import NotFound
from calibrant.store import tables as t
from calibrant.store.history import History
from calibrant.store.id_hashes import hasher


def estimates(
    connection: Connection, calibration: int, item_id: str, after: int, limit: int
) -> Sequence[Row[Any]]:
    item = select(t.item.c.id).where(t.item.c.calibration == calibration, t.item.c.id == item_id)
    if connection.execute(item).first() is None:
        raise NotFound("item_not_found", f"There is no pretest item {item_id!r}.")
    c = t.estimate.c
    query = select(t.estimate).where(c.calibration == calibration, c.item == item_id, c.seq > after)
    return connection.execute(query.order_by(c.seq).limit(limit)).all()


def last_response_before(connection: Connection, calibration: int, item_id: str, at: float) -> int:
    """The seq of the item's last response before that time, or 0."""
    c = t.response.c
    query = select(c.seq).where(c.calibration == calibration, c.item == item_id, c.at < at)
    return max(connection.scalars(query), default=0)


def arrivals_before(connection: Connection, calibration: int, at: float) -> int:
    """The arrival number after that of the last examinee who was stored before that time."""
    c = t.examinee.c
    own = c.calibration == calibration, t.after(t.examinee, 0)
    last = connection.scalar(select(func.max(c.number)).where(*own, c.at < at))
    return 0 if last is None else int(last) + 1


def numbers_of(history: History, examinee_ids: Collection[str], staged: bool) -> dict[str, int]:
    """Of those that are stored. With `staged`, also of those in a file that doesn't count yet."""
    hashes = list(map(hasher(history.connection), examinee_ids))
    return {
        row.id: row.number
        for row in history.rows_among(t.examinee, "id_hash", hashes)
        if staged or history.counts_from(row.seq, row.source) < inf
    }


def respondents(connection: Connection, calibration: int, item_id: str) -> set[int]:
    """Those whose answer to the item is stored, whether or not it counts."""
    c = t.response.c
    query = select(c.examinee).where(c.calibration == calibration, c.item == item_id)
    return set(connection.scalars(query))


def event(connection: Connection, calibration: int, seq: int) -> Row[Any] | None:
    c = t.event.c
    query = select(t.event).where(c.calibration == calibration, c.seq == seq)
    return connection.execute(query).first()


def events_of_kinds(connection: Connection, calibration: int, *kinds: str) -> Iterable[Row[Any]]:
    """Oldest first. They must be kinds that the history shows."""
    c = t.event.c
    query = select(t.event).where(
        c.calibration == calibration, c.subject.is_not(None), c.kind.in_(kinds)
    )
    return connection.execute(query.order_by(c.seq))


def tests_of_person(connection: Connection, person_id: str) -> dict[str, list[str]]:
    """The person's examinee ids, by calibration."""
    query = (
        select(t.calibration.c.id, t.examinee.c.id)
        .join(t.calibration, t.calibration.c.number == t.examinee.c.calibration)
        .where(t.examinee.c.person_hash == hasher(connection)(person_id), t.live)
    )
    found: dict[str, list[str]] = {}
    for calibration_id, examinee_id in connection.execute(query):
        found.setdefault(calibration_id, []).append(examinee_id)
    return found
