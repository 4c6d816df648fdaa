"""A job that fails in a group fails alone, and costs the others one load at most."""

from contextlib import closing

import pytest

from calibrant.store import commit, creation
from calibrant.store.commit import Committer, Job
from calibrant.store.database import Database
from calibrant.store.migrate import migrate
from tests.programme import ability, create


def arrival(examinee_id, before=None, after=None):
    def work(transaction):
        if before:
            before(transaction.calibration)
        transaction.calibration.arrive(examinee_id, ability(), transaction.now)
        if after:
            after(transaction.calibration)
        return examinee_id

    return Job(work, examinee_id, None, None, 0.0)


def raises(_):
    raise KeyError


def assigns_twice(calibration):
    """Only the database notices this."""
    calibration.record(calibration.journal[-1])


@pytest.mark.parametrize(
    ("bug", "loads"),
    [({"before": raises}, 0), ({"after": raises}, 1), ({"after": assigns_twice}, 1)],
    ids=["raises at once", "raises halfway", "can't be stored"],
)
def test_the_loads_that_a_failing_job_costs(new_database, monkeypatch, bug, loads):
    with closing(Database(new_database())) as database:
        with database.exclusively() as connection:
            migrate(connection)
            creation.create(connection, "math", "", create(), 0.0)
        committer = Committer(database, "math", lambda *_: None)
        committer.run([arrival("first")])
        loaded, load = [], commit.Cache
        monkeypatch.setattr(commit, "Cache", lambda *given: loaded.append(1) or load(*given))

        jobs = [arrival(f"e{number}") for number in range(32)]
        outcomes = committer.run([*jobs[:20], arrival("broken", **bug), *jobs[20:]])

        assert isinstance(outcomes.pop(20), Exception)
        assert outcomes == [job.examinee_id for job in jobs]
        assert len(loaded) == loads
        count = Job(lambda transaction: transaction.calibration.tally.arrivals, *[None] * 3, 0.0)
        assert Committer(database, "math", lambda *_: None).run([count]) == [33]
