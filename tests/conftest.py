import os
import uuid
from pathlib import Path

import httpx
import pytest
from hypothesis import settings

from calibrant_sim.local_service import LocalService
from tests.postgres import Postgres, find_programs

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared" / "data"


def require(found, what):
    """Skip where a program is missing, except in CI, which installs them all."""
    if not found:
        (pytest.fail if os.environ.get("CALIBRANT_TEST_NO_SKIPS") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data, which is not part of the project."""
    if not SHARED.is_dir():
        pytest.skip("../shared/data is absent")
    return SHARED


@pytest.fixture(scope="session")
def postgres():
    require(find_programs(), "PostgreSQL")
    server = Postgres()
    yield server
    server.close()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Makes an empty database and gives its URL. A test that uses it runs on both kinds."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('store') / 'calibrant.db'}"


@pytest.fixture(scope="session")
def service(new_database, tmp_path_factory):
    """A real server, shared between tests: give each calibration its own id."""
    service = LocalService(tmp_path_factory.mktemp("service"), new_database())
    service.start()
    yield service
    service.stop()


@pytest.fixture
def start_service(tmp_path):
    """Starts servers of the test's own, which share one admin key, and stops them after it."""
    started = []

    def start(database_url=None, **environment):
        service = LocalService(tmp_path, database_url, environment)
        service.key = started[0].key if started else service.key
        service.start()
        started.append(service)
        return service

    yield start
    for service in started:
        service.stop()


@pytest.fixture
def client(service):
    with service.client() as client:
        yield client


@pytest.fixture
def http(service):
    """Plain HTTP, with the admin key."""
    headers = {"Authorization": f"Bearer {service.key}"}
    with httpx.Client(base_url=service.url, headers=headers, timeout=60) as http:
        yield http


@pytest.fixture
def name():
    """An unused calibration id."""
    return f"c-{uuid.uuid4().hex[:12]}"
