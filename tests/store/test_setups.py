"""Each set-up either works, or is refused at start with the cause."""

import sqlite3
from contextlib import closing

import psycopg
import pytest
from alembic import command

from calibrant.errors import Refusal
from calibrant.store import creation
from calibrant.store.commit import Committer, Job
from calibrant.store.database import Database
from calibrant.store.migrate import alembic_config, migrate
from tests.pgbouncer import pgbouncer
from tests.programme import ability, create
from tests.reliability.harness import stored
from tests.servers import connection_to


def start(url):
    with closing(Database(url)) as database, database.exclusively() as connection:
        migrate(connection)


def assert_works(url):
    ids = [f"受験者{number}" for number in range(8)]  # enough for statements to be prepared
    with closing(Database(url)) as database:
        with database.exclusively() as connection:
            migrate(connection)
            creation.create(connection, "math", "", create(), 0.0)
        committer = Committer(database, "math", lambda *_: None)
        for each in ids:

            def work(transaction, each=each):
                return transaction.calibration.arrive(each, ability(), transaction.now).id

            assert committer.run([Job(work, each, None, None, 0.0)]) == [each]
    start(url)
    return set(ids)


def execute(url, *statements):
    with connection_to(url) as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
        connection.commit()


def tables(url):
    with connection_to(url) as connection:
        return set(connection.dialect.get_table_names(connection))


def test_an_old_sqlite_is_refused_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(Refusal, match=r"needs SQLite 3\.35 or later, and this Python has 3\.34\.1"):
        start(f"sqlite:///{tmp_path / 'calibrant.db'}")
    assert list(tmp_path.iterdir()) == []


def test_a_latin1_database_is_refused(postgres):
    url = postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(Refusal, match="encoding is LATIN1"):
        start(url)
    assert tables(url) == set()


def test_a_database_that_converts_nothing_works(postgres):
    url = postgres.new_database("ENCODING 'SQL_ASCII' TEMPLATE template0")
    assert assert_works(url) == stored(f"{url}?client_encoding=utf8", "math")[0]


@pytest.mark.parametrize("in_turn", [0, 1])
@pytest.mark.parametrize("mode", ["transaction", "statement"])
def test_a_pooler_that_shares_sessions_is_refused(postgres, mode, in_turn):
    with pgbouncer(postgres, pool_mode=mode, server_round_robin=in_turn) as url:
        if mode == "transaction":
            # Two open transactions leave the pool with two sessions.
            with psycopg.connect(url) as one, psycopg.connect(url) as other:
                one.execute("SELECT 1")
                other.execute("SELECT 1")
        with pytest.raises(Refusal, match="pool_mode = session"):
            start(url)


def test_a_pooler_in_session_mode_works(postgres):
    with pgbouncer(postgres, pool_mode="session") as url:
        assert assert_works(url) == stored(url, "math")[0]


@pytest.mark.parametrize("version", ["0001", "ae1027a6acf"])
def test_another_alembic_application_keeps_its_version(new_database, version):
    url = new_database()
    execute(
        url,
        "CREATE TABLE alembic_version (version_num varchar(32) PRIMARY KEY)",
        f"INSERT INTO alembic_version VALUES ('{version}')",
    )
    assert assert_works(url) == stored(url, "math")[0]
    with connection_to(url) as connection:
        assert connection.exec_driver_sql("SELECT * FROM alembic_version").all() == [(version,)]


def test_a_store_of_the_first_release_opens_and_frees_the_default_table(new_database):
    url = new_database()
    with closing(Database(url)) as database, database.exclusively() as connection:
        command.upgrade(alembic_config(connection), "0001")
    execute(url, "ALTER TABLE calibrant_version RENAME TO alembic_version")
    if url.startswith("postgresql"):
        execute(url, "ALTER INDEX calibrant_version_pkc RENAME TO alembic_version_pkc")
    assert assert_works(url) == stored(url, "math")[0]
    assert "alembic_version" not in tables(url)


def test_another_applications_tables_of_the_same_names_are_refused(new_database):
    url = new_database()
    execute(url, "CREATE TABLE item (sku text)", "CREATE TABLE audit (what text)")
    with pytest.raises(Refusal, match=r"another application's tables .*: audit, item\."):
        start(url)
    assert tables(url) == {"item", "audit"}
    if url.startswith("postgresql"):
        execute(url, "CREATE SCHEMA calibrant")
        url += "?options=-csearch_path%3Dcalibrant"
        assert assert_works(url) == stored(url, "math")[0]


def test_a_list_of_hosts_works(postgres):
    url, host = postgres.new_database(), f"127.0.0.1:{postgres.port}"
    several = url.replace(f"@{host}", f":a,b/c@{host},{host}")
    assert assert_works(f"{several}?application_name=a,b") == stored(url, "math")[0]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:top@secret@127.0.0.1/db",
        "postgresql://me:secret@127.0.0.1:one,127.0.0.1:two/db",
        "postgresql://me:secret@/db?host=127.0.0.1,127.0.0.1&port=1,2,3",
    ],
)
def test_a_wrong_url_is_refused_without_its_password(url):
    with pytest.raises(Refusal, match="URL") as refusal:
        Database(url).close()
    assert "secret" not in str(refusal.value)
