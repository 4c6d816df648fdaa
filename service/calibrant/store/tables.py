"""The tables. `seq` numbers a calibration's facts in one order across all of them.

Times are seconds since the Unix epoch. SQLModel's constructors skip validation, so the rules that
matter are constraints.

A query planner knows nothing of a new calibration, and takes `calibration = ?` to match a row or
two. Given an index that starts with that column, it will scan the calibration's whole history. So
keys start with the examinee or the item, and the index on seq serves only queries built by `after`.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    ColumnElement,
    Double,
    ForeignKeyConstraint,
    Index,
    PrimaryKeyConstraint,
    Table,
    Text,
    UniqueConstraint,
    and_,
    literal_column,
    text,
)
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "pk": "%(table_name)s_pk",
    "uq": "%(table_name)s_%(column_0_N_name)s_uq",
    "fk": "%(table_name)s_%(referred_table_name)s_fk",
}
# Rows stored in key order, which spares SQLite a second tree for each table.
_CLUSTERED = {"sqlite_with_rowid": False}
BLANKED = 0  # the seq of an examinee's row once `erasure` has emptied it


def _big(**options: Any) -> Any:
    return Field(sa_type=BigInteger, **options)


def _real() -> Any:
    return Field(sa_type=Double)


def _text(**options: Any) -> Any:
    return Field(sa_type=Text, **options)


def _owner() -> Any:
    return Field(primary_key=True, foreign_key="calibration.number")


def _partial(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


def _by_seq(table: str) -> Index:
    return _partial(f"{table}_by_seq", "calibration", "seq", where="seq > 0")


def is_by_seq(table: Table) -> bool:
    return any(index.name == f"{table.name}_by_seq" for index in table.indexes)


def after(table: Table, seq: Any) -> ColumnElement[bool]:
    """The rows after `seq`. The second term is always true, and unlocks the index."""
    return and_(table.c.seq > seq, table.c.seq > literal_column("0"))


class CalibrationRow(SQLModel, table=True):
    """Locked by whoever writes to the calibration."""

    __tablename__ = "calibration"

    number: int | None = Field(default=None, primary_key=True)
    id: str = _text(unique=True)
    settings: str = _text()
    request_digest: str = _text()
    created_at: float = _real()
    version: int = _big()  # the last fact's seq
    open_since: int = _big()  # no assignment before this seq still holds a place
    tally: str = _text()
    statuses: str = _text()
    phase: str = _text()
    warnings: str | None = _text()  # as JSON; NULL until the first write after an upgrade
    unsettled: bool | None  # whether work is left that any replica may take up
    claimed_until: float | None = _real()  # by the replica at that work, which spares the others


class ItemRow(SQLModel, table=True):
    __tablename__ = "item"
    __table_args__ = (PrimaryKeyConstraint("id", "calibration"), _by_seq("item"))

    calibration: int = _owner()
    id: str = _text(primary_key=True)
    seq: int = _big()
    at: float = _real()
    fact: str = _text()
    key_id: str | None = _text()  # as for an event
    note: str | None = _text()


class ExamineeRow(SQLModel, table=True):
    __tablename__ = "examinee"
    __table_args__ = (
        PrimaryKeyConstraint("number", "calibration"),
        UniqueConstraint("id_hash", "calibration", name="examinee_id_calibration_uq"),
        _by_seq("examinee"),
        _partial(
            "examinee_by_person", "person_hash", "calibration", where="person_hash IS NOT NULL"
        ),
        _partial("examinee_blanked", "calibration", "number", where=f"seq = {BLANKED}"),
    )

    # No foreign key: on PostgreSQL its check would cost a query for every row.
    calibration: int = Field(primary_key=True)
    number: int = _big(primary_key=True)
    seq: int = _big()
    at: float = _real()
    id_hash: str = _text()  # see `id_hashes`
    person_id: str | None = _text()
    bank_version: int
    evidence: str = _text()  # as first sent; replacements are events
    source: str | None = _text()  # the file it came in; NULL for an arrival
    id: str = _text(sa_column_kwargs={"server_default": ""})
    person_hash: str | None = _text()


class AssignmentRow(SQLModel, table=True):
    __tablename__ = "assignment"
    __table_args__ = (
        ForeignKeyConstraint(
            ["examinee", "calibration"],
            ["examinee.number", "examinee.calibration"],
            ondelete="CASCADE",
        ),
        PrimaryKeyConstraint("examinee", "calibration", "item"),
        _by_seq("assignment"),
        Index("assignment_by_item", "item", "calibration", "examinee"),
        _CLUSTERED,
    )

    calibration: int = Field(primary_key=True)
    examinee: int = _big(primary_key=True)
    item: str = _text(primary_key=True)
    seq: int = _big()
    expires: float = _real()


class ResponseRow(SQLModel, table=True):
    __tablename__ = "response"
    __table_args__ = (
        ForeignKeyConstraint(
            ["examinee", "calibration"],
            ["examinee.number", "examinee.calibration"],
            ondelete="CASCADE",
        ),
        CheckConstraint("score >= 0", name="response_score"),
        CheckConstraint("corrected_score >= 0", name="response_corrected_score"),
        CheckConstraint("score IS NOT NULL OR left_out IS NOT NULL", name="response_counts"),
        PrimaryKeyConstraint("examinee", "calibration", "item"),
        _by_seq("response"),
        Index("response_by_item", "item", "calibration", "examinee"),
        _partial("response_left_out", "item", "calibration", "score", where="left_out IS NOT NULL"),
        _CLUSTERED,
    )

    calibration: int = Field(primary_key=True)
    examinee: int = _big(primary_key=True)
    item: str = _text(primary_key=True)
    seq: int = _big()
    at: float = _real()
    score: int | None  # as sent, and never changed; NULL is an omission
    seconds: float | None = _real()
    corrected_score: int | None  # what release 0.1's rescoring put in its place
    left_out: str | None = _text()  # why it didn't count when it came; see `Rulebook.counted`
    option: str | None = _text()  # the one chosen, where it is known
    source: str | None = _text()  # the file it came in; see `History.counts_from`


class EstimateRow(SQLModel, table=True):
    __tablename__ = "estimate"
    __table_args__ = (
        CheckConstraint("responses > 0", name="estimate_sound"),
        PrimaryKeyConstraint("item", "calibration", "seq"),
        _by_seq("estimate"),
    )

    calibration: int = Field(primary_key=True)
    seq: int = _big(primary_key=True)
    at: float = _real()
    item: str = _text(primary_key=True)
    responses: int
    at_bound: bool
    flat_chance: float = _real()
    audience: float = _real()
    probe_from: float | None = _real()
    model: str = _text()
    item_values: str = _text()  # as JSON, like the covariance: a, the thresholds and c
    covariance: str = _text()


class EventRow(SQLModel, table=True):
    """The rarer facts, as JSON."""

    __tablename__ = "event"
    __table_args__ = (
        PrimaryKeyConstraint("seq", "calibration"),
        _by_seq("event"),
        Index("event_by_examinee", "examinee", "calibration"),
        _partial("event_shown", "calibration", "seq", where="subject IS NOT NULL"),
        _partial("event_by_subject", "subject", "calibration", "seq", where="subject IS NOT NULL"),
    )

    calibration: int = _owner()
    seq: int = _big(primary_key=True)
    at: float = _real()
    kind: str = _text()
    examinee: int | None = _big()
    fact: str = _text()
    key_id: str | None = _text()  # the admin key behind it, where it is known
    note: str | None = _text()
    subject: str | None = _text()  # see `events.subject`


class CheckpointRow(SQLModel, table=True):
    __tablename__ = "checkpoint"

    calibration: int = _owner()
    seq: int = _big()
    fact: str = _text()
    populations: str = _text()  # the part of it that is shown, which is quick to read


class KeyRow(SQLModel, table=True):
    __tablename__ = "api_key"
    __table_args__ = (
        CheckConstraint("role IN ('admin', 'delivery', 'viewer')", name="api_key_role"),
    )

    id: str = _text(primary_key=True)
    digest: str = _text(unique=True)
    role: str = _text()
    label: str | None = _text()
    calibrations: str | None = _text()
    generated: bool
    created_at: float = _real()
    revoked_at: float | None = _real()


class HashKeyRow(SQLModel, table=True):
    """One row, which the migration makes. See `id_hashes`."""

    __tablename__ = "examinee_hash_key"

    value: str = _text(primary_key=True)


class AuditRow(SQLModel, table=True):
    __tablename__ = "audit"
    __table_args__ = (Index("audit_by_calibration", "calibration", "number"),)

    number: int | None = Field(default=None, primary_key=True)
    at: float = _real()
    key_id: str = _text()
    action: str = _text()
    calibration: str | None = _text()
    detail: str = _text()


# The store works in bulk, so it uses the tables and not the ORM.
_TABLES: dict[str, Table] = dict(SQLModel.metadata.tables)
calibration = _TABLES["calibration"]
item = _TABLES["item"]
examinee = _TABLES["examinee"]
assignment = _TABLES["assignment"]
response = _TABLES["response"]
estimate = _TABLES["estimate"]
event = _TABLES["event"]
checkpoint = _TABLES["checkpoint"]
api_key = _TABLES["api_key"]
audit = _TABLES["audit"]
hash_key = _TABLES["examinee_hash_key"]

# Children before their parents. The audit trail names a calibration by its id, and is not here.
OF_A_CALIBRATION = [
    table
    for table in reversed(SQLModel.metadata.sorted_tables)
    if "calibration" in table.c and table is not audit
]
# A deleted calibration's id starts with this until its rows are gone. No other id may.
DELETED = "/"
live = ~calibration.c.id.startswith(DELETED)
