"""Rate, memory and time to restart with 1,000 active items, and with a million stored responses.

python -m benchmarks.service_scale [--database postgresql] [--responses 1000000]
"""

import random
import time
from contextlib import ExitStack, closing
from itertools import cycle, islice
from tempfile import TemporaryDirectory
from typing import Literal

import psutil
import typer
from threadpoolctl import threadpool_limits

from benchmarks.loading import Target, compare, postgresql, running
from calibrant.engine.calibration import Calibration
from calibrant.engine.estimation.refit import refit
from calibrant.engine.facts.examinees import Answered, Arrived, Assigned
from calibrant.engine.facts.pool import Estimated
from calibrant.engine.inputs import Arrival
from calibrant.engine.items.status import Status
from calibrant.engine.items.transitions import set_status
from calibrant.engine.learning import blocks
from calibrant.store import calibrations
from calibrant.store.cache import Cache
from calibrant.store.database import Database
from calibrant.store.migrate import migrate
from calibrant_sim.load.exam import Exam
from calibrant_sim.load.ledger import Ledger
from calibrant_sim.reports.table import Table, print_table

ID = "scale"
N = 500
ITEMS_PER_EXAMINEE = 5


def lay_down(url, exam, retired):
    """Store `retired` full items, and active ones that stand evenly between no responses and N.

    The facts are recorded without selecting items, and with one fit for each, to save time.
    """
    request = exam.calibration(ID, assignment_seconds=1800)
    with closing(Database(url)) as database:
        with database.exclusively() as connection:
            migrate(connection)
            new = Calibration.create(
                request.settings, request.operational_items, request.pretest_items
            )
            calibrations.create(connection, ID, "", new, time.time())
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
                seat(calibration, exam, islice(cast, int(N * share)), form)
                cache.flush(time.time())
                connection.commit()


def seat(calibration, exam, examinees, form):
    for theta, arrival, ability in examinees:
        number = calibration.tally.arrivals
        calibration.record(
            Arrived(number, f"e{number}", arrival, calibration.bank.version, ability)
        )
        for item in form:
            score = exam.scores.draw(theta, item.id, random.random())
            calibration.record(Assigned(number, item.id, 0.0))
            calibration.record(Answered(number, item.id, score, None, None))
    blocks.learn_if_due(calibration)
    for item in form:
        if item.responses >= calibration.settings.update_every:
            refit(calibration, item)
            for _ in range(item.responses // calibration.settings.update_every - 1):
                calibration.record(Estimated(item.id, item.estimate))
        if item.responses == N:
            set_status(calibration, item, Status.RETIRED)


def restart(stack, name, url, exam, database_pids):
    """Start a service on the stored calibration, and time it until an examinee has an item."""
    start = time.perf_counter()
    service = stack.enter_context(running(url))
    listening = time.perf_counter()
    with service.client(retry_seconds=120) as client:
        client.arrive(ID, "first", Arrival.model_validate_json(exam.cast[0][1]))
        loaded = time.perf_counter()
        stored = client.calibration(ID).answers
        key = client.create_key("delivery").key
    pids = [service.process.pid, *database_pids]
    row = name, f"{stored:,}", f"{listening - start:.2f}", f"{loaded - listening:.2f}"
    return Target(name, [service.url], key, [Ledger(ID)], exam, pids), (*row, megabytes(pids[0]))


def megabytes(pid):
    return f"{psutil.Process(pid).memory_info().rss / 2**20:.0f}"


def main(
    database: Literal["sqlite", "postgresql"] = "sqlite",
    responses: int = 1_000_000,
    rounds: int = 3,
    seconds: float = 3,
):
    random.seed(1)
    threadpool_limits(1)
    history = responses // N // ITEMS_PER_EXAMINEE * ITEMS_PER_EXAMINEE
    cases = {
        "25 active items": (25, 0),
        "1,000 active items": (1000, 0),
        f"25 active and {history:,} retired": (25, history),
    }
    with ExitStack() as stack:
        if database == "postgresql":
            server, pid = stack.enter_context(postgresql())
            urls, pids = [server.new_database() for _ in cases], [pid]
        else:
            folder = stack.enter_context(TemporaryDirectory(prefix="calibrant-"))
            urls, pids = [f"sqlite:///{folder}/{k}.db" for k in range(len(cases))], []
        started = []
        for url, (name, (active, retired)) in zip(urls, cases.items(), strict=True):
            exam = Exam(retired + 2000, active, N)
            lay_down(url, exam, retired)
            started.append(restart(stack, name, url, exam, pids))
        compare([target for target, _ in started], rounds, seconds)
        header = "", "Responses", "Seconds to listen", "then to load", "MB", "MB after the rounds"
        print()
        print_table(Table(header, [(*row, megabytes(target.pids[0])) for target, row in started]))


if __name__ == "__main__":
    typer.run(main)
