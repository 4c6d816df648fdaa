"""What loading a million responses costs a service that is also serving examinees. It needs Linux.

python -m benchmarks.response_files [--postgresql] [--file NAME]
"""

import argparse
import gzip
import time
import uuid
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import numpy as np
import psutil
from scipy.special import expit

from benchmarks.loading import postgresql
from benchmarks.uploads import megabytes
from calibrant.schemas.files import Upload
from calibrant_sim.local_service import local_service
from calibrant_sim.reports.table import Table, print_table
from tests.programme import BANK, Person, pretest, request

ITEMS = 200
PAUSE = 0.05  # seconds between examinees
# The examinees, and the pretest items that each took. The last has estimates for evidence.
FILES = {"vectors": (25_000, 10), "booklets": (5_000, 170), "estimates": (200_000, 5)}


def response_file(name):
    examinees, taken = FILES[name]
    rng = np.random.default_rng(1)
    a, b = rng.lognormal(0, 0.3, ITEMS), rng.normal(0, 1, ITEMS)
    lines = ["examinee_id,item_id,score,ability_theta,ability_se,ability_method"]
    for number, theta in enumerate(rng.normal(0, 1, examinees)):
        own = rng.choice(ITEMS, taken, replace=False)
        items, logits, ability = [f"new{k}" for k in own], a[own] * (theta - b[own]), ",,"
        if name == "estimates":
            se = rng.uniform(0.25, 0.4)
            ability = f"{theta + rng.normal(0, se):.3f},{se:.3f},wle"
        else:
            items += [item.id for item in BANK]
            logits = np.append(logits, [item.a * (theta - item.b) for item in BANK])
        scores = rng.random(len(items)) < expit(logits)
        lines += [
            f"f{number},{i},{s:d},{ability}" for i, s in zip(items, scores.tolist(), strict=True)
        ]
    return Upload(gzip.compress("\n".join(lines).encode(), 3), f"{name}.csv.gz")


def sit(client, number):
    """One examinee's test. Returns the seconds that its slowest request took."""
    person, examinee, item, slowest = Person(number), uuid.uuid4().hex, None, 0
    arrival = person.arrival()
    for _ in range(6):
        start = time.perf_counter()
        if item is None:
            item = client.arrive("c", examinee, arrival).next_item
        else:
            item = client.answer("c", examinee, item, person.score(item)).next_item
        slowest = max(slowest, time.perf_counter() - start)
        if item is None:
            break
    return slowest


def cpu_seconds(pids):
    processes = [psutil.Process(pid) for pid in pids]
    processes += [child for each in processes for child in each.children()]
    return sum(sum(each.cpu_times()[:4]) for each in processes)


def measure(name, url, database_pids):
    """The CPU time includes the database's, and that of the examinees served meanwhile."""
    file = response_file(name)
    with (
        local_service(url) as service,
        service.client(0) as client,
        ThreadPoolExecutor(1) as thread,
    ):
        # The file leaves 20 items untouched, so that examinees always have some to take.
        client.create(request("c", pretest(ITEMS + 20), target_responses=2_000))
        sit(client, 0)
        pids, waits = [service.process.pid, *database_pids], []
        memory, cpu, start = megabytes(pids[0], "VmRSS"), cpu_seconds(pids), time.perf_counter()
        running = thread.submit(client.upload_responses, "c", file)
        while not running.done():
            waits.append(sit(client, len(waits)))
            wait([running], PAUSE)
        return [
            name,
            f"{running.result().counted:,}",
            f"{time.perf_counter() - start:.1f}",
            f"{cpu_seconds(pids) - cpu:.1f}",
            f"{megabytes(pids[0], 'VmHWM') - memory:.0f}",
            f"{len(waits):,}",
            f"{max(waits):.3f}",
        ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--file", choices=FILES, action="append")
    options, rows = parser.parse_args(), []
    with ExitStack() as stack:
        server, pid = stack.enter_context(postgresql()) if options.postgresql else (None, None)
        for name in options.file or FILES:
            rows.append(measure(name, server and server.new_database(), [pid] if pid else []))
    header = ["File", "Pretest responses", "Seconds", "CPU seconds", "Extra MB", "Examinees"]
    print_table(Table([*header, "Slowest request, s"], rows))
