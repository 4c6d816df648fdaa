import random
import re
import sqlite3
from contextlib import closing
from functools import partial

from calibrant.engine.corrections.sweeping import sweep
from calibrant.store import creation
from calibrant.store.backup import back_up
from calibrant.store.commit import Committer, Job
from calibrant.store.database import Database
from calibrant.store.migrate import migrate
from tests import corrections
from tests.programme import ability, create


def readable(*files):
    found = (re.findall(rb"id-[0-9a-f]{16}", file.read_bytes()) for file in files)
    return {each.decode() for own in found for each in own}


def test_no_erased_id_is_left_in_the_files_or_reaches_a_backup(tmp_path):
    """SQLite leaves copies of what it moves in the unused space of its pages."""
    rng, url = random.Random(1), f"sqlite:///{tmp_path / 'calibrant.db'}"
    ids = [f"id-{rng.getrandbits(64):016x}" for _ in range(20_000)]
    erased = rng.sample(ids, 10_000)

    def arrive(transaction):
        for number, each in enumerate(ids):
            for provisional in [True, False][number % 10 > 0 :]:
                arrival = ability(person_id=f"p{each}", provisional=provisional)
                transaction.calibration.arrive(each, arrival, transaction.now)

    def erase(some, transaction):
        transaction.cache.fetch(some)
        calibration = transaction.calibration
        corrections.erase(calibration, [calibration.examinee(each) for each in some])

    def run(work):
        [outcome] = committer.run([Job(work, None, None, None, 0.0)])
        assert not isinstance(outcome, Exception)
        return outcome

    with closing(Database(url)) as database:
        with database.exclusively() as connection:
            migrate(connection)
            methods = {"selector": "random", "estimator": "jml-itpar", "quality_checks": False}
            creation.create(connection, "math", "", create(target_responses=10, **methods), 0.0)
        committer = Committer(database, "math", lambda *_: None)
        run(arrive)
        for some in erased[:5_000], erased[5_000:]:
            run(partial(erase, some))
            while run(lambda transaction: sweep(transaction.calibration)):
                pass
        database.scrub()
        assert readable(*tmp_path.glob("calibrant.db*")) == set(ids) - set(erased)
        back_up(url, tmp_path / "backup.db")

    assert readable(tmp_path / "backup.db") == set(ids) - set(erased)
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        assert backup.execute("SELECT count(*) FROM examinee WHERE seq > 0").fetchone() == (10_000,)
    assert (tmp_path / "backup.db").stat().st_mode & 0o077 == 0
