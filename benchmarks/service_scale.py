"""Rate, memory and time to restart with 1,000 active items, and with a million stored responses.

python -m benchmarks.service_scale [--database postgresql] [--responses 1000000]
"""

import random
import time
from contextlib import ExitStack
from tempfile import TemporaryDirectory
from typing import Literal

import typer
from threadpoolctl import threadpool_limits

from benchmarks.large_store import ID, ITEMS_PER_EXAMINEE, lay_down
from benchmarks.loading import Target, compare
from benchmarks.processes import megabytes, postgresql
from calibrant.engine.inputs.arrival import Arrival
from calibrant_sim.load.exam import Exam
from calibrant_sim.load.ledger import Ledger
from calibrant_sim.local_service import local_service
from calibrant_sim.reports.table import Table, print_table

N = 500


def restart(stack, name, url, exam, database_pids):
    """Start a service on the stored calibration, and time it until an examinee has an item."""
    start = time.perf_counter()
    service = stack.enter_context(local_service(url))
    listening = time.perf_counter()
    with service.client(retry_seconds=120) as client:
        client.arrive(ID, "first", Arrival.model_validate_json(exam.cast[0][1]))
        loaded = time.perf_counter()
        stored = client.calibration(ID).answers
        key = client.create_key("delivery").key
    pids = [service.process.pid, *database_pids]
    row = name, f"{stored:,}", f"{listening - start:.2f}", f"{loaded - listening:.2f}"
    return Target(name, [service.url], key, [Ledger(ID)], exam, pids), (*row, memory(pids[0]))


def memory(pid):
    return f"{megabytes(pid):.0f}"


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
        print_table(Table(header, [(*row, memory(target.pids[0])) for target, row in started]))


if __name__ == "__main__":
    typer.run(main)
