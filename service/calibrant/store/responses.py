"""Reading stored responses, and the scores that count under a calibration's corrections."""

from collections.abc import Iterable, Iterator

from sqlalchemy import ColumnElement, func, select

from calibrant.engine.corrections.rulebook import Rulebook
from calibrant.engine.corrections.rules import NOW, Response
from calibrant.engine.corrections.survey import Scope
from calibrant.store import tables as t
from calibrant.store.history import History, chunks

_ROWS_AT_ONCE = 2_000  # so that no step keeps other threads waiting long
# What one query asks for, since PostgreSQL's driver holds all of a result in memory.
_FACTS_AT_ONCE = 20_000
_ITEMS_AT_ONCE = 50

_c = t.response.c
_score = func.coalesce(_c.corrected_score, _c.score)
# A `Response`. Whether it counts is for a `Rulebook` to say, and never for SQL.
COLUMNS = (
    _c.seq,
    _c.examinee,
    _c.item,
    _c.score,
    _score,
    _c.seconds,
    _c.option,
    _c.source,
    _c.left_out,
)


def in_scope(history: History, scope: Scope, up_to: int = NOW) -> Iterator[Response]:
    parts: Iterable[ColumnElement[bool]]
    if scope.items is not None:
        parts = map(_c.item.in_, chunks(scope.items, _ITEMS_AT_ONCE))
    elif scope.examinees is not None:
        parts = map(_c.examinee.in_, chunks(sorted(scope.examinees)))
    else:
        parts = (
            t.after(t.response, at) & (_c.seq <= at + _FACTS_AT_ONCE)
            for at in range(scope.after, min(up_to, history.last_seq()), _FACTS_AT_ONCE)
        )
    query = select(*COLUMNS).where(_c.calibration == history.calibration)
    if scope.quicker_than is not None:
        query = query.where(_c.seconds < scope.quicker_than)
    if scope.only_no_place:  # the first two terms are what the index of left-out responses serves
        query = query.where(
            _c.left_out.is_not(None), _c.score.is_not(None), _c.left_out == "no_place"
        )
    for part in parts:
        history.renew()
        for some in history.connection.execute(query.where(part)).partitions(_ROWS_AT_ONCE):
            yield from (Response._make(row) for row in some if row[0] <= up_to)


def in_effect(history: History, scope: Scope, up_to: int = NOW) -> Iterator[Response]:
    """Without those of files that didn't count by the fact `up_to`."""
    return (
        response
        for response in in_scope(history, scope, up_to)
        if response.source is None or history.counts_from(0, response.source) <= up_to
    )


def counted(
    history: History, rules: Rulebook, scope: Scope, up_to: int = NOW
) -> Iterator[tuple[Response, int]]:
    """Those that count, each with the score that counts."""
    for response in in_effect(history, scope, up_to):
        if (score := rules.counted(response)) is not None:
            yield response, score
