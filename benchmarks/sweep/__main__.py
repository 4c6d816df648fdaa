"""Every route, command and dashboard page, timed at a usual size and at ten times that.

python -m benchmarks.sweep [PART ...] [--times 10]

The usual size is 500 pretest items, a bank of 2,000, and 50,000 pretest responses from 10,000
examinees, on SQLite. A run of all parts fails if it has missed a route or a command.
`files` is by far the slowest part, and `--times 1` runs only the usual size.
"""

import random
import time
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from threadpoolctl import threadpool_limits

from benchmarks.large_store import lay_down
from benchmarks.sweep import parts
from benchmarks.sweep.pages import pages
from benchmarks.sweep.programme import Programme
from benchmarks.sweep.stopwatch import Stopwatch
from calibrant.console import program
from calibrant_sim.local_service import local_service
from calibrant_sim.reports.table import Table, print_table

# In the order of a run: those that change the calibration come last.
PARTS = {
    part.__name__: part
    for part in (
        parts.operating,
        parts.exams,
        parts.reading,
        pages,
        parts.exports,
        parts.files,
        parts.keys,
        parts.corrections,
        parts.settings,
        parts.items,
        parts.bank,
    )
}
Part = StrEnum("Part", list(PARTS))


def sweep(chosen, times):
    random.seed(1)
    programme = Programme(times)
    with TemporaryDirectory(prefix="calibrant-") as folder:
        url = f"sqlite:///{folder}/sweep.db"
        lay_down(url, programme, programme.retired, programme.option_for)
        began = time.perf_counter()
        with local_service(url) as service:
            watch = Stopwatch(service, programme, Path(folder))
            watch.note_start(began)
            for name in chosen:
                typer.echo(f"{times}×: {name}", err=True)
                PARTS[name](watch)
    return watch


def commands(group):
    """The names of the commands, such as `status` and `keys list`."""
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from (f"{name} {inner}" for inner in commands(command))
        else:
            yield name


def missed(watch):
    every = {("route", name) for name in watch.routes}
    every |= {
        ("command", name) for name in commands(typer.main.get_group(program("calibrant.cli")))
    }
    return [" ".join(each) for each in sorted(every - watch.covered)]


def show(usual, large, times):
    rows = []
    for label in sorted(large, key=large.get, reverse=True):
        before, after = usual[label], large[label]
        seconds = f"{before.seconds:.3f}", f"{after.seconds:.3f}"
        cpu = f"{before.cpu_seconds:z.2f}", f"{after.cpu_seconds:z.2f}"
        rows.append([*label, *seconds, f"{after.seconds / before.seconds:.1f}", *cpu])
    header = ["", "", "Seconds", f"At {times}×", "Ratio", "CPU seconds", f"At {times}×"]
    print_table(Table(header, rows, labels=2))


def main(
    only: Annotated[list[Part] | None, typer.Argument(show_default="all")] = None,
    times: Annotated[int, typer.Option(min=1, max=25, help="The larger size.")] = 10,
):
    threadpool_limits(1)
    chosen = [name for name in PARTS if not only or name in only]
    usual = sweep(chosen, 1)
    if not only and (names := missed(usual)):
        raise SystemExit(f"The sweep does not cover: {', '.join(names)}.")
    large = sweep(chosen, times) if times > 1 else usual
    show(usual.timings, large.timings, times)


if __name__ == "__main__":
    typer.run(main)
