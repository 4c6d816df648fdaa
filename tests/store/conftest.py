from contextlib import closing

import pytest

from calibrant.store.database import Database
from calibrant.store.migrate import migrate


@pytest.fixture(scope="module")
def database(new_database):
    with closing(Database(new_database())) as database:
        with database.exclusively() as connection:
            migrate(connection)
        yield database
