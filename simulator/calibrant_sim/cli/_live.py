"""What `drive` and `replay` share: a calibration in a service, watched to its end."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import typer

from calibrant.console import progress
from calibrant.engine.inputs import OperationalItem, PretestItem
from calibrant.engine.settings import Settings
from calibrant.schemas.items import ItemState
from calibrant_sim.items import Items
from calibrant_sim.local_service import connect
from calibrant_sim.over_http import RemoteRun
from calibrant_sim.reports.table import Table, number, print_table
from calibrant_sim.scenario import Examinee

_EXAMINEES_PER_LOOK = 50


def settings_from(**options: object) -> Settings:
    """An option that was not given takes the service's default."""
    return Settings.model_validate({name: x for name, x in options.items() if x is not None})


def calibrate_live(
    url: str | None,
    name: str | None,
    settings: Settings,
    bank: Sequence[OperationalItem],
    pretest: Sequence[PretestItem],
    examinees: Iterable[Examinee],
    truth: Items | None = None,
) -> list[ItemState]:
    """Run the calibration with a progress bar, and print its items."""
    settings = settings.following(bank)
    name = name or f"sim-{secrets.token_hex(4)}"
    with connect(url) as client:
        run = RemoteRun(client, name, settings, bank, pretest)
        typer.echo(
            f"Calibration {name} at {client.url}: {settings.model}, {settings.estimator}, "
            f"{settings.selector}, N = {settings.target_responses:,}",
            err=True,
        )
        _feed_with_progress(run, examinees, len(pretest) * settings.target_responses)
        items, used = client.items(name), run.examinees()
    print_table(_table(items, settings, truth))
    statuses = Counter(item.status for item in items)
    outcome = ", ".join(f"{count} {status}" for status, count in statuses.items())
    print(f"\n{len(items)} items after {used:,} examinees: {outcome}.")
    if statuses["active"]:
        print("The examinees ran out before every item reached N.")
    return items


def _feed_with_progress(run: RemoteRun, examinees: Iterable[Examinee], total: int) -> None:
    def watched() -> Iterator[Examinee]:
        for count, examinee in enumerate(examinees):
            if count % _EXAMINEES_PER_LOOK == 0:
                bar.update(counter, completed=sum(run.responses()))
            yield examinee

    with progress() as bar:
        counter = bar.add_task("Responses", total=total)
        run.feed(watched())
        bar.update(counter, completed=sum(run.responses()))


def _table(items: Sequence[ItemState], settings: Settings, truth: Items | None) -> Table:
    names = {"1pl": "b", "2pl": "ab", "3pl": "abc"}[str(settings.model)]
    header = ["Item", "Status", "Flags", "N"]
    for name in names:
        header += [f"True {name}"] * (truth is not None) + [name, "SE"]
    rows = []
    for item in items:
        row = [item.id, item.status, " ".join(item.flags), f"{item.responses:,}"]
        for name in names:
            true = [getattr(truth, name)[truth.ids.index(item.id)]] if truth else []
            row += map(number, [*true, getattr(item, name), getattr(item, f"se_{name}")])
        rows.append(row)
    return Table(header, rows, labels=3)
