"""What an upload costs a service that is also serving examinees. It needs Linux.

python -m benchmarks.uploads
"""

import gzip
import time
import uuid
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext

import numpy as np

from benchmarks.processes import megabytes, peak_megabytes
from calibrant.client import ApiError, Client
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import MAX_ITEMS
from calibrant.formats.exports.reported import Report, ReportedItem
from calibrant.formats.exports.results import FORMATS
from calibrant.schemas.files import FileOptions, Upload
from calibrant_sim.local_service import local_service
from calibrant_sim.reports.table import Table, print_table
from tests.formats.bombs import BOMBS, RESPONSE_BOMBS, bomb, memory_capped
from tests.formats.samples import FULL_FORMATS, repacked

ARRIVAL = Arrival(responses=[{"item_id": "x", "score": 1}])
PAUSE = 0.05  # seconds between examinees


def measure(name, data, capped):
    """On a fresh service, once it has read a workbook and served an examinee."""
    with local_service() as service, Client(service.url, service.key, 120, 0) as client:
        files = Upload(repacked(), "bank"), Upload(b"id\nnew", "items")
        client.create_from_files({"id": "exam", "scale": 1}, *files)
        client.arrive("exam", "first", ARRIVAL)
        pid, slowest = service.process.pid, 0
        before = megabytes(pid)
        with memory_capped(pid) if capped else nullcontext(), ThreadPoolExecutor(1) as thread:
            running = thread.submit(upload, client, name, data)
            while not running.done():
                start = time.perf_counter()
                client.arrive("exam", uuid.uuid4().hex, ARRIVAL)
                slowest = max(slowest, time.perf_counter() - start)
                wait([running], PAUSE)
        extra = peak_megabytes(pid) - before
    return [name, f"{len(data) // 1024:,}", *running.result(), f"{extra:.0f}", f"{slowest:.2f}"]


def upload(client, name, data):
    start, outcome = time.perf_counter(), "loaded"
    try:
        if name in RESPONSE_BOMBS:
            options = FileOptions(**RESPONSE_BOMBS[name][2])
            client.upload_responses("exam", Upload(data, "file", options))
        else:
            client.create_from_files({"id": "target", "scale": 1}, Upload(data, "file"))
    except ApiError as error:
        outcome = error.code
    return outcome, f"{time.perf_counter() - start:.1f}"


def largest_report():
    numbers = np.random.default_rng(1).uniform(0.05, 0.95, (MAX_ITEMS, 6)).tolist()
    described = {"flags": ["misfit"], "evidence": "The curve misses the answers. " * 4}
    described |= {"status": "retired", "label": "Adding fractions, part 2", "content": "algebra"}
    described["extra"] = {"year": "2026", "author": "Team B", "stem": "Add the two fractions."}
    items = [
        ReportedItem(str(uuid.UUID(int=k)), 500, *each, **described, enemies=[f"op{k}", "op"])
        for k, each in enumerate(numbers)
    ]
    return Report("mathematics-2027", 1.0, items)


if __name__ == "__main__":
    rows = [measure(name, bomb(name), capped=True) for name in BOMBS | RESPONSE_BOMBS]
    report = largest_report()
    for name in (*FULL_FORMATS, "flexmirt"):
        write = FORMATS[name].write
        data = write(report) if name == "xlsx" else gzip.compress(write(report), 6)
        rows.append(measure(f"{MAX_ITEMS:,} items, {name}", data, capped=False))
    header = ["File", "KB", "Outcome", "Seconds", "Extra MB", "Slowest examinee, s"]
    print_table(Table(header, rows))
