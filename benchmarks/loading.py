"""Rounds of exam traffic against a server, and the CPU time that each costs."""

from dataclasses import dataclass, field
from statistics import median

from benchmarks.processes import cpu_seconds
from calibrant_sim.load.exam import Exam
from calibrant_sim.load.ledger import Ledger
from calibrant_sim.load.traffic import Pace, Traffic
from calibrant_sim.reports.table import Table, print_table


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
