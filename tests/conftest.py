import gc
import secrets
import uuid
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from calibrant_sim.local_service import LocalService, local_service
from tests.marks import DATABASE_KINDS, long_after
from tests.postgres import Postgres, find_programs
from tests.servers import plain_http, require

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# With everything imported, the default's frequent garbage collections are slow.
gc.set_threshold(50_000)

SHARED = Path(__file__).parents[2] / "shared" / "data"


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


@pytest.fixture(scope="session", params=long_after(1, DATABASE_KINDS))
def database_kind(request):
    """A test that uses this, or `new_database` or `service`, runs on both kinds.

    Its run on PostgreSQL is marked `long`, unless it has the mark `quick_on_both_databases`.
    """
    return request.param


@pytest.fixture(scope="session")
def new_database(database_kind, request, tmp_path_factory):
    """Makes an empty database and gives its URL."""
    if database_kind == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('store') / 'calibrant.db'}"


@pytest.fixture(scope="session")
def sqlite_service():
    with local_service() as service:
        yield service


@pytest.fixture(scope="session")
def postgresql_service(postgres):
    with local_service(postgres.new_database()) as service:
        yield service


@pytest.fixture(scope="session")
def service(database_kind, request):
    """A real server, shared between all test files: give each calibration its own id."""
    # A fixture of its own for each kind, or pytest would restart it at every change of kind.
    return request.getfixturevalue(f"{database_kind}_service")


@pytest.fixture
def start_service(tmp_path):
    """Starts servers of the test's own, which share one admin key, and stops them after it."""
    key = secrets.token_hex(16)
    with ExitStack() as started:

        def start(database_url=None, **environment):
            return started.enter_context(LocalService(tmp_path, database_url, environment, key))

        yield start


@pytest.fixture
def client(service):
    with service.client() as client:
        yield client


@pytest.fixture
def http(service):
    """Plain HTTP, with the admin key."""
    with plain_http(service) as http:
        yield http


@pytest.fixture
def name():
    """An unused calibration id."""
    return f"c-{uuid.uuid4().hex[:12]}"
