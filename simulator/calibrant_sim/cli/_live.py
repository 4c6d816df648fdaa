"""What `drive` and `replay` share: a calibration in a service, watched to its end."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import typer

from calibrant.client import Client
from calibrant.console import progress
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.settings import Settings
from calibrant.irt.models import MODELS
from calibrant.schemas.items import ItemState
from calibrant_sim.items import Items
from calibrant_sim.local_service import connect
from calibrant_sim.over_http import RemoteRun
from calibrant_sim.reports.estimates import estimates_table
from calibrant_sim.reports.table import print_table
from calibrant_sim.scenario import Examinee

_EXAMINEES_PER_UPDATE = 50  # of the progress bar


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
    name = name or f"sim-{secrets.token_hex(4)}"
    with connect(url) as client:
        run = RemoteRun(client, name, settings, bank, pretest)
        typer.echo(
            f"Calibration {name} at {client.url}: {_models(client, name)}, {settings.estimator}, "
            f"{settings.selector}, N = {settings.target_responses:,}",
            err=True,
        )
        _feed_with_progress(run, examinees, len(pretest) * settings.target_responses)
        items, used = client.items(name), run.examinees()
    print_table(estimates_table(items, truth))
    statuses = Counter(item.status for item in items)
    outcome = ", ".join(f"{count} {status}" for status, count in statuses.items())
    print(f"\n{len(items)} items after {used:,} examinees: {outcome}.")
    if settings.criteria is not None:
        verdicts = Counter(item.verdict for item in items)
        print(
            f"{verdicts['pass']} pass and {verdicts['fail']} fail. "
            f"Stopped early: {sum(item.stopped_early for item in items)}. "
            f"Responses in all: {sum(item.responses for item in items):,}."
        )
    for item in items:
        if item.suggested_key:
            print(f"{item.id} is keyed {item.key}, and its responses suggest {item.suggested_key}.")
    if statuses["active"]:
        print("The examinees ran out before every item reached N.")
    return items


def _feed_with_progress(run: RemoteRun, examinees: Iterable[Examinee], total: int) -> None:
    def watched() -> Iterator[Examinee]:
        for count, examinee in enumerate(examinees):
            if count % _EXAMINEES_PER_UPDATE == 0:
                bar.update(counter, completed=sum(run.responses()))
            yield examinee

    with progress() as bar:
        counter = bar.add_task("Responses", total=total)
        run.feed(watched())
        bar.update(counter, completed=sum(run.responses()))


def _models(client: Client, name: str) -> str:
    """Those that the service chose for the pretest items."""
    used = {item.model for item in client.items(name)}
    text = " and ".join(model for model in MODELS if model in used)
    if any(MODELS[model].fixed_a is not None for model in used):
        text += f" (common slope {client.calibration(name).common_slope:g})"
    return text
