from contextlib import closing

from calibrant.engine.inputs.arrival import Arrival
from calibrant.store import exports
from calibrant.store.commit import Job
from calibrant.store.database import Database
from calibrant.store.migrate import migrate
from calibrant.store.moment import Moment
from tests import corrections
from tests.programme import create
from tests.store.test_replicas import store


def test_pages_show_one_moment(new_database, name):
    def before(transaction):
        provisional = Arrival(responses=[{"item_id": "op0", "score": 0}], provisional=True)
        transaction.calibration.arrive("e1", provisional, 0.0)
        return Moment.of(transaction)

    def after(transaction):
        calibration = transaction.calibration
        for each in ("e1", "e2"):
            final = Arrival(responses=[{"item_id": "op0", "score": 1}])
            calibration.answer(calibration.arrive(each, final, 0.0), "new0", 1, 0.0)

    def void(transaction):
        corrections.void(transaction.calibration, [transaction.calibration.examinee("e1")])

    with closing(Database(new_database())) as database:
        with database.exclusively() as connection:
            migrate(connection)
        committer = store(database, name, create(1))()
        [moment], *rest = (
            committer.run([Job(w, "e1", None, None, 0)]) for w in (before, after, void)
        )
        assert rest == [[None], [None]]
        with database.reader.begin() as connection:
            (only,) = exports.examinees_after(connection, moment, -1).examinees
    assert (only.id, only.operational[0]["score"], only.answers, only.voided) == (
        "e1",
        0,
        [],
        False,
    )
