"""The service's request rate beside FastAPI routes that do nothing, and its latency at half of it.

python -m benchmarks.service [--only sqlite] [--only postgresql] [--only replicas] [--no-latency]
    [--polytomous-share 0.33] [--send-options]
"""

from contextlib import ExitStack
from enum import StrEnum
from typing import Annotated

import typer

from benchmarks import do_nothing
from benchmarks.loading import Target, compare
from benchmarks.processes import postgresql
from calibrant_sim.load.exam import Exam
from calibrant_sim.load.ledger import Ledger
from calibrant_sim.load.run import latency_ms, new_calibrations
from calibrant_sim.load.traffic import Pace
from calibrant_sim.local_service import local_service
from calibrant_sim.reports.table import Table, print_table

REQUESTS_PER_EXAMINEE = 6
Part = StrEnum("Part", ["sqlite", "postgresql", "replicas"])


def main(
    only: Annotated[list[Part] | None, typer.Option(show_default="all")] = None,
    rounds: int = 3,
    seconds: float = 3,
    latency: bool = True,
    polytomous_share: Annotated[float, typer.Option(min=0, max=1)] = 0,
    send_options: bool = False,
):
    parts, exam = (
        only or list(Part),
        Exam(polytomous_share=polytomous_share, sends_options=send_options),
    )
    with ExitStack() as stack:
        url, pid = stack.enter_context(do_nothing.serving())
        yardstick = Target("Routes that do nothing", [url], "none", [Ledger("none")], exam, [pid])
        clients = {}

        def target(name, services, calibrations=1, database=()):
            client = clients[name] = stack.enter_context(services[0].client())
            ledgers = new_calibrations(client, exam, Pace(), calibrations)
            pids = [*(service.process.pid for service in services), *database]
            key = client.create_key("delivery").key
            return Target(name, [service.url for service in services], key, ledgers, exam, pids)

        single, replicated = [], []
        if Part.sqlite in parts:
            single.append(target("SQLite", [stack.enter_context(local_service())]))
        if Part.postgresql in parts or Part.replicas in parts:
            server, pid = stack.enter_context(postgresql())
            first = stack.enter_context(local_service(server.new_database()))
        if Part.postgresql in parts:
            single.append(target("PostgreSQL", [first], 1, [pid]))
        if Part.replicas in parts:
            both = [first, stack.enter_context(local_service(first.database_url, key=first.key))]
            replicated.append(target("Two replicas, one calibration", both, 1, [pid]))
            replicated.append(target("Two replicas, two calibrations", both, 2, [pid]))

        compare([yardstick, *single, *replicated], rounds, seconds)
        if latency and single:
            at_half_rate(single, rounds * seconds)
        for each in (*single, *replicated):
            for ledger in each.ledgers:
                if wrong := ledger.discrepancies(clients[each.name]):
                    raise SystemExit("\n".join(wrong))


def at_half_rate(targets, seconds):
    rows = []
    for target in targets:
        measures = target.load(seconds=seconds, rate=target.rate / 2 / REQUESTS_PER_EXAMINEE)
        ms = latency_ms(measures)
        figures = ms["median"], ms["p99"], ms["longest"], ms["p99"] / ms["median"]
        rows.append((target.name, f"{measures.rate:,.0f}", *(f"{x:.1f}" for x in figures)))
    header = "At half rate", "Requests a second", "Median ms", "p99 ms", "Longest", "p99 / median"
    print()
    print_table(Table(header, rows))


if __name__ == "__main__":
    typer.run(main)
