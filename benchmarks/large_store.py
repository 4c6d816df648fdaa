"""A store with a long history, laid down without a service."""

import random
import time
from contextlib import closing
from itertools import cycle, islice

from calibrant.engine.calibration import Calibration
from calibrant.engine.estimation.refit import refit
from calibrant.engine.facts.examinees import Answered, Arrived, Assigned
from calibrant.engine.facts.pool import Estimated
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.items.status import Status
from calibrant.engine.items.transitions import set_status
from calibrant.engine.learning import blocks
from calibrant.store import calibrations, creation
from calibrant.store.cache import Cache
from calibrant.store.database import Database
from calibrant.store.migrate import migrate

ID = "scale"
ITEMS_PER_EXAMINEE = 5


def lay_down(url, exam, retired=0, option_for=lambda item, score: None):
    """Store `retired` full items, and active ones that stand evenly between no responses and N.

    The facts are recorded without selecting items, and with one fit for each, to save time.
    `option_for` gives the option that goes with a score.
    """
    request = exam.calibration(ID, assignment_seconds=1800)
    with closing(Database(url)) as database:
        with database.exclusively() as connection:
            migrate(connection)
            new = Calibration.create(
                request.settings, request.operational_items, request.pretest_items
            )
            creation.create(connection, ID, "", new, time.time())
        with database.writer.connect() as connection:
            cache = Cache(connection, calibrations.find(connection, ID))
            calibration = cache.calibration
            arrivals = [(theta, Arrival.model_validate_json(body)) for theta, body in exam.cast]
            version = calibration.bank.version
            cast = cycle([(*each, calibration.score(each[1], version)) for each in arrivals])
            items = list(calibration.items.values())
            for first in range(0, retired + exam.active_items, ITEMS_PER_EXAMINEE):
                share = 1 if first < retired else (first - retired + 2.5) / exam.active_items
                form = items[first : first + ITEMS_PER_EXAMINEE]
                examinees = islice(cast, int(exam.target_responses * share))
                _seat(calibration, exam, examinees, form, option_for)
                cache.flush(time.time())
                connection.commit()


def _seat(calibration, exam, examinees, form, option_for):
    for theta, arrival, ability in examinees:
        number = calibration.tally.arrivals
        calibration.record(
            Arrived(number, f"e{number}", arrival, calibration.bank.version, ability)
        )
        for item in form:
            score = exam.scores.draw(theta, item.id, random.random())
            calibration.record(Assigned(number, item.id, 0.0))
            seconds, option = random.uniform(5, 90), option_for(item.id, score)
            calibration.record(Answered(number, item.id, score, seconds, None, option=option))
    blocks.learn_if_due(calibration)
    for item in form:
        if item.responses >= calibration.settings.update_every:
            refit(calibration, item)
            for _ in range(item.responses // calibration.settings.update_every - 1):
                calibration.record(Estimated(item.id, item.estimate))
        if item.responses == item.target:
            set_status(calibration, item, Status.RETIRED)
