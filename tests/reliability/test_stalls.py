"""Overload gets a 503 and passes, and nothing holds up an exam for long."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager

import psycopg
import pytest

from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import OperationalItem
from tests.programme import ability, request, sit
from tests.reliability.harness import Load
from tests.servers import assert_try_again, connection_to, locked, plain_http, wait_for

EVIDENCE = ability().model_dump(exclude_unset=True)


@pytest.mark.long
def test_overload_and_a_stuck_database_give_503_and_pass(start_service, new_database, name):
    service = start_service(new_database(), CALIBRANT_QUEUE_LIMIT="4")
    with service.client() as client, plain_http(service) as http, ThreadPoolExecutor(30) as pool:
        client.create(request(name))

        def arrive(number):
            return http.put(f"/v1/calibrations/{name}/examinees/e{number}", json=EVIDENCE)

        with locked(service.database_url, name):
            sent = [pool.submit(arrive, number) for number in range(30)]
            replies = [each.result() for each in as_completed(sent)]
        for reply in replies:
            assert_try_again(reply)
        codes = [reply.json()["code"] for reply in replies]
        assert codes[0] == "overloaded"  # those past the limit did not wait for those within it
        assert set(codes) - {"overloaded"}
        assert [arrive(number).status_code for number in range(30)] == [200] * 30
        assert client.calibration(name).arrivals == 30


def test_a_busy_calibration_does_not_stall_another(service, name):
    with service.client(retry_seconds=0) as client:
        client.create(request(name))
        with Load(service, connections=256) as load:
            load.advance()
            assert [len(items) for items in sit(client, name, range(2))] == [5, 5]


@pytest.mark.long
def test_locked_calibrations_do_not_stall_another(start_service, postgres, name):
    """As many as a frozen replica could be holding, each with a request waiting for its lock."""
    service = start_service(postgres.new_database())
    stuck = [f"stuck{number}" for number in range(8)]
    with service.client() as client, plain_http(service) as http, ThreadPoolExecutor(8) as pool:
        for each in (name, *stuck):
            client.create(request(each))
        with ExitStack() as locks:
            for each in stuck:
                locks.enter_context(locked(service.database_url, each))
            waiting = [pool.submit(client.arrive, each, "e", ability()) for each in stuck]
            for number in range(10):
                url = f"/v1/calibrations/{name}/examinees/e{number}"
                assert http.put(url, json=EVIDENCE).status_code == 200
            assert not any(each.done() for each in waiting)
        assert all(each.result().next_item for each in waiting)


@pytest.mark.long
def test_exports_that_nobody_reads_do_not_stall_the_exam(service, name):
    # Long ids make 16 MB, which is more than the sockets' buffers hold.
    bank = [OperationalItem(id=f"{number:0128}", b=0) for number in range(200)]
    vector = Arrival(responses=[{"item_id": x.id, "score": n % 2} for n, x in enumerate(bank)])
    with service.client(retry_seconds=0) as client, plain_http(service) as http:
        client.create(request(name, operational_items=bank, target_responses=1000))
        for number in range(300):
            client.arrive(name, f"{number:0128}", vector)
        with ExitStack() as stack:
            url = f"/v1/calibrations/{name}/files/responses"
            exports = [stack.enter_context(http.stream("GET", url)) for _ in range(12)]
            assert client.arrive(name, "during", vector).next_item
            with Load(service) as load:
                load.retire_some()
            assert not load.errors
            assert exports[0].read().count(b"\n") == 1 + 300 * len(bank)


@pytest.mark.long
def test_slow_admin_requests_do_not_stall_the_exam(start_service, postgres):
    service = start_service(postgres.new_database())
    with Load(service, connections=4) as load, plain_http(service) as http:
        load.advance(10)
        with ThreadPoolExecutor(40) as pool, connection_to(service.database_url) as connection:
            connection.exec_driver_sql("LOCK TABLE audit")
            for reply in pool.map(http.get, ["/v1/audit"] * 40):
                assert_try_again(reply)
            load.advance(10)
    assert not load.errors


@pytest.mark.long
def test_an_erasure_is_not_acknowledged_while_a_backup_keeps_it_in_the_wal(
    start_service, tmp_path, name
):
    service, person = start_service(), {"person_id": "to-be-forgotten"}

    def on_disk():
        return any(b"to-be-forgotten" in file.read_bytes() for file in tmp_path.glob("*.db*"))

    with service.client() as client, plain_http(service) as http:
        client.create(request(name))
        client.arrive(name, "e1", ability(**person))
        with connection_to(service.database_url) as backup:
            backup.exec_driver_sql("BEGIN")
            backup.exec_driver_sql("SELECT * FROM examinee").all()
            assert_try_again(http.post("/v1/erasures", json=person))
        assert http.post("/v1/erasures", json=person).status_code == 200
        assert not on_disk()


@contextmanager
def frozen_with_the_lock(replica):
    """Stop the replica at random until it is caught with a write begun."""
    query = """
        SELECT state FROM pg_stat_activity
        WHERE application_name = 'to-freeze'
        AND backend_xid IS NOT NULL AND wait_event_type = 'Client'
    """
    try:
        with connection_to(replica.database_url) as connection:
            for attempt in range(2000):
                replica.process.send_signal(signal.SIGSTOP)
                time.sleep(0.02)
                states = connection.exec_driver_sql(query).scalars().all()
                connection.rollback()
                if states:
                    break
                replica.process.send_signal(signal.SIGCONT)
                time.sleep(0.003 * (1 + attempt % 7))
        assert states
        yield
    finally:
        replica.process.send_signal(signal.SIGCONT)


@pytest.mark.long
def test_a_writer_that_hangs_in_mid_statement_loses_its_lock(start_service, postgres, name):
    """PostgreSQL counts it as active, so the time-out for idle transactions doesn't apply."""
    service = start_service(postgres.new_database())
    with service.client() as client, closing(psycopg.connect(service.database_url)) as hung:
        client.create(request(name))
        hung.execute("SELECT * FROM calibration FOR NO KEY UPDATE")
        hung.pgconn.exec_(b"COPY audit FROM STDIN")
        assert client.arrive(name, "e1", ability()).next_item


@pytest.mark.long
def test_a_frozen_replica_loses_its_lock(start_service, postgres):
    url = postgres.new_database()
    sound, frozen = start_service(url), start_service(f"{url}?application_name=to-freeze")
    with Load(sound, frozen) as load, plain_http(sound) as http:
        load.advance()
        with frozen_with_the_lock(frozen):
            nobody = f"/v1/calibrations/{load.ledger.calibration}/examinees/nobody"
            wait_for(lambda: http.get(nobody).status_code == 404, "the lock to be freed", 40)
            load.advance(10)
        load.retire_some()
    load.verify(sound)
    load.verify(frozen)
