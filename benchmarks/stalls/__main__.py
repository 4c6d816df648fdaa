"""How long exams wait while an admin works, on a million responses to 1,000 active items.

python -m benchmarks.stalls [ACTION...] [--database postgresql] [--responses 1000000]

PostgreSQL gets a second replica. Exams go to both, and to a second, small calibration.
"""

import random
import time
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer
from sqlalchemy import NullPool, create_engine
from threadpoolctl import threadpool_limits

from benchmarks.large_store import ID, lay_down
from benchmarks.processes import megabytes, postgresql
from benchmarks.stalls.actions import ACTIONS
from benchmarks.stalls.traffic import exams
from calibrant.client import Client
from calibrant.store import deletion
from calibrant.store.url import parse_url
from calibrant_sim.load.exam import Exam
from calibrant_sim.local_service import local_service

ACTIVE_ITEMS = 1000
OTHER, LAST = "other", "last"  # small calibrations. The last has the exams during a deletion.
SETTLING_SECONDS = 1.5  # what follows an action, such as the other replica catching up


def main(
    actions: Annotated[list[str] | None, typer.Argument(show_default="all")] = None,
    database: Literal["sqlite", "postgresql"] = "sqlite",
    responses: int = 1_000_000,
    warming_seconds: float = 30,
):
    random.seed(1)
    threadpool_limits(1)
    exam = Exam(ACTIVE_ITEMS, ACTIVE_ITEMS, 2 * responses // ACTIVE_ITEMS)
    with ExitStack() as stack:
        if database == "postgresql":
            url = stack.enter_context(postgresql())[0].new_database()
        else:
            url = f"sqlite:///{stack.enter_context(TemporaryDirectory(prefix='calibrant-'))}/big.db"
        lay_down(url, exam)
        services = [stack.enter_context(local_service(url))]
        key = services[0].key
        if database == "postgresql":
            services.append(stack.enter_context(local_service(url, key=key)))
        client = stack.enter_context(Client(services[0].url, key, timeout=600, retry_seconds=0))
        for small in (OTHER, LAST):
            client.create(
                exam.calibration(small, 1800).model_copy(update={"max_items_in_field": 25})
            )
        urls = [service.url for service in services]

        def measure(name, act, watch):
            began = time.perf_counter()
            act(client)
            seconds = time.perf_counter() - began
            time.sleep(SETTLING_SECONDS)
            requests, failed, longest = watch.take()
            memory = megabytes(services[0].process.pid)
            figures = f"{seconds:8.1f}{requests:10,}{failed:8}{1e3 * longest:12.0f}{memory:6.0f}"
            print(f"{name:24}{figures}", flush=True)

        print(f"{'':24}{'Seconds':>8}{'Requests':>10}{'Failed':>8}{'Longest ms':>12}{'MB':>6}")
        steps = {"start": lambda _: time.sleep(warming_seconds), "nothing": lambda _: time.sleep(3)}
        steps |= {name: ACTIONS[name] for name in actions or ACTIONS if name != "delete"}
        with exams(urls, key, [ID, ID, ID, OTHER], exam) as watch:
            for name, act in steps.items():
                measure(name, act, watch)
        if not actions or "delete" in actions:
            with exams(urls, key, [LAST], exam) as watch:
                measure("delete", partial(delete, url), watch)


def delete(url, client):
    """Until the last row has gone."""
    client.change(ID, closed=True)
    client.delete(ID)
    engine = create_engine(parse_url(url), poolclass=NullPool)
    while True:
        with engine.connect() as connection:
            if not deletion.unfinished(connection):
                return
        time.sleep(0.5)


if __name__ == "__main__":
    typer.run(main)
