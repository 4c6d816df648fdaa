"""Reading every examinee's evidence and answers, a page at a time."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, bindparam, select

from calibrant.engine.corrections.rulebook import Rulebook
from calibrant.engine.corrections.rules import Response
from calibrant.engine.examinees.attributes import NO_ATTRIBUTES, with_levels
from calibrant.engine.inputs.arrival import OperationalResponse
from calibrant.errors import Unavailable
from calibrant.store import responses
from calibrant.store import tables as t
from calibrant.store.history import History
from calibrant.store.moment import Moment

_PAGE = 100  # small, so that other requests wait for no page long

_e, _r, _v = t.examinee.c, t.response.c, t.event.c
_STILL_THERE = select(t.calibration.c.id).where(
    t.calibration.c.number == bindparam("calibration"), t.live
)
_EXAMINEES = (
    select(_e.number, _e.id, _e.evidence, _e.seq, _e.source)
    .where(_e.calibration == bindparam("calibration"), _e.number > bindparam("after"))
    .order_by(_e.number)
    .limit(_PAGE)
)
_ANSWERS = select(*responses.COLUMNS).where(
    _r.calibration == bindparam("calibration"),
    _r.examinee.between(bindparam("first"), bindparam("last")),
)
_EVENTS = select(_v.seq, _v.examinee, _v.kind, _v.fact).where(
    _v.calibration == bindparam("calibration"),
    _v.examinee.between(bindparam("first"), bindparam("last")),
)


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
    operational: Sequence[OperationalResponse] = ()  # the evidence's responses, as corrected


class Page(NamedTuple):
    examinees: list[Stored]
    next: int | None  # the `after` of the next page


def examinees_after(connection: Connection, moment: Moment, after: int) -> Page:
    """No transaction spans pages, so `moment` is what makes them one snapshot."""
    own = {"calibration": moment.calibration}
    if connection.execute(_STILL_THERE, own).first() is None:
        raise Unavailable("export_interrupted", "The calibration was deleted during the export.")
    rules = moment.score.rules
    history = History(connection, moment.calibration)
    rows = connection.execute(_EXAMINEES, {**own, "after": after}).all()
    page = {
        number: Stored(
            number, examinee_id, orjson.loads(evidence), [], source, number in rules.voided
        )
        for number, examinee_id, evidence, seq, source in rows
        if t.BLANKED < history.counts_from(seq, source) <= moment.version
        and number not in rules.erased
    }
    # A file that is still loading may lie between examinees who are part of the snapshot.
    is_last = not rows or (rows[-1].source is None and rows[-1].seq > moment.version)
    following = None if is_last else rows[-1].number
    if not page:
        return Page([], following)
    span = {**own, "first": min(page), "last": max(page)}
    for response in sorted(map(Response._make, connection.execute(_ANSWERS, span).all())):
        seq, number, item, sent, _, seconds, option, source, _ = response
        if number in page and history.counts_from(seq, source) <= moment.version:
            counted = rules.counted(response)
            page[number].answers.append(StoredAnswer(item, sent, counted, seconds, option, source))
    for seq, number, kind, text in sorted(map(tuple, connection.execute(_EVENTS, span).all())):
        if seq > moment.version:
            break
        if (held := page.get(number)) is None:
            continue
        fact = orjson.loads(text)
        if kind == "evidence_replaced":
            group = fact["arrival"].get("group") or held.evidence.get("group")
            levels = (each.get("attributes") for each in (held.evidence, fact["arrival"]))
            about = {"group": group, "attributes": dict(reduce(with_levels, levels, NO_ATTRIBUTES))}
            page[number] = held._replace(evidence=fact["arrival"] | about)
        elif kind == "score_awaited" and all(each.item != fact["item"] for each in held.answers):
            known = fact["seconds"], fact.get("option")
            held.answers.append(StoredAnswer(fact["item"], None, None, *known, pending=True))
        elif kind == "stopped" and fact["reason"] == "voided":
            page[number] = held._replace(voided=True)
    return Page([_corrected(each, rules) for each in page.values()], following)


def _corrected(held: Stored, rules: Rulebook) -> Stored:
    sent = held.evidence.get("responses") or ()
    return held._replace(operational=rules.evidence(held.number, sent))
