"""No acknowledged response is lost or counted twice, whatever dies."""

import os
import random
import time
from contextlib import closing

import pytest

from calibrant.store.database import Database
from tests.postgres import Postgres
from tests.reliability.harness import Load
from tests.servers import assert_try_again, connection_to, kill, plain_http, wait_for

KILLS = int(os.environ.get("CALIBRANT_TEST_KILLS", "4"))


def at_random_moments(load, count):
    rng = random.Random(1)
    for _ in range(count):
        load.advance(rng.randint(1, 400))
        time.sleep(rng.uniform(0, 0.05))
        yield


def test_kill_9(start_service, new_database):
    service = start_service(new_database())
    with Load(service) as load:
        for _ in at_random_moments(load, KILLS):
            kill(service)
            service.start()
        load.retire_some()
    assert load.errors["ConnectionResetError"] >= KILLS
    load.verify(service)


@pytest.mark.long
def test_kill_9_of_one_replica_while_the_other_serves(start_service, postgres):
    url = postgres.new_database()
    replicas = [start_service(url), start_service(url)]
    with Load(*replicas) as load:
        for turn, _ in enumerate(at_random_moments(load, KILLS)):
            kill(replicas[turn % 2])
            load.advance()
            replicas[turn % 2].start()
        load.retire_some()
    assert load.errors["ConnectionResetError"] > 0
    for replica in replicas:
        load.verify(replica)


@pytest.mark.long
def test_postgresql_crashes_and_restarts(start_service, postgres):
    with closing(Postgres()) as server:
        url = server.new_database()
        # A crash would lose the last commits, if the service went along with this.
        with connection_to(url) as connection:
            name = connection.engine.url.database
            connection.exec_driver_sql(f"ALTER DATABASE {name} SET synchronous_commit = off")
            connection.commit()
        service = start_service(url)
        with Load(service) as load, plain_http(service) as http:
            for turn, _ in enumerate(at_random_moments(load, KILLS)):
                server.stop("fast" if turn == 1 else "immediate")
                assert_try_again(http.get("/readyz"))
                assert_try_again(
                    http.get(f"/v1/calibrations/{load.ledger.calibration}/examinees/e")
                )
                assert http.get("/healthz").status_code == 200
                assert "calibrant_database_up 0" in http.get("/metrics").text
                server.start()
            wait_for(lambda: http.get("/readyz").is_success, "the service to be ready")
            load.retire_some()
        assert load.errors["HTTP 503"] > 0
        load.verify(service)


def test_sqlite_syncs_every_commit(tmp_path):
    """No kill can show this, since the system's cache outlives the process."""
    url = f"sqlite:///{tmp_path / 'calibrant.db'}"
    with closing(Database(url)) as database, database.writer.begin() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() >= 2  # FULL
