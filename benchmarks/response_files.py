"""What loading a million responses costs a service that is also serving examinees. It needs Linux.

python -m benchmarks.response_files [--postgresql] [--file NAME]
"""

import argparse
import gzip
from contextlib import ExitStack

import numpy as np
from scipy.special import expit

from benchmarks.beside_exams import ID, beside_exams
from benchmarks.processes import postgresql
from calibrant.schemas.files import Upload
from calibrant_sim.local_service import local_service
from calibrant_sim.reports.table import Table, print_table
from tests.programme import BANK, pretest, request

ITEMS = 200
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


def measure(name, url, database_pids):
    file = response_file(name)
    with local_service(url) as service, service.client(0) as client:
        # The file leaves 20 items untouched, so that examinees always have some to take.
        client.create(request(ID, pretest(ITEMS + 20), target_responses=2_000))
        pids = [service.process.pid, *database_pids]
        loaded, figures = beside_exams(client, pids, lambda: client.upload_responses(ID, file))
    return {"File": name, "Pretest responses": f"{loaded.counted:,}", **figures}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--file", choices=FILES, action="append")
    options, rows = parser.parse_args(), []
    with ExitStack() as stack:
        server, pid = stack.enter_context(postgresql()) if options.postgresql else (None, None)
        for name in options.file or FILES:
            rows.append(measure(name, server and server.new_database(), [pid] if pid else []))
    print_table(Table(list(rows[0]), [list(row.values()) for row in rows]))
