"""What the service's benchmarks share: rounds of load, and the CPU time that each costs."""

from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from calibrant_sim.load.exam import Exam
from calibrant_sim.load.ledger import Ledger
from calibrant_sim.load.traffic import Pace, Traffic
from calibrant_sim.local_service import LocalService
from calibrant_sim.reports.table import Table, print_table
from tests.postgres import Postgres


@dataclass
class Target:
    name: str
    urls: list[str]
    key: str
    ledgers: list[Ledger]
    exam: Exam
    pids: list[int]
    """The servers, the database included."""
    rounds: list = field(default_factory=list)
    cpu_seconds: float = 0.0

    @property
    def rate(self):
        return median(each.rate for each in self.rounds)

    def load(self, **pace):
        measures = Traffic(self.urls, self.key, self.ledgers, self.exam, Pace(**pace)).run()
        if measures.errors or measures.abandoned or measures.turned_away:
            print(f"{self.name}: {dict(measures.errors)}, {measures.turned_away} given no item")
        return measures

    def add_round(self, seconds):
        before = cpu_seconds(self.pids)
        self.rounds.append(self.load(seconds=seconds))
        self.cpu_seconds += cpu_seconds(self.pids) - before


def compare(targets, rounds, seconds):
    """Load each flat out, in turns so that all meet the same noise. The first is the yardstick."""
    for target in targets:
        target.load(seconds=0.5)
    for _ in range(rounds):
        for target in targets:
            target.add_round(seconds)
    rows = []
    for target in targets:
        requests = sum(len(each.latencies) for each in target.rounds)
        own = sum(each.cpu_seconds for each in target.rounds)
        rows.append(
            (
                target.name,
                f"{target.rate:,.0f}",
                f"{target.rate / targets[0].rate:.0%}",
                " ".join(f"{each.rate:,.0f}" for each in target.rounds),
                f"{1e6 * target.cpu_seconds / requests:.0f}",
                f"{own / sum(each.seconds for each in target.rounds):.0%}",
            )
        )
    header = "", "Requests a second", "Ratio", "Rounds", "CPU µs a request", "Generator's CPU"
    print_table(Table(header, rows))


def cpu_seconds(pids):
    total = 0.0
    for pid in pids:
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
    return total


@contextmanager
def running(database_url=None, key=None):
    """A service in a folder of its own."""
    with TemporaryDirectory(prefix="calibrant-") as folder:
        service = LocalService(Path(folder), database_url)
        service.key = key or service.key
        service.start()
        try:
            yield service
        finally:
            service.stop()


@contextmanager
def postgresql():
    """A throwaway server with its default settings, which sync every commit, and its process id."""
    server = Postgres()
    try:
        yield server, int((server.folder / "data" / "postmaster.pid").read_text().split()[0])
    finally:
        server.close()
