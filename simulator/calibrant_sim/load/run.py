"""A load test from start to end: new calibrations, a key for them, the traffic and its report."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from secrets import token_hex

import numpy as np

from calibrant.client import Client
from calibrant_sim.load.exam import Exam
from calibrant_sim.load.ledger import Ledger
from calibrant_sim.load.traffic import Measures, Pace
from calibrant_sim.reports.table import Table

_PERCENTILES = {"median": 50, "p90": 90, "p99": 99, "p99.9": 99.9, "longest": 100}


def new_calibrations(client: Client, exam: Exam, pace: Pace, count: int = 1) -> list[Ledger]:
    ledgers = [Ledger(f"load-{token_hex(4)}") for _ in range(count)]
    for ledger in ledgers:
        client.create(exam.calibration(ledger.calibration, pace.assignment_seconds))
    return ledgers


@contextmanager
def delivery_key(client: Client, ledgers: Sequence[Ledger]) -> Iterator[str]:
    """A key that can reach only these calibrations, and is revoked afterwards."""
    key = client.create_key("delivery", [ledger.calibration for ledger in ledgers], "load test")
    try:
        yield key.key
    finally:
        client.revoke_key(key.id)


def latency_ms(measures: Measures) -> dict[str, float]:
    if not measures.latencies:
        return {}
    values = 1000 * np.percentile(measures.latencies, list(_PERCENTILES.values()))
    return dict(zip(_PERCENTILES, values.tolist(), strict=True))


def summary(measures: Measures, ledgers: Sequence[Ledger]) -> Table:
    rows = [
        ("Seconds", f"{measures.seconds:,.1f}"),
        ("Examinees", f"{sum(len(ledger.arrivals) for ledger in ledgers):,}"),
        ("Examinees given no item", f"{measures.turned_away:,}"),
        ("Answers", f"{sum(len(ledger.answers) for ledger in ledgers):,}"),
        ("Requests a second", f"{measures.rate:,.0f}"),
        *((f"Latency, {name} (ms)", f"{ms:,.1f}") for name, ms in latency_ms(measures).items()),
        ("Failed attempts", f"{measures.errors.total():,}"),
        *((f"  {cause}", f"{count:,}") for cause, count in measures.errors.most_common()),
        ("Requests given up", f"{measures.abandoned:,}"),
        ("This program's share of a core", f"{measures.cpu_seconds / measures.seconds:.0%}"),
    ]
    return Table(("Measure", "Value"), rows)
