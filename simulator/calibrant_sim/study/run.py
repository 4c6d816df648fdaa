"""Run a study's outstanding replications, keeping each as it finishes."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from itertools import groupby
from pathlib import Path

from pydantic import ValidationError

from calibrant.console import progress
from calibrant_sim.parallel import run_tasks
from calibrant_sim.study.design import Condition, Design
from calibrant_sim.study.replicate import Outcome, Task, replicate


def run_study(
    design: Design,
    conditions: Sequence[Condition],
    replications: int,
    folder: Path,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    url: str | None = None,
) -> dict[Condition, list[Outcome]]:
    """Each condition's outcomes in order of replication. Those kept in `folder` are not rerun."""
    # Outcomes of another design, release or service are in another file, and so are never mixed in.
    identity = f"{version('calibrant')} {design.model_dump_json()}{url or ''}"
    path = folder / f"replications-{hashlib.sha256(identity.encode()).hexdigest()[:12]}.jsonl"
    done = {(each.condition, each.replication): each for each in _read(path)}
    tasks = [
        Task(design, replication, list(group), url)
        for replication in range(replications)
        for _, group in groupby(
            (each for each in conditions if (each, replication) not in done),
            # Through a service, one condition is long enough to be worth keeping by itself.
            key=lambda condition: condition if url else condition.model,
        )
    ]
    total, left = len(conditions) * replications, sum(len(task.conditions) for task in tasks)
    with progress() as bar, path.open("a", encoding="utf-8") as file:
        label = "Calibrations" if left == total else "Calibrations (resumed)"
        counter = bar.add_task(label, total=total, completed=total - left)
        for outcomes in run_tasks(replicate, tasks, jobs, scheduler):
            # Each record starts a line, in case an interruption cut the last one short.
            file.write("".join(f"\n{each.model_dump_json()}" for each in outcomes))
            file.flush()
            done |= {(each.condition, each.replication): each for each in outcomes}
            bar.advance(counter, len(outcomes))
    return {each: [done[each, number] for number in range(replications)] for each in conditions}


def _read(path: Path) -> Iterator[Outcome]:
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValidationError):
            yield Outcome.model_validate_json(line)
