"""The defaults on the set-ups that real programmes have, each against the limits it must keep.

    python -m benchmarks.defaults [SETUP ...] [--share 1] [--seed 2032] [--jobs J]

`--share` scales every set-up's replications. It ends with an error if a limit is broken.
"""

import importlib
import pkgutil
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from calibrant_sim.parallel import run_tasks
from calibrant_sim.reports.table import Table, print_table

SETUPS = {
    name: setup
    for module in pkgutil.iter_modules([str(Path(__file__).parent)])
    if module.name not in ("__main__", "setup")
    for name, setup in importlib.import_module(f"benchmarks.defaults.{module.name}").SETUPS.items()
}


def main(
    setups: Annotated[list[str] | None, typer.Argument(help=", ".join(SETUPS))] = None,
    share: float = 1.0,
    seed: int = 2032,
    jobs: int | None = None,
):
    broken = False
    for name in setups or SETUPS:
        setup = SETUPS[name]
        count = max(round(share * setup.replications), min(setup.replications, 2))
        runs = list(run_tasks(partial(setup.replicate, seed), range(count), jobs))
        figures = list(setup.summarise(runs))
        header = [f"{name}, {count} replications", "Found", "Must be", "Holds"]
        print_table(Table(header, [figure.row() for figure in figures]))
        broken |= not all(figure.holds for figure in figures)
    raise typer.Exit(broken)


if __name__ == "__main__":
    typer.run(main)
