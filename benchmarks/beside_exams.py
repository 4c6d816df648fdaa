"""What one long admin call costs a service that is also serving examinees. It needs Linux."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from benchmarks.processes import cpu_seconds, megabytes, peak_megabytes
from tests.programme import Person

ID = "c"  # the calibration
PAUSE = 0.05  # seconds between examinees


def beside_exams(client, pids, call):
    """The call's result, and its figures by heading. The first of `pids` is the service's.

    The CPU time includes the database's, and that of the examinees served meanwhile.
    """
    sit(client, 0)
    Path(f"/proc/{pids[0]}/clear_refs").write_text("5")  # starts the peak of memory afresh
    memory, cpu, start, waits = megabytes(pids[0]), cpu_seconds(pids), time.perf_counter(), []
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(call)
        while not running.done():
            waits.append(sit(client, len(waits)))
            wait([running], PAUSE)
    return running.result(), {
        "Seconds": f"{time.perf_counter() - start:.1f}",
        "CPU seconds": f"{cpu_seconds(pids) - cpu:.1f}",
        "Extra MB": f"{peak_megabytes(pids[0]) - memory:.0f}",
        "Examinees": f"{len(waits):,}",
        "Slowest request, s": f"{max(waits):.3f}",
    }


def sit(client, number):
    """One examinee's test. Returns the seconds that its slowest request took."""
    person, examinee, item, slowest = Person(number), uuid.uuid4().hex, None, 0
    arrival = person.arrival()
    for _ in range(6):
        start = time.perf_counter()
        if item is None:
            item = client.arrive(ID, examinee, arrival).next_item
        else:
            item = client.answer(ID, examinee, item, person.score(item)).next_item
        slowest = max(slowest, time.perf_counter() - start)
        if item is None:
            break
    return slowest
