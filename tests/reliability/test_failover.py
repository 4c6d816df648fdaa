"""PostgreSQL closes connections, turns read-only, or hands over to a standby."""

from contextlib import ExitStack, closing

import pytest

from tests.postgres import Postgres
from tests.programme import ability, request, sit
from tests.reliability.harness import Load, stored
from tests.servers import assert_try_again, plain_http, wait_for

pytestmark = pytest.mark.long

EVIDENCE = ability().model_dump(exclude_unset=True)


@pytest.fixture
def pair(postgres):
    """A primary, its standby, and a URL in libpq's form that names the standby first."""
    with ExitStack() as stack:
        primary = stack.enter_context(closing(Postgres()))
        standby = stack.enter_context(closing(Postgres(standby_of=primary)))
        hosts = f"127.0.0.1:{standby.port},127.0.0.1:{primary.port}"
        yield primary, standby, f"postgresql://postgres@{hosts}/postgres"


def set_read_only(server, value):
    server.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
    server.execute("SELECT pg_reload_conf()")
    wait_for(lambda: server.execute("SHOW transaction_read_only") == value, "the setting")


def wait_until_copied(primary, standby):
    position = primary.execute("SELECT pg_current_wal_flush_lsn()::text")
    wait_for(lambda: standby.execute(f"SELECT pg_last_wal_replay_lsn() >= '{position}'"), "a copy")


def test_a_closed_idle_connection_costs_no_request(start_service, postgres, name):
    service = start_service(f"{postgres.new_database()}?application_name={name}")
    connections = f"FROM pg_stat_activity WHERE application_name = '{name}'"
    with service.client() as client, plain_http(service) as http:
        client.create(request(name))
        sit(client, name, range(1))
        for send in (
            lambda: http.put(f"/v1/calibrations/{name}/examinees/new", json=EVIDENCE),
            lambda: http.post("/v1/keys", json={"role": "delivery"}),
            lambda: http.get("/v1/calibrations"),
            lambda: http.get("/readyz"),
        ):
            assert postgres.execute(f"SELECT count(pg_terminate_backend(pid)) {connections}")
            wait_for(lambda: not postgres.execute(f"SELECT count(*) {connections}"), "their end")
            assert send().is_success


def test_writes_resume_after_the_server_was_a_standby_for_a_moment(start_service, pair, name):
    """One address, which leads to the standby before that is promoted."""
    primary, standby, _ = pair
    service = start_service(primary.url())
    with service.client() as client, plain_http(service) as http:
        client.create(request(name))
        sit(client, name, range(2))
        wait_until_copied(primary, standby)
        primary.stop("fast")
        standby.stop("fast")
        standby.port = primary.port
        standby.start()

        url = f"/v1/calibrations/{name}/examinees/new"
        for _ in range(2):
            assert_try_again(http.put(url, json=EVIDENCE))
        assert_try_again(http.get("/readyz"))
        assert "calibrant_database_writable 0" in http.get("/metrics").text
        standby.promote()
        assert http.put(url, json=EVIDENCE).status_code == 200
        assert http.get("/readyz").status_code == 200
    assert stored(standby.url(), name)[0] == {"e0", "e1", "new"}


def test_a_failover_under_load_while_the_old_primary_still_answers(start_service, pair):
    primary, standby, url = pair
    service = start_service(url)
    with Load(service) as load, plain_http(service) as http:
        load.advance()
        set_read_only(primary, "on")
        wait_for(lambda: load.errors["HTTP 503"], "writes to be refused")
        assert_try_again(http.get("/readyz"))
        wait_until_copied(primary, standby)
        standby.promote()
        load.retire_some()
        assert http.get("/readyz").status_code == 200
    service.database_url = standby.url()
    load.verify(service)


def test_a_replica_forgets_what_a_lagging_standby_never_received(start_service, pair, name):
    primary, standby, _ = pair
    url = f"postgresql://postgres@/postgres?host=127.0.0.1,127.0.0.1&port={primary.port},{standby.port}"
    one, other = start_service(url), start_service(url)
    with one.client() as first, other.client() as second:
        first.create(request(name))
        wait_until_copied(primary, standby)
        standby.stop("fast")
        first.arrive(name, "lost", ability())
        primary.stop()
        standby.start()
        standby.promote()
        # This brings the stored version up to the one that the first replica remembers.
        second.arrive(name, "kept", ability())
        first.arrive(name, "lost", ability())
    assert stored(standby.url(), name)[0] == {"kept", "lost"}


def test_readiness_fails_while_commits_wait_for_a_standby(start_service, pair):
    primary, standby, _ = pair
    primary.execute("ALTER SYSTEM SET synchronous_standby_names = '*'")
    primary.execute("SELECT pg_reload_conf()")
    with plain_http(start_service(primary.url())) as http:
        assert http.get("/readyz").status_code == 200
        standby.stop()
        assert_try_again(http.get("/readyz"))
        standby.start()
        wait_for(lambda: http.get("/readyz").is_success, "the service to be ready")
