"""Starting beside other processes, stopping cleanly, and starting from a backup."""

import os
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from calibrant.errors import Unavailable
from tests.programme import ability, request, sit
from tests.reliability.harness import Load, assert_items_match, stored
from tests.servers import PATIENCE, connection_to, plain_http, wait_for


def refuses_connections(service):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", service.port)) != 0


def test_sigterm_finishes_the_requests_in_hand(start_service, new_database, name):
    service = start_service(new_database())
    with service.client() as client:
        client.create(request(name))
    body = ability().model_dump_json().encode()
    head = (
        f"PUT /v1/calibrations/{name}/examinees/e1 HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {service.key}\r\nContent-Length: {len(body)}\r\n"
        "Expect: 100-continue\r\n\r\n"
    )
    with Load(service) as load:
        load.advance()
        with socket.create_connection(("127.0.0.1", service.port), PATIENCE) as slow:
            slow.sendall(head.encode())
            assert slow.recv(1024).startswith(b"HTTP/1.1 100")
            service.process.terminate()
            wait_for(lambda: refuses_connections(service), "the shutdown to begin")
            slow.sendall(body)
            assert slow.recv(1024).startswith(b"HTTP/1.1 200")
        service.process.wait(PATIENCE)
        # Nothing was stored that its sender wasn't told of.
        _, answers, _ = stored(service.database_url, load.ledger.calibration)
        wait_for(lambda: len(load.ledger.answers) == len(answers), "the last replies", 10)
        service.start()
        load.retire_some()
    assert "HTTP 503" not in load.errors
    assert stored(service.database_url, name)[0] == {"e1"}
    load.verify(service)


def test_after_a_clean_stop_the_sqlite_file_alone_holds_everything(start_service, tmp_path, name):
    service = start_service()
    with service.client() as client:
        client.create(request(name))
        sit(client, name, range(3))
    service.stop()
    copy = shutil.copy(tmp_path / "calibrant.db", tmp_path / "copy.db")
    assert len(stored(f"sqlite:///{copy}", name)[1]) == 15


@pytest.mark.long
def test_replicas_that_start_together_migrate_once_and_make_one_key(start_service, postgres):
    url = postgres.new_database()
    waiting = """
        SELECT count(*) FROM pg_locks JOIN pg_database d ON d.oid = database
        WHERE locktype = 'advisory' AND NOT granted AND datname = current_database()
    """
    with ThreadPoolExecutor(3) as pool, connection_to(url) as gate:
        # Holding their lock lines them up, so that all three do reach the empty database at once.
        gate.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('calibrant'))")
        starting = [pool.submit(start_service, url, CALIBRANT_ADMIN_KEY="") for _ in range(3)]
        wait_for(lambda: gate.exec_driver_sql(waiting).scalar() == 3, "the replicas")
    replicas = [each.result() for each in starting]
    [key] = re.findall(r"cal_\w+", "".join(replica.log.read_text() for replica in replicas))
    for replica in replicas:
        with plain_http(replica, key) as http:
            assert http.get("/v1/calibrations").status_code == 200


@pytest.mark.long
def test_a_key_made_or_revoked_on_one_replica_is_so_on_the_other(start_service, postgres):
    url = postgres.new_database()
    one, other = start_service(url), start_service(url)
    with one.client() as client:
        key = client.create_key("admin")
        with plain_http(other, key.key) as http:
            assert http.get("/v1/calibrations").status_code == 200
            client.revoke_key(key.id)
            wait_for(lambda: http.get("/v1/calibrations").status_code == 401, "a 401", 5)


def test_a_second_service_on_one_sqlite_file_is_refused(start_service, tmp_path, name):
    first = start_service()
    (tmp_path / "link.db").symlink_to(tmp_path / "calibrant.db")
    with pytest.raises(Unavailable, match="error: Another process is serving"):
        start_service(f"sqlite:///{tmp_path / 'link.db'}")
    with first.client() as client:
        assert client.create(request(name)).id == name


@pytest.mark.long
def test_a_newer_schema_is_refused_and_left_alone(start_service, new_database):
    url = new_database()
    with connection_to(url) as connection:
        connection.exec_driver_sql("CREATE TABLE calibrant_version (version_num varchar(32))")
        connection.exec_driver_sql("INSERT INTO calibrant_version VALUES ('9999')")
        connection.commit()
    with pytest.raises(Unavailable, match=r"error: The database's schema \(9999\) is newer"):
        start_service(url)
    with connection_to(url) as connection:
        assert connection.dialect.get_table_names(connection) == ["calibrant_version"]


@pytest.mark.long
def test_a_backup_under_load_restores_to_one_moment(start_service, tmp_path):
    service, backup = start_service(), tmp_path / "backup.db"
    with Load(service) as load:
        load.retire_some()
        before = list(load.ledger.answers)
        subprocess.run(
            [sys.executable, "-m", "calibrant", "backup", backup],
            env=os.environ | {"CALIBRANT_DATABASE_URL": service.database_url},
            check=True,
        )
        load.advance()
    assert not load.errors
    load.verify(service)

    restored, name = start_service(f"sqlite:///{backup}"), load.ledger.calibration
    arrivals, answers, counted = stored(restored.database_url, name)
    assert set(before) <= set(answers) < set(load.ledger.answers)
    with restored.client() as client, plain_http(restored, load.key) as http:
        state = client.calibration(name)
        assert (state.arrivals, state.answers) == (len(arrivals), len(answers))
        assert_items_match(client, name, counted)
        evidence = ability().model_dump(exclude_unset=True)
        assert http.put(f"/v1/calibrations/{name}/examinees/new", json=evidence).json()["next_item"]
