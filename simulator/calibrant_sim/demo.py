"""Two simulated testing programmes for the dashboard, with a few bad items among the good."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple, NoReturn

import numpy as np

from calibrant.client import Client
from calibrant.engine.settings import Settings
from calibrant.irt.models import MODELS
from calibrant.schemas.calibrations import CalibrationCreate
from calibrant_sim.over_http import sit
from calibrant_sim.scenario import Examinee, Scenario


class Fault(NamedTuple):
    """How examinees really answer a bad item."""

    name: str
    a: float = 1.2
    b: float = 0.0
    harder_on_paper: float = 0.0
    omitted: float = 0.0


class Programme(NamedTuple):
    request: CalibrationCreate
    examinees: Iterator[Examinee]


# By position among the new items. All are in the first wave, so that they show early.
FAULTS = {
    3: Fault("has a reversed key", a=-1.4),
    7: Fault("hardly depends on ability", a=0.02),
    11: Fault("is harder on paper than on screen", harder_on_paper=1.3),
    14: Fault("is often left unanswered", omitted=0.3),
}
_DRIFT = 0.9
_PARTIAL_CREDIT = 0.25  # the share of the reading items


def programmes(seed: int) -> list[Programme]:
    return [_reading(seed), _mathematics(seed)]


def planted(mathematics: Programme) -> list[str]:
    items = mathematics.request.pretest_items
    return [f"{items[position].id} {fault.name}" for position, fault in FAULTS.items()]


def stream(client: Client, running: Sequence[Programme], rate: float) -> NoReturn:
    """Seat about `rate` examinees a second in each programme, whenever it has an active item."""
    rng = np.random.default_rng()
    while True:
        start = time.monotonic()
        for request, examinees in running:
            if client.calibration(request.id).items_by_status["active"]:
                for _ in range(rng.poisson(rate)):
                    sit(client, request.id, next(examinees))
        time.sleep(max(start + 1 - time.monotonic(), 0))


def _mathematics(seed: int) -> Programme:
    scenario = Scenario.generated("2pl", (seed, 1), pretest_size=60)
    settings = Settings(scale=1, target_responses=400, max_items_in_field=15, seed=seed)
    # The bank overstates the difficulty of its most used item, as if that had leaked.
    bank = scenario.bank
    stated = bank.b.copy()
    stated[bank.curves(scenario.scale).information(0.0, np.arange(len(bank))).argmax()] += _DRIFT
    areas = ("Algebra", "Geometry", "Statistics", "Functions")
    request = _request(
        "mathematics", settings, replace(scenario, bank=replace(bank, b=stated)), areas
    )
    return Programme(request, _with_faults(scenario, np.random.default_rng((seed, 2))))


def _reading(seed: int) -> Programme:
    scenario = Scenario.generated(
        "3pl", (seed, 3), pretest_size=20, polytomous_share=_PARTIAL_CREDIT
    )
    settings = Settings(
        scale=1, model="3pl", target_responses=1000, items_per_examinee=2, seed=seed
    )
    areas = ("Inference", "Vocabulary", "Main idea")
    return Programme(_request("reading", settings, scenario, areas), scenario.stream())


def _request(
    name: str, settings: Settings, scenario: Scenario, areas: Sequence[str]
) -> CalibrationCreate:
    items = zip(scenario.pretest.as_pretest(), cycle(areas), strict=False)
    return CalibrationCreate(
        id=name,
        operational_items=scenario.bank.as_operational(),
        pretest_items=[item.model_copy(update={"content": area}) for item, area in items],
        **dict(settings),
    )


def _with_faults(scenario: Scenario, rng: np.random.Generator) -> Iterator[Examinee]:
    for examinee in scenario.stream():
        assert examinee.theta is not None
        on_paper = rng.random() < 0.4
        answers: dict[str, int] = dict(examinee.answers)
        for position, fault in FAULTS.items():
            item_id = scenario.pretest.ids[position]
            b = fault.b + on_paper * fault.harder_on_paper
            chance = MODELS["2pl"].probabilities(np.array([fault.a * (examinee.theta - b)]))[1]
            answers[item_id] = 1 if rng.random() < chance else 0
            if rng.random() < fault.omitted:
                del answers[item_id]
        arrival = examinee.arrival.model_copy(update={"group": "paper" if on_paper else "screen"})
        yield examinee._replace(arrival=arrival, answers=answers)
