"""Reading a calibration's facts back from their tables."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from itertools import islice
from math import inf
from operator import itemgetter
from typing import Any, TypeVar

import orjson
from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    Table,
    bindparam,
    func,
    literal_column,
    select,
    tuple_,
)

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.facts.examinees import Answered, Arrived, Assigned
from calibrant.engine.facts.loads import ExamineeStaged, LoadCounted, ResponseStaged
from calibrant.engine.facts.pool import Checkpoint, Estimated, ItemAdded
from calibrant.engine.inputs.arrival import Arrival
from calibrant.store import tables as t
from calibrant.store.codec import EVENTS, KINDS, decode
from calibrant.store.id_hashes import hasher

T = TypeVar("T")
Numbered = tuple[int, Any]  # a fact, after its seq


def estimate_in(row: Row[Any]) -> Estimate:
    values = tuple(orjson.loads(row.item_values))
    covariance = tuple(map(tuple, orjson.loads(row.covariance)))
    rest = row.at_bound, row.flat_chance, row.audience
    return Estimate(row.model, row.responses, values, covariance, *rest)


def _arrival_in(row: Row[Any]) -> Arrived:
    who = row.number, row.id, Arrival.model_validate_json(row.evidence), row.bank_version
    return Arrived(*who) if row.source is None else ExamineeStaged(*who, source=row.source)


def _response_in(row: Row[Any]) -> Answered | ResponseStaged:
    answer = row.examinee, row.item, row.score, row.seconds, row.left_out
    if row.source is None:
        return Answered(*answer, row.corrected_score, row.option)
    return ResponseStaged(*answer, row.source, row.option)


_FACTS: dict[Table, Callable[[Row[Any]], Any]] = {
    t.item: lambda row: decode(ItemAdded, row.fact),
    t.examinee: _arrival_in,
    t.assignment: lambda row: Assigned(row.examinee, row.item, row.expires),
    t.response: _response_in,
    t.estimate: lambda row: Estimated(row.item, estimate_in(row), row.probe_from),
    t.event: lambda row: decode(EVENTS[row.kind], row.fact),
    t.checkpoint: lambda row: decode(Checkpoint, row.fact),
}
_CHUNK = 1000


def fact_in(table: Table, row: Row[Any]) -> Any:
    return _FACTS[table](row)


def chunks(values: Iterable[T], size: int | None = None) -> Iterator[Sequence[T]]:
    """Pieces small enough for an IN clause."""
    rest = iter(values)
    return iter(lambda: list(islice(rest, size or _CHUNK)), [])


class History:
    """Each method gives facts in the order they happened."""

    def __init__(
        self,
        connection: Connection,
        calibration: int,
        gate: AbstractContextManager[object] | None = None,
    ) -> None:
        self.connection = connection
        self._gate = gate  # which a long read passes between its snapshots
        self.calibration = calibration
        self._counted: dict[str, float] = {}  # by source, the seq at which a file came to count

    def counts_from(self, seq: int, source: str | None) -> float:
        """The seq at which a row takes effect: its own or, from a file, the file's. Else inf."""
        if source is None:
            return seq
        if source not in self._counted:
            c = t.event.c
            counted = self.where(t.event, c.examinee.is_(None), c.kind == KINDS[LoadCounted])
            self._counted |= {source: inf} | {fact.source: at for at, fact in counted}
        return self._counted[source]

    def renew(self) -> None:
        """A long read that needs no single snapshot takes a new one here.

        SQLite's WAL grows for as long as a snapshot is held, and exams wait while it is folded in.
        """
        if self._gate is not None:
            self.connection.rollback()
            with self._gate:
                pass

    def last_seq(self) -> int:
        query = select(t.calibration.c.version).where(t.calibration.c.number == self.calibration)
        return int(self.connection.scalar(query) or 0)

    def use(self, connection: Connection) -> None:
        """For a new transaction, in which a file may count that didn't in the last."""
        self.connection = connection
        if inf in self._counted.values():
            self._counted.clear()

    def since(self, seq: int, tables: Collection[Table] = _FACTS) -> list[Numbered]:
        return _merged(*(self._read(table, _since(table), seq=seq) for table in tables))

    def among(self, table: Table, column: str, values: Collection[Any]) -> list[Numbered]:
        query = _among(table, column)
        return _merged(*(self._read(table, query, values=chunk) for chunk in chunks(values)))

    def arrivals_of(self, examinee_ids: Iterable[str]) -> list[Numbered]:
        return self.among(t.examinee, "id_hash", list(map(hasher(self.connection), examinee_ids)))

    def rows_among(self, table: Table, column: str, values: Collection[Any]) -> Iterator[Row[Any]]:
        """Like `among`, but as they are stored and in any order."""
        for chunk in chunks(values):
            given = {"calibration": self.calibration, "values": chunk}
            yield from self.connection.execute(_among(table, column), given).all()

    def where(self, table: Table, *conditions: ColumnElement[bool]) -> list[Numbered]:
        return _merged(self._read(table, _own(table).where(*conditions)))

    def of_examinees(self, numbers: Collection[int], *tables: Table) -> list[Numbered]:
        return _merged(*(self.among(table, "examinee", numbers) for table in tables))

    def outline(self) -> list[Numbered]:
        """All but what concerns single examinees, and of the estimates only each item's last."""
        earlier = t.estimate.alias()
        last = (
            select(func.max(earlier.c.seq))
            .where(earlier.c.calibration == self.calibration, earlier.c.item == t.item.c.id)
            .scalar_subquery()
        )
        last_of_each = select(t.item.c.id, last).where(
            t.item.c.calibration == self.calibration, t.after(t.item, 0)
        )
        return _merged(
            self.since(0, (t.item, t.checkpoint)),
            self.where(t.event, t.event.c.examinee.is_(None)),
            self.where(t.estimate, tuple_(t.estimate.c.item, t.estimate.c.seq).in_(last_of_each)),
        )

    def _read(self, table: Table, query: Select[Any], **values: Any) -> list[Numbered]:
        rows = self.connection.execute(query, {"calibration": self.calibration, **values}).all()
        fact = _FACTS[table]
        if table is t.examinee:
            rows = [row for row in rows if row.seq != t.BLANKED]
        return [(row.seq, fact(row)) for row in rows]


def _own(table: Table) -> Select[Any]:
    return select(table).where(table.c.calibration == bindparam("calibration"))


@cache
def _since(table: Table) -> Select[Any]:
    return _own(table).where(t.after(table, bindparam("seq")))


@cache
def _among(table: Table, column: str) -> Select[Any]:
    listed = table.c[column].in_(bindparam("values", expanding=True))
    if column != "id_hash":
        return _own(table).where(listed)
    # The sum leaves only the index of ids to use. Otherwise PostgreSQL may keep a plan, made while
    # the table was empty, that reads all the calibration's examinees for each part of a file.
    return select(table).where(
        listed, table.c.calibration + literal_column("0") == bindparam("calibration")
    )


def _merged(*lists: list[Numbered]) -> list[Numbered]:
    return sorted((fact for facts in lists for fact in facts), key=itemgetter(0))
