import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import MetaData, case, func, select, text
from sqlalchemy.exc import IntegrityError

from calibrant.engine.inputs.items import PretestItem
from calibrant.store import tables
from calibrant.store.database import Database
from calibrant.store.migrate import alembic_config, migrate
from tests.programme import Person, sit
from tests.servers import connection_to

FIRST_RELEASE = Path(__file__).with_name("databases") / "0001.sql"

# Kills itself at the given statement of the migration.
INTERRUPTED = """
import os, signal, sys
from sqlalchemy import event
from calibrant.store.database import Database
from calibrant.store.migrate import migrate

with Database(sys.argv[1]).exclusively() as connection:
    @event.listens_for(connection, "before_cursor_execute")
    def die(connection, cursor, statement, *_):
        if sys.argv[2] in statement:
            os.kill(os.getpid(), signal.SIGKILL)
    migrate(connection)
"""


@pytest.fixture
def old():
    """The first release's store, in memory."""
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(FIRST_RELEASE.read_text(encoding="utf-8"))
        old.row_factory = sqlite3.Row
        yield old


@pytest.fixture
def released(old, new_database):
    """The URL of a copy of it."""
    url = new_database()
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as file:
            old.backup(file)
        return url
    with closing(Database(url)) as database, database.exclusively() as connection:
        command.upgrade(alembic_config(connection), "0001")
        connection.execute(text("ALTER TABLE calibrant_version RENAME TO alembic_version"))
        connection.execute(text("ALTER INDEX calibrant_version_pkc RENAME TO alembic_version_pkc"))
        schema = MetaData()
        schema.reflect(connection, only=lambda name, _: name != "alembic_version")
        for table in schema.sorted_tables:
            connection.execute(
                table.insert(), [dict(row) for row in old.execute(f"SELECT * FROM {table}")]
            )
        for table in ("audit", "calibration"):
            connection.execute(
                text(f"SELECT setval('{table}_number_seq', max(number)) FROM {table}")
            )
    return url


def contents(url):
    with connection_to(url) as connection:
        schema = MetaData()
        schema.reflect(connection)
        return {
            name: sorted(map(repr, connection.execute(select(table))))
            for name, table in schema.tables.items()
        }


def test_the_migrations_give_the_tables_and_their_constraints(released):
    with closing(Database(released)) as database:
        with database.exclusively() as connection:
            migrate(connection)
            command.check(alembic_config(connection))
        response = {"calibration": 1, "examinee": 1, "item": "n", "seq": 1, "at": 0, "score": 3}
        for fault in ({"examinee": 999}, {"score": -1}, {"score": None}):
            with pytest.raises(IntegrityError), database.writer.begin() as connection:
                connection.execute(tables.response.insert(), response | fault)
        with database.writer.begin() as connection:
            connection.execute(tables.response.insert(), response)
            if released.startswith("sqlite"):
                # Alembic rebuilds these tables, and compares neither of these things.
                made = dict(connection.execute(text("SELECT name, sql FROM sqlite_master")).all())
                assert "WITHOUT ROWID" in made["response"]
                assert "WHERE seq > 0" in made["response_by_seq"]
                assert "WHERE seq > 0" in made["estimate_by_seq"]


def test_every_response_keeps_its_score_and_gains_its_reason(old, released):
    reasons = {
        "voided": "examinee = 30, counted_score = NULL",  # an examinee whom the store has voided
        "rapid": "seconds = 0.5, counted_score = NULL",
        "wrong_key": "seconds = 9, counted_score = NULL",  # which the rescore below passed over
        None: "counted_score = 1 - score",
        "no_place": "seconds = 9, counted_score = NULL",
    }
    query = "SELECT seq FROM response WHERE item = ? AND score >= 0 ORDER BY seq LIMIT 4"
    answers = [*old.execute(query, ["new2"]), *old.execute(query, ["new3"])]
    changed = {seq: reason for (seq,), reason in zip(answers, reasons, strict=False)}
    with closing(Database(released)) as database, database.exclusively() as connection:
        for seq, reason in changed.items():
            change = f"UPDATE response SET {reasons[reason]} WHERE seq = {seq}"
            old.execute(change)
            connection.execute(text(change))
        migrate(connection)
        c = tables.response.c
        counted = case((c.left_out.is_(None), func.coalesce(c.corrected_score, c.score)))
        query = select(c.seq, c.score, counted, c.left_out).order_by(c.seq)
        rows = connection.execute(query).all()
    before = old.execute("SELECT seq, score, counted_score FROM response ORDER BY seq")
    assert [row[:3] for row in rows] == list(map(tuple, before))
    assert {row.left_out for row in rows if row.score is None} == {"omitted"}
    assert {row.seq: row.left_out for row in rows if row.seq in changed} == changed


def test_the_first_releases_store_opens_whole_and_runs_on(old, released, start_service):
    query = "SELECT item, count(*) FROM response WHERE counted_score >= 0 GROUP BY 1"
    counted = dict(map(tuple, old.execute(query)))
    estimates = old.execute("SELECT * FROM estimate ORDER BY seq").fetchall()
    query = "SELECT json_extract(fact, '$.item') FROM event WHERE kind = 'estimate_dropped'"
    dropped = {item_id for (item_id,) in old.execute(query)}
    with start_service(released).client() as client:
        items = client.items("kept")
        assert {item.id: item.responses for item in items if item.responses} == counted
        assert {item.id: item.b for item in items if item.b is not None} == {
            row["item"]: row["b"] for row in estimates if row["item"] not in dropped
        }
        names = ("responses", "a", "b", "c", "se_a", "se_b", "se_c")
        for item in items:
            assert [
                [getattr(each, name) for name in names]
                for each in client.estimates("kept", item.id)
            ] == [[row[name] for name in names] for row in estimates if row["item"] == item.id]
        assert {item.status for item in items} == {"active", "paused", "approved", "withdrawn"}
        assert client.bank("kept")[-1].id == "new0"
        state = client.calibration("kept")
        assert (state.model, state.common_slope, state.estimator) == ("2pl", 1, "mml")
        assert client.arrive("kept", "e1", Person(1).arrival(prefetch=True)).next_item is None
        waiting = client.examinee("kept", "waiting")
        for remaining in (1, 0):
            waiting = client.answer("kept", "waiting", waiting.next_item, 1)
            assert waiting.remaining == remaining
        client.add_items("kept", [PretestItem(id="new9", max_score=2)])
        sit(
            client,
            "kept",
            range(100, 140),
            lambda p, item: p.score(item) + (item == "new9") * p.score("new8"),
        )
        assert client.calibration("kept").items_by_status["active"] == 0
        assert len(client.item("kept", "new9").thresholds) == 2
        assert len(client.audit("kept")) > 5


def test_what_was_stored_before_the_history_is_in_it(released, start_service):
    with start_service(released).client() as client:
        told = [(e.kind, e.item, e.key_id == "environment") for e in client.events("kept")]
    assert told == [
        ("created", None, True),
        ("bank_revised", None, True),
        *(("added", f"new{n}", True) for n in range(4)),
        ("random_phase_ended", None, False),
        ("retired", "new1", False),
        ("admitted", "new2", False),
        ("retired", "new0", False),
        ("admitted", "new3", False),
        ("bank_revised", None, True),
        ("approved", "new0", True),
        ("flagged", "new1", True),  # by a rescore
        ("withdrawn", "new1", True),
        ("paused", "new3", True),
        ("added", "new4", True),
        ("added", "new5", True),
        ("settings_changed", None, True),
    ]


@pytest.mark.parametrize("statement", ["UPDATE estimate", "UPDATE item", "api_key_role"])
@pytest.mark.long
def test_an_interrupted_migration_leaves_the_store_as_it_was(released, statement):
    before = contents(released)
    killed = subprocess.run([sys.executable, "-c", INTERRUPTED, released, statement])
    assert killed.returncode == -9
    assert contents(released) == before
    with closing(Database(released)) as database, database.exclusively() as connection:
        migrate(connection)
    assert len(contents(released)["response"]) == len(before["response"])
