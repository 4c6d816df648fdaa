"""PostgreSQL keeps the plans that it made while a table was empty."""

from contextlib import closing

from sqlalchemy import text

from calibrant.store.database import Database
from calibrant.store.history import History
from calibrant.store.migrate import migrate

SCANS = "SELECT pg_stat_get_xact_numscans('examinee_id_calibration_uq'::regclass)"


def test_many_ids_are_looked_up_by_their_index(postgres):
    ids = [f"e{number}" for number in range(300)]
    with closing(Database(postgres.new_database())) as database:
        with database.exclusively() as connection:
            migrate(connection)
        with database.writer.begin() as connection:
            for _ in range(20):
                assert History(connection, 1).arrivals_of(ids) == []
            assert connection.scalar(text(SCANS)) >= 20
