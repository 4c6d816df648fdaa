"""Reading every examinee's evidence and answers, a page at a time."""

from functools import reduce
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, bindparam, select

from calibrant.engine.examinees.attributes import NO_ATTRIBUTES, with_levels
from calibrant.errors import Unavailable
from calibrant.store import tables as t
from calibrant.store.history import History

_PAGE = 100  # small, so that other requests wait for no page long

_e, _r, _v, _c = t.examinee.c, t.response.c, t.event.c, t.calibration.c
_EPOCH = select(_c.epoch).where(_c.number == bindparam("calibration"))
_EXAMINEES = (
    select(_e.number, _e.id, _e.evidence, _e.seq, _e.source)
    .where(_e.calibration == bindparam("calibration"), _e.number > bindparam("after"))
    .order_by(_e.number)
    .limit(_PAGE)
)
_ANSWERS = select(
    _r.seq, _r.examinee, _r.item, _r.score, t.counted_score, _r.seconds, _r.option, _r.source
).where(
    _r.calibration == bindparam("calibration"),
    _r.examinee.between(bindparam("first"), bindparam("last")),
)
_EVENTS = select(_v.seq, _v.examinee, _v.kind, _v.fact).where(
    _v.calibration == bindparam("calibration"),
    _v.examinee.between(bindparam("first"), bindparam("last")),
)


class Moment(NamedTuple):
    """A calibration as it stood after the fact numbered `version`."""

    calibration: int
    version: int
    epoch: int


class StoredAnswer(NamedTuple):
    item: str
    sent_score: int | None
    counted_score: int | None
    seconds: float | None
    option: str | None = None
    source: str | None = None
    pending: bool = False


class Stored(NamedTuple):
    number: int
    id: str
    # The arrival's fields as JSON has them: the last evidence sent, and the last levels.
    evidence: dict[str, Any]
    answers: list[StoredAnswer]
    source: str | None
    voided: bool = False


class Page(NamedTuple):
    examinees: list[Stored]
    next: int | None  # the `after` of the next page


def examinees_after(connection: Connection, moment: Moment, after: int) -> Page:
    """No transaction spans pages, so `moment` is what makes them one snapshot."""
    own = {"calibration": moment.calibration}
    if connection.execute(_EPOCH, own).scalar() != moment.epoch:
        raise Unavailable(
            "export_interrupted", "Responses were corrected or deleted during the export."
        )
    history = History(connection, moment.calibration)
    rows = connection.execute(_EXAMINEES, {**own, "after": after}).all()
    page = {
        number: Stored(number, examinee_id, orjson.loads(evidence), [], source)
        for number, examinee_id, evidence, seq, source in rows
        if history.counts_from(seq, source) <= moment.version
    }
    # A file that is still loading may lie between examinees who are part of the snapshot.
    is_last = not rows or (rows[-1].source is None and rows[-1].seq > moment.version)
    following = None if is_last else rows[-1].number
    if not page:
        return Page([], following)
    span = {**own, "first": min(page), "last": max(page)}
    for seq, number, *answer in sorted(map(tuple, connection.execute(_ANSWERS, span).all())):
        if history.counts_from(seq, answer[-1]) <= moment.version:
            page[number].answers.append(StoredAnswer(*answer))
    for seq, number, kind, text in sorted(map(tuple, connection.execute(_EVENTS, span).all())):
        if seq > moment.version:
            break
        fact, held = orjson.loads(text), page[number]
        if kind == "evidence_replaced":
            group = fact["arrival"].get("group") or held.evidence.get("group")
            levels = (each.get("attributes") for each in (held.evidence, fact["arrival"]))
            about = {"group": group, "attributes": dict(reduce(with_levels, levels, NO_ATTRIBUTES))}
            page[number] = held._replace(evidence=fact["arrival"] | about)
        elif kind == "score_awaited" and all(each.item != fact["item"] for each in held.answers):
            sent = fact["seconds"], fact.get("option")
            held.answers.append(StoredAnswer(fact["item"], None, None, *sent, pending=True))
        elif kind == "stopped" and fact["reason"] == "voided":
            page[number] = held._replace(voided=True)
    return Page(list(page.values()), following)
