import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy.exc import IntegrityError

from calibrant.store import tables
from calibrant.store.database import Database
from calibrant.store.migrate import alembic_config, migrate
from tests.programme import Person, sit

FIXTURES = Path(__file__).with_name("databases")


def test_the_migrations_give_the_tables_and_their_constraints(new_database):
    with closing(Database(new_database())) as database:
        with database.exclusively() as connection:
            migrate(connection)
            command.check(alembic_config(connection))
        unassigned = {"calibration": 1, "examinee": 1, "item": "n", "seq": 1, "at": 0, "score": 1}
        with pytest.raises(IntegrityError), database.writer.begin() as connection:
            connection.execute(tables.response.insert(), unassigned)


@pytest.mark.parametrize("dump", sorted(FIXTURES.glob("*.sql")), ids=lambda path: path.stem)
def test_a_database_of_every_schema_opens_whole_and_runs_on(dump, start_service, tmp_path):
    with closing(sqlite3.connect(tmp_path / "calibrant.db")) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
        counted = dict(
            old.execute("SELECT item, count(*) FROM response WHERE counted_score >= 0 GROUP BY 1")
        )
        last = dict(old.execute("SELECT item, b FROM estimate ORDER BY seq"))
        query = "SELECT json_extract(fact, '$.item') FROM event WHERE kind = 'estimate_dropped'"
        dropped = {item_id for (item_id,) in old.execute(query)}
    with start_service().client() as client:
        items = client.items("kept")
        assert {item.id: item.responses for item in items if item.responses} == counted
        assert {item.id: item.b for item in items if item.b is not None} == {
            item_id: b for item_id, b in last.items() if item_id not in dropped
        }
        assert {item.status for item in items} == {"active", "paused", "approved", "withdrawn"}
        assert client.bank("kept")[-1].id == "new0"
        assert client.arrive("kept", "e1", Person(1).arrival(prefetch=True)).next_item is None
        waiting = client.examinee("kept", "waiting")
        for remaining in (1, 0):
            waiting = client.answer("kept", "waiting", waiting.next_item, 1)
            assert waiting.remaining == remaining
        sit(client, "kept", range(100, 140))
        assert client.calibration("kept").items_by_status["active"] == 0
        assert len(client.audit("kept")) > 5
