import random
import re
import sqlite3
from contextlib import closing

from calibrant.engine.corrections.sweeping import sweep
from calibrant.engine.refitting.deferred import relearn
from calibrant.store import calibrations
from calibrant.store.backup import back_up
from calibrant.store.commit import Committer, Job
from calibrant.store.database import Database
from calibrant.store.migrate import migrate
from tests import corrections
from tests.programme import ability, create


def test_no_erased_id_reaches_a_backup(tmp_path):
    """Rebalancing an index leaves copies of its entries in the unused space of its pages."""
    rng, url = random.Random(1), f"sqlite:///{tmp_path / 'calibrant.db'}"
    ids = [f"id-{rng.getrandbits(64):016x}" for _ in range(20_000)]
    erased = rng.sample(ids, 10_000)

    def arrive(transaction):
        for each in ids:
            transaction.calibration.arrive(each, ability(person_id=f"p{each}"), transaction.now)

    def erase(transaction):
        transaction.cache.fetch(erased)
        calibration = transaction.calibration
        corrections.erase(calibration, [calibration.examinee(each) for each in erased])

    def step(transaction):
        relearn(transaction.calibration)
        return sweep(transaction.calibration)

    with closing(Database(url)) as database:
        with database.exclusively() as connection:
            migrate(connection)
            calibration = create(target_responses=10, quality_checks=False, selector="random")
            calibrations.create(connection, "math", "", calibration, 0.0)
        committer = Committer(database, "math", lambda *_: None)
        for work in (arrive, erase):
            assert committer.run([Job(work, None, None, None, 0.0)]) == [None]
        while committer.run([Job(step, None, None, None, 0.0)]) == [True]:
            pass
        database.scrub()
        back_up(url, tmp_path / "backup.db")

    found = re.findall(rb"id-[0-9a-f]{16}", (tmp_path / "backup.db").read_bytes())
    readable = {each.decode() for each in found}
    assert readable & set(erased) == set()
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        assert backup.execute("SELECT count(*) FROM examinee").fetchone() == (10_000,)
    assert (tmp_path / "backup.db").stat().st_mode & 0o077 == 0
