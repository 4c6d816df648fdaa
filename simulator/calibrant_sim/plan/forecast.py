"""Calibrate at doubling numbers of responses, until each method reaches the wanted precision."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from calibrant.errors import Invalid
from calibrant_sim.in_process import calibrate
from calibrant_sim.methods import why_unsupported
from calibrant_sim.parallel import run_tasks
from calibrant_sim.plan.programme import Method, Programme
from calibrant_sim.recovery import Accuracy, Errors, accuracy, errors

_FEWEST_RESPONSES = 60
# Refits of each item. They steer the selector, and more would take longer and change little.
_REFITS, _REFITS_WHEN_RANDOM = 16, 4
_MOST_UNESTIMATED = 0.01  # a share of the items
_MEASURED = {"a": "a", "b": "thresholds"}  # what is wanted of b is wanted of every threshold


class Outcome(NamedTuple):
    errors: dict[str, Errors]
    examinees: int
    unestimated: int


class Step(NamedTuple):
    """One method's results at one number of responses per item."""

    responses: int
    examinees: float
    accuracy: dict[str, Accuracy]
    unestimated: float  # a share of the items

    def meets(self, wanted: Mapping[str, float]) -> bool:
        return self.unestimated <= _MOST_UNESTIMATED and all(
            self.accuracy[name].rmse <= rmse for name, rmse in wanted.items()
        )


class Need(NamedTuple):
    responses: int
    examinees: int
    rmse: dict[str, float]


@dataclass
class Forecast:
    method: Method
    steps: list[Step] = field(default_factory=list)
    refusal: str | None = None

    def need(self, wanted: Mapping[str, float]) -> Need | None:
        """The fewest responses, in tens, that meet the precision between the last two steps."""
        if not self.steps or not self.steps[-1].meets(wanted):
            return None
        steps = [step for step in self.steps[-2:] if step.unestimated <= _MOST_UNESTIMATED]
        first, last = steps[0].responses, steps[-1].responses

        def at(responses: int, values: list[float]) -> float:
            sizes = np.log([step.responses for step in steps])
            return float(np.exp(np.interp(np.log(responses), sizes, np.log(values))))

        for responses in [*range(10 * math.ceil(first / 10), last, 10), last]:
            rmse = {name: at(responses, [s.accuracy[name].rmse for s in steps]) for name in wanted}
            if all(rmse[name] <= wanted[name] for name in wanted):
                break
        return Need(responses, round(at(responses, [step.examinees for step in steps])), rmse)


Track = Callable[[Iterator[tuple[int, list[Outcome]]], int], Iterable[tuple[int, list[Outcome]]]]


def forecast(
    programme: Programme,
    methods: Sequence[Method],
    wanted: Mapping[str, float],
    most_responses: int,
    *,
    rounds: int,
    seed: int,
    jobs: int | None,
    track: Track = lambda results, responses: results,
) -> list[Forecast]:
    forecasts = [Forecast(method, refusal=refusal(programme, method)) for method in methods]
    unmet = [each for each in forecasts if each.refusal is None]
    tasks = list(enumerate(programme.deal(rounds, seed)))
    halvings = max(int(math.log2(most_responses / _FEWEST_RESPONSES)), 0)
    for responses in (most_responses >> k for k in range(halvings, -1, -1)):
        if not unmet:
            break
        work = partial(_run_round, programme, [each.method for each in unmet], responses, seed)
        done = dict(track(run_tasks(work, tasks, jobs), responses))
        for index, each in enumerate(unmet):
            each.steps.append(_step(programme, responses, [done[k][index] for k in range(rounds)]))
        unmet = [each for each in unmet if not each.steps[-1].meets(wanted)]
    return forecasts


def refusal(programme: Programme, method: Method) -> str | None:
    """Why the method can't calibrate the programme's items, if it can't."""
    try:
        settings = programme.settings(method, _FEWEST_RESPONSES, seed=0)
        for model in programme.new_models:
            settings.require_support(model)
    except Invalid as error:
        return error.detail
    except ValidationError as error:
        return why_unsupported(error)
    return None


def _run_round(
    programme: Programme,
    methods: Sequence[Method],
    responses: int,
    seed: int,
    task: tuple[int, NDArray[np.intp]],
) -> tuple[int, list[Outcome]]:
    number, like = task
    scenario = programme.scenario(like, (seed, responses, number))
    outcomes = []
    for method in methods:
        refits = _REFITS_WHEN_RANDOM if method.selector == "random" else _REFITS
        quicker = {"quality_checks": False, "update_every": max(10, responses // refits)}
        settings = programme.settings(method, responses, number).model_copy(update=quicker)
        calibration = calibrate(settings, scenario)
        estimates = {item.id: item.estimate for item in calibration.items.values()}
        missing = list(estimates.values()).count(None)
        # Arrivals, since some examinees are eligible for no item. The last found the pool empty.
        arrivals = calibration.tally.arrivals - 1
        outcomes.append(Outcome(errors(scenario.pretest, estimates), arrivals, missing))
    return number, outcomes


def _step(programme: Programme, responses: int, outcomes: Sequence[Outcome]) -> Step:
    found = {
        name: [o.errors[measured] for o in outcomes if measured in o.errors]
        for name, measured in _MEASURED.items()
    }
    examinees, unestimated = np.mean([outcome[1:] for outcome in outcomes], axis=0).tolist()
    return Step(
        responses,
        examinees * programme.new_items / programme.round_size,
        {name: accuracy(each) for name, each in found.items() if each},
        unestimated / programme.round_size,
    )
