"""Look-ups in the past that the engine doesn't hold."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, select

from calibrant.errors import NotFound
from calibrant.store import tables as t


def estimates(
    connection: Connection, calibration: int, item_id: str, after: int, limit: int
) -> Sequence[Row[Any]]:
    item = select(t.item.c.id).where(t.item.c.calibration == calibration, t.item.c.id == item_id)
    if connection.execute(item).first() is None:
        raise NotFound("item_not_found", f"There is no pretest item {item_id!r}.")
    c = t.estimate.c
    query = select(t.estimate).where(c.calibration == calibration, c.item == item_id, c.seq > after)
    return connection.execute(query.order_by(c.seq).limit(limit)).all()


def scores_as_sent(
    connection: Connection, calibration: int, item_id: str, before: float
) -> dict[int, int]:
    c = t.response.c
    query = select(c.examinee, c.score).where(
        c.calibration == calibration, c.item == item_id, c.at < before, c.score.is_not(None)
    )
    return {row.examinee: row.score for row in connection.execute(query)}


def quicker_than(connection: Connection, calibration: int, seconds: float) -> list[tuple[int, str]]:
    """The examinee and item of each counted response that took less than `seconds`."""
    c = t.response.c
    query = select(c.examinee, c.item).where(
        c.calibration == calibration,
        t.after(t.response, 0),
        c.seconds < seconds,
        c.left_out.is_(None),
    )
    return [(examinee, item) for examinee, item in connection.execute(query.order_by(c.seq))]


def tests_of_person(connection: Connection, person_id: str) -> dict[str, list[str]]:
    """The person's examinee ids, by calibration."""
    query = (
        select(t.calibration.c.id, t.examinee.c.id)
        .join(t.calibration, t.calibration.c.number == t.examinee.c.calibration)
        .where(t.examinee.c.person_id == person_id, t.live)
    )
    found: dict[str, list[str]] = {}
    for calibration_id, examinee_id in connection.execute(query):
        found.setdefault(calibration_id, []).append(examinee_id)
    return found
