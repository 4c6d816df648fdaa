"""A model for each item, scores above 1, and responses that say why they don't count.

It runs in one transaction, so an interruption leaves the first schema whole.
"""

import json
import secrets
from base64 import b64encode
from bisect import bisect_right
from collections.abc import Callable
from hashlib import blake2b
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any

import sqlalchemy as sa
from alembic import op

from calibrant_migrations.accents import compose_accents

revision = "0002"
down_revision = "0001"

_ROWS_AT_ONCE = 2000
_OLD_ESTIMATE = ("a", "b", "c", "se_a", "se_b", "se_c", "r_ab", "r_ac", "r_bc")
_CLUSTERED = {"sqlite_with_rowid": False}
_SHOWN = "status_changed", "flagged", "bank_revised", "rapid_guesses_defined", "random_phase_ended"
# The kind of fact that an audited action leaves, where it is not a change of status.
_RESULTS = {
    "create": "created",
    "add_items": "added",
    "revise_bank": "bank_revised",
    "rapid_guesses": "rapid_guesses_defined",
}

Settings = dict[str, Any]
Rewrite = Callable[[sa.Row[Any], Settings], dict[str, Any]]


def upgrade() -> None:
    rows = op.get_bind().execute(sa.text("SELECT number, settings, tally FROM calibration")).all()
    settings = {row.number: json.loads(row.settings) for row in rows}
    _estimates(settings)
    _responses(settings)
    compose_accents()
    _rewrite("item", ["id"], ["fact"], settings, _item)
    op.add_column("checkpoint", sa.Column("populations", sa.Text(), nullable=True))
    _rewrite("checkpoint", [], ["fact"], settings, _checkpoint)
    with op.batch_alter_table("checkpoint") as table:
        table.alter_column("populations", nullable=False)
    _rewrite("event", ["seq"], ["fact"], settings, _event, "status_changed", "shares_restarted")
    for row in rows:
        own = settings[row.number]
        own |= {"polytomous_model": "pcm" if own["model"] == "1pl" else "gpcm", "common_slope": 1.0}
        own["population"]["by_group"] = False
        own |= {"flat_prior": False, "trust_common_slope": True}
        op.get_bind().execute(
            sa.text("UPDATE calibration SET settings = :own, tally = :tally WHERE number = :which"),
            {"own": _json(own), "tally": _json(_renamed(row.tally)), "which": row.number},
        )
    op.execute("ALTER TABLE calibration DROP COLUMN epoch")
    op.add_column("calibration", sa.Column("warnings", sa.Text(), nullable=True))
    op.add_column("calibration", sa.Column("unsettled", sa.Boolean(), nullable=True))
    op.add_column("calibration", sa.Column("claimed_until", sa.Double(), nullable=True))
    op.add_column("examinee", sa.Column("source", sa.Text(), nullable=True))
    _hashed_ids(settings)
    _history(settings)
    with op.batch_alter_table("api_key") as table:
        table.drop_constraint("api_key_role", type_="check")
        table.create_check_constraint("api_key_role", "role IN ('admin', 'delivery', 'viewer')")
    if op.get_bind().dialect.name == "postgresql":
        # Large values are stored as they are, since exams would wait while they were compressed.
        for name, column in (("event", "fact"), ("checkpoint", "fact"), ("audit", "detail")):
            op.execute(f"ALTER TABLE {name} ALTER COLUMN {column} SET STORAGE EXTERNAL")


def _hashed_ids(settings: dict[int, Settings]) -> None:
    """Index a keyed hash of each id in its place, and keep persons' ids out of the events."""
    key = secrets.token_bytes(32)
    keys = op.create_table("examinee_hash_key", sa.Column("value", sa.Text(), primary_key=True))
    op.bulk_insert(keys, [{"value": key.hex()}])
    # The column keeps its index. On SQLite, a new one would take a copy of the whole table.
    op.execute("ALTER TABLE examinee RENAME COLUMN id TO id_hash")
    op.add_column("examinee", sa.Column("id", sa.Text(), nullable=False, server_default=""))
    op.add_column("examinee", sa.Column("person_hash", sa.Text(), nullable=True))
    op.drop_index("examinee_by_person", "examinee")

    def hashed(text: str) -> str:
        return b64encode(blake2b(text.encode(), digest_size=12, key=key).digest()).decode()

    def ids(row: sa.Row[Any], _: Settings) -> dict[str, Any]:
        person_hash = row.person_id and hashed(row.person_id)
        return {"id": row.id_hash, "id_hash": hashed(row.id_hash), "person_hash": person_hash}

    def nameless(row: sa.Row[Any], _: Settings) -> dict[str, Any]:
        fact = json.loads(row.fact)
        return {"fact": fact | {"names_person": bool(fact["arrival"].pop("person_id", None))}}

    _rewrite("examinee", ["number"], ["id_hash", "person_id"], settings, ids)
    _rewrite("event", ["seq"], ["fact"], settings, nameless, "evidence_replaced")
    for name, columns, where in (
        ("examinee_by_person", ["person_hash", "calibration"], "person_hash IS NOT NULL"),
        ("examinee_blanked", ["calibration", "number"], "seq = 0"),
    ):
        only = sa.text(where)
        op.create_index(name, "examinee", columns, sqlite_where=only, postgresql_where=only)


def _history(settings: dict[int, Settings]) -> None:
    """Give the facts that the history shows their earlier values, and their keys."""
    for table, columns in (("item", ["key_id", "note"]), ("event", ["key_id", "note", "subject"])):
        for column in columns:
            op.add_column(table, sa.Column(column, sa.Text(), nullable=True))
    bind = op.get_bind()
    created = sa.text("""
        INSERT INTO event (calibration, seq, at, kind, fact, subject)
        SELECT number, 0, created_at, 'created', :fact, '' FROM calibration WHERE number = :which
    """)
    for number, own in settings.items():
        bind.execute(created, {"which": number, "fact": _json({"settings": own})})
        earlier = _Earlier(number)
        _rewrite("event", ["seq"], ["kind", "fact"], {number: own}, earlier.event, *_SHOWN)
        _credit_keys(number)
    shown = {"sqlite_where": sa.text("subject IS NOT NULL")}
    shown["postgresql_where"] = shown["sqlite_where"]
    op.create_index("event_shown", "event", ["calibration", "seq"], **shown)  # type: ignore[arg-type]
    op.create_index("event_by_subject", "event", ["subject", "calibration", "seq"], **shown)  # type: ignore[arg-type]


class _Earlier:
    """Follows one calibration's events in order, to tell each what it replaced."""

    def __init__(self, calibration: int) -> None:
        query = sa.text("SELECT id, fact FROM item WHERE calibration = :which AND seq > 0")
        items = op.get_bind().execute(query, {"which": calibration})
        self.statuses = {item.id: json.loads(item.fact) for item in items}
        self.flags: dict[str, list[str]] = {}
        self.bank: dict[str, dict[str, Any]] = {}
        self.seconds = None

    def event(self, row: sa.Row[Any], settings: Settings) -> dict[str, Any]:
        fact = json.loads(row.fact)
        item, is_shown = fact.get("item", ""), True
        if row.kind == "status_changed":
            was, self.statuses[item] = self.statuses[item], fact
            fact |= {"previous": was["status"], "previous_target": was["target"]}
            is_shown = was["status"] != fact["status"]
            if fact["status"] == "approved":
                fact["approved_values"] = [self.bank[item][name] for name in "abc"]
        elif row.kind == "flagged":
            fact["previous"] = self.flags.get(item, [])
            self.flags[item] = [flag for flag, _ in fact["findings"]]
            is_shown = set(fact["previous"]) != set(self.flags[item])
        elif row.kind == "bank_revised":
            items = fact["items"]
            known = [self.bank[new["id"]] for new in items if new["id"] in self.bank]
            self.bank |= {new["id"]: new for new in items}
            for part, some in (("items", items), ("previous", known)):
                fact[part] = {name: [each[name] for each in some] for name in items[0]}
        elif row.kind == "rapid_guesses_defined":
            fact["previous"], self.seconds = self.seconds, fact["seconds"]
        return {"fact": fact, "subject": item if is_shown else None}


def _credit_keys(calibration: int) -> None:
    """Find the key behind each admin's facts in the audit trail.

    An audit entry was written under the calibration's lock, just after its facts got their time.
    """
    bind, own = op.get_bind(), {"which": calibration}
    facts = sa.text("""
        SELECT 'item' AS name, seq, at, id AS item, 'added' AS kind FROM item
        WHERE calibration = :which AND seq > 0
        UNION ALL SELECT 'event', seq, at, subject, kind FROM event
        WHERE calibration = :which AND subject IS NOT NULL
    """)
    by_time: dict[float, list[sa.Row[Any]]] = {}
    for row in bind.execute(facts, own):
        by_time.setdefault(row.at, []).append(row)
    times = sorted(by_time)
    trail = sa.text("""
        SELECT audit.* FROM audit JOIN calibration ON calibration.id = audit.calibration
        WHERE calibration.number = :which AND action <> 'export' ORDER BY audit.number
    """)
    for entry in bind.execute(trail, own).all():
        rows = by_time.get(times[max(bisect_right(times, entry.at) - 1, 0)], [])
        # An action that changed nothing has no facts, and must not take those of an exam.
        detail = json.loads(entry.detail)
        named = detail.get("items") or [detail.get("item")]
        if any(_is_result(row, entry.action, named) for row in rows):
            for name, seqs in groupby(sorted(by_time.pop(rows[0].at)), itemgetter(0)):
                credit = (
                    f"UPDATE {name} SET key_id = :key WHERE calibration = :which AND seq = :seq"
                )
                values = [own | {"key": entry.key_id, "seq": row.seq} for row in seqs]
                bind.execute(sa.text(credit + (" AND seq > 0" if name == "item" else "")), values)


def _is_result(row: sa.Row[Any], action: str, named: list[str]) -> bool:
    if action in _RESULTS:
        return bool(row.kind == _RESULTS[action])
    return row.kind in ("status_changed", "flagged") and row.item in named


def _estimates(settings: dict[int, Settings]) -> None:
    new = ("model", "item_values", "covariance")
    for column in new:
        op.add_column("estimate", sa.Column(column, sa.Text(), nullable=True))
    zeros = ("flat_chance", "audience")
    for column in zeros:
        op.add_column("estimate", sa.Column(column, sa.Double(), nullable=True))
    op.execute("UPDATE estimate SET flat_chance = 0, audience = 0")
    _rewrite("estimate", ["item", "seq"], list(_OLD_ESTIMATE), settings, _estimate)
    with op.batch_alter_table("estimate") as table:
        table.drop_constraint("estimate_sound", type_="check")
        table.create_check_constraint("estimate_sound", "responses > 0")
        table.alter_column("doubt", new_column_name="probe_from")
        for column in (*new, *zeros):
            table.alter_column(column, nullable=False)
        for column in _OLD_ESTIMATE:
            table.drop_column(column)


def _estimate(row: sa.Row[Any], settings: Settings) -> dict[str, Any]:
    errors = row.se_a or 0.0, row.se_b, row.se_c or 0.0
    correlations = (1, row.r_ab, row.r_ac), (row.r_ab, 1, row.r_bc), (row.r_ac, row.r_bc, 1)
    covariance = [
        [correlations[i][j] * (errors[i] * errors[j]) for j in range(3)] for i in range(3)
    ]
    values = [row.a, row.b, row.c]
    return {"model": settings["model"], "item_values": values, "covariance": covariance}


def _responses(settings: dict[int, Settings]) -> None:
    op.add_column("response", sa.Column("corrected_score", sa.Integer(), nullable=True))
    for column in ("left_out", "option", "source"):
        op.add_column("response", sa.Column(column, sa.Text(), nullable=True))
    op.execute("UPDATE response SET corrected_score = counted_score WHERE counted_score <> score")
    bind = op.get_bind()
    limits = {number: own["min_response_seconds"] for number, own in settings.items()}
    # A limit that was lowered again has still left out the responses under it.
    query = "SELECT calibration, fact FROM event WHERE kind = 'rapid_guesses_defined'"
    for number, fact in bind.execute(sa.text(query)).all():
        limits[number] = max(limits[number], json.loads(fact)["seconds"])
    reasons = sa.text("""
        UPDATE response SET left_out = CASE
            WHEN score IS NULL THEN 'omitted'
            WHEN EXISTS (
                SELECT 1 FROM event
                WHERE event.examinee = response.examinee AND event.calibration = :which
                AND kind = 'stopped' AND fact LIKE '%"voided"%'
            ) THEN 'voided'
            WHEN seconds < :limit THEN 'rapid'
            -- A rescore passed over those without a place, so a higher N must not count them.
            WHEN item IN (
                SELECT item FROM response
                WHERE calibration = :which AND seq > 0 AND corrected_score IS NOT NULL
            ) THEN 'wrong_key'
            ELSE 'no_place'
        END
        WHERE calibration = :which AND seq > 0 AND counted_score IS NULL
    """)
    for number, limit in limits.items():
        bind.execute(reasons, {"which": number, "limit": limit})
    with op.batch_alter_table("response", table_kwargs=_CLUSTERED) as table:
        table.drop_constraint("response_score", type_="check")
        table.drop_constraint("response_counted_score", type_="check")
        table.drop_constraint("response_assignment_fk", type_="foreignkey")
        table.drop_column("counted_score")
        table.create_check_constraint("response_score", "score >= 0")
        table.create_check_constraint("response_corrected_score", "corrected_score >= 0")
        table.create_check_constraint(
            "response_counts", "score IS NOT NULL OR left_out IS NOT NULL"
        )
        table.create_foreign_key(
            "response_examinee_fk",
            "examinee",
            ["examinee", "calibration"],
            ["number", "calibration"],
            ondelete="CASCADE",
        )
    op.execute(
        "CREATE INDEX response_left_out ON response (item, calibration, score) "
        "WHERE left_out IS NOT NULL"
    )


def _item(row: sa.Row[Any], settings: Settings) -> dict[str, Any]:
    model = settings["model"]
    decided = {
        "model": model,
        "fixed_a": 1.0 if model == "1pl" else None,
        "fixed_c": settings["fixed_c"] if model == "3pl" else 0.0,
        "target": settings["target_responses"],
        "min_responses": settings["min_responses"],
    }
    return {"fact": _renamed(row.fact) | decided}


def _event(row: sa.Row[Any], settings: Settings) -> dict[str, Any]:
    return {"fact": _renamed(row.fact)}


def _checkpoint(row: sa.Row[Any], settings: Settings) -> dict[str, Any]:
    fact = json.loads(row.fact)
    lean = fact["population"].pop("lean")
    fact["population"]["se_trend"] = lean and _se_trend(lean["counts"], lean["log_se"])
    old = fact.pop("prior")
    # A 0/1 item has no shape coordinates. No bank has this version, so the bank is read again.
    prior = {name: [*old[name], 0.0, 0.0] for name in ("mean", "bank_mean")}
    prior |= {name: [*old[name], 1.0, 1.0] for name in ("sd", "bank_sd")}
    fact["priors"] = {"logistic": prior | {"bank_items": 0, "bank_version": -1}}
    everyone = {name: fact["population"][name] for name in ("examinees", "mean", "sd")}
    return {"fact": fact, "populations": [{"group": None, **everyone}]}


def _se_trend(counts: list[float], log_se: list[float]) -> dict[str, Any]:
    """Examinees were counted at points half a unit apart from −8, and two made a point known."""
    points = [k / 2 - 8 for k in range(len(counts))]
    known = [(x, total / n) for x, n, total in zip(points, counts, log_se, strict=True) if n >= 2]
    slopes = [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairwise(known)]
    theta = [x * n for x, n in zip(points, counts, strict=True)]
    shape = [[x for x, _ in known], slopes]
    return {"counts": counts, "theta": theta, "log_se": log_se, "shape": shape}


def _renamed(text: str) -> dict[str, Any]:
    names = {"clock": "even_share", "floor": "min_responses"}
    return {names.get(name, name): value for name, value in json.loads(text).items()}


def _rewrite(
    name: str,
    keys: list[str],
    read: list[str],
    settings: dict[int, Settings],
    rewrite: Rewrite,
    *kinds: str,
) -> None:
    """Set columns of every row (of these `kinds`, if any are named), a few thousand at a time."""
    bind = op.get_bind()
    table = sa.Table(name, sa.MetaData(), autoload_with=bind, resolve_fks=False)
    c = table.c
    for number, own in settings.items():
        # The second test of seq lets the partial index on it serve.
        mine = c.calibration == number, c.seq > sa.literal_column("0")
        query = sa.select(*(c[column] for column in {"seq", *keys, *read})).where(*mine)
        query = query.where(c.kind.in_(kinds)) if kinds else query
        change = sa.update(table).where(
            c.calibration == number, *(c[key] == sa.bindparam(f"at_{key}") for key in keys)
        )
        after = 0
        while rows := bind.execute(
            query.where(c.seq > after).order_by(c.seq).limit(_ROWS_AT_ONCE)
        ).all():
            changes = [
                {
                    k: v if isinstance(v, str | None) else _json(v)
                    for k, v in rewrite(row, own).items()
                }
                | {f"at_{key}": getattr(row, key) for key in keys}
                for row in rows
            ]
            bind.execute(change, changes)
            after = rows[-1].seq


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
