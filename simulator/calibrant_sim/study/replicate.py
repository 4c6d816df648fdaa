"""Run one replication's conditions, in process or through a service."""

import gc
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol

import numpy as np
from pydantic import BaseModel

from calibrant.client import Client
from calibrant.engine.settings import Settings
from calibrant_sim.in_process import LocalRun
from calibrant_sim.over_http import RemoteRun
from calibrant_sim.recovery import Errors, Estimates, errors
from calibrant_sim.scenario import Examinee, Scenario
from calibrant_sim.study.design import Condition, Design


class Task(NamedTuple):
    """Conditions of one model, which share the replication's banks and examinees."""

    design: Design
    replication: int
    conditions: list[Condition]
    url: str | None


class Outcome(BaseModel):
    condition: Condition
    replication: int
    errors: dict[str, Errors]
    examinees: int
    unestimated: int
    unevenness: float
    """The SD of the items' response counts, as a share of N, when half of all are in."""


class Run(Protocol):
    def feed(self, examinees: Iterable[Examinee]) -> None: ...
    def responses(self) -> list[int]: ...
    def estimates(self) -> Estimates: ...
    def examinees(self) -> int: ...


def replicate(task: Task) -> list[Outcome]:
    scenario = task.design.scenario(task.conditions[0].model, task.replication)
    bank, pretest = scenario.bank.as_operational(), scenario.pretest.as_pretest()
    outcomes = []
    for condition in task.conditions:
        settings = condition.settings(task.design.engine_seed(task.replication))
        observe = partial(_observe, scenario, settings, condition, task.replication)
        if task.url:
            with Client(task.url) as client:
                name = f"study-{secrets.token_hex(6)}"
                outcomes.append(observe(RemoteRun(client, name, settings, bank, pretest)))
        else:
            with _collector_paused():
                outcomes.append(observe(LocalRun(settings, bank, pretest)))
    return outcomes


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A calibration makes little garbage, and searching for it takes a sixth of its time."""
    gc.disable()
    try:
        yield
    finally:
        gc.collect(0)
        gc.enable()


def _observe(
    scenario: Scenario, settings: Settings, condition: Condition, replication: int, run: Run
) -> Outcome:
    examinees = scenario.examinees()
    wanted = len(scenario.pretest) * settings.target_responses
    run.feed(islice(examinees, wanted // (2 * settings.items_per_examinee)))
    unevenness = float(np.std(run.responses())) / settings.target_responses
    run.feed(examinees)
    estimates = run.estimates()
    found = errors(scenario.pretest, estimates)
    found.pop("thresholds", None)  # the study's items are 0/1, so these would only repeat b's
    return Outcome(
        condition=condition,
        replication=replication,
        errors=found,
        examinees=run.examinees(),
        unestimated=sum(estimate is None for estimate in estimates.values()),
        unevenness=unevenness,
    )
