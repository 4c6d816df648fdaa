"""A calibration is stored whole or not at all, however many transactions it takes."""

import time

from calibrant.store import calibrations, creation, deletion
from calibrant.store.append import append
from tests.programme import create


def test_a_draft_is_unseen_and_is_swept_once_it_is_abandoned(database, name):
    calibration = create()
    with database.writer.begin() as connection:
        before = calibrations.page(connection, None, None)
        number = creation.begin(connection, "", calibration, time.time())
        append(connection, number, 0, calibration.journal[:3], time.time())
        assert calibrations.page(connection, None, None) == before
        assert calibrations.running(connection).keys() <= {row.id for row in before}
        assert number not in deletion.unfinished(connection)
        creation.abandon(connection, number)
        for part in deletion.parts(number, deletion.unfinished(connection)[number]):
            while end := deletion.end_of_slice(connection, part, 0):
                deletion.delete_slice(connection, number, part, 0, end)
        deletion.delete_the_rest(connection, number)
        assert deletion.unfinished(connection) == {}
