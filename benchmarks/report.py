"""What the technical report of 1,000 items with a million responses costs. It needs Linux.

python -m benchmarks.report [--postgresql] [--each 5] [--export]

Examinees are served meanwhile. If Chromium is installed, it then opens the report. `--export`
times the items' CSV, with their statistics, in its place.
"""

import argparse
import gzip
import shutil
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from scipy.special import expit

from benchmarks.beside_exams import ID, beside_exams
from benchmarks.processes import postgresql
from calibrant.schemas.files import Upload
from calibrant_sim.local_service import local_service
from calibrant_sim.reports.table import Table, print_table
from tests.programme import BANK, pretest, request

ITEMS, RESPONSES = 1_000, 1_000_000
ROWS_A_FILE = 4_000_000  # within the limit of an upload
OPTIONS = np.array(list("ABCD"))  # the first is the key


def response_files(each):
    """Examinees of two groups, who took the whole bank and `each` pretest items."""
    rng, examinees = np.random.default_rng(1), RESPONSES // each
    a = np.append(rng.lognormal(0, 0.3, ITEMS), [item.a for item in BANK])
    b = np.append(rng.normal(0, 1, ITEMS), [item.b for item in BANK])
    ids = [f"new{k}" for k in range(ITEMS)] + [item.id for item in BANK]
    lines = []
    for number, theta in enumerate(rng.normal(0, 1, examinees)):
        own = np.append(rng.choice(ITEMS, each, replace=False), range(ITEMS, len(ids)))
        right = rng.random(len(own)) < expit(a[own] * (theta - b[own]))
        chosen = OPTIONS[np.where(right, 0, rng.integers(1, len(OPTIONS), len(own)))]
        answers = zip(own.tolist(), right.tolist(), chosen.tolist(), strict=True)
        lines += [f"f{number},{ids[k]},{s:d},{o},{'xy'[number % 2]}" for k, s, o in answers]
        if len(lines) > ROWS_A_FILE or number == examinees - 1:
            text, lines = "\n".join(["examinee_id,item_id,score,response,group", *lines]), []
            yield Upload(gzip.compress(text.encode(), 3), "responses.csv.gz")


def fill(client, each):
    criteria = {"min_a": 0.6, "min_b": -2.5, "max_b": 2.5}
    items = pretest(ITEMS, key=OPTIONS[0])
    client.create(request(ID, items, target_responses=800, criteria=criteria))
    for file in response_files(each):
        client.upload_responses(ID, file)
    client.act(ID, "approve", [item.id for item in client.items(ID) if item.verdict == "pass"])
    # So that examinees have items to take.
    client.add_items(ID, pretest(20, ITEMS))


def measure(service, database_pids, export):
    with service.client(0) as client:
        fetch = partial(client.export_items if export else client.report, ID)
        page, figures = beside_exams(client, [service.process.pid, *database_pids], fetch)
    return page, figures | {"Report, MB": f"{len(page) / 2**20:.1f}"}


def in_a_browser(page):
    if not (chromium := shutil.which("chromium")):
        return {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        (file := Path(folder, "report.html")).write_bytes(page)
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        tab.goto(file.as_uri())
        tab.wait_for_function("performance.getEntriesByType('paint').length")
        shown = tab.evaluate("performance.getEntriesByType('paint').at(-1).startTime")
        loaded = tab.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
    return {"Shown, s": f"{shown / 1000:.2f}", "Loaded, s": f"{loaded / 1000:.2f}"}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--each", type=int, default=5, help="An examinee's pretest items.")
    parser.add_argument("--export", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        server, pid = stack.enter_context(postgresql()) if options.postgresql else (None, None)
        service = stack.enter_context(local_service(server and server.new_database()))
        fill(stack.enter_context(service.client()), options.each)
        page, figures = measure(service, [pid] if pid else [], options.export)
    figures |= {} if options.export else in_a_browser(page)
    print_table(Table(list(figures), [list(figures.values())]))
