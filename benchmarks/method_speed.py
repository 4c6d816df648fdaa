"""What the default methods cost on the request path, in CPU time on one thread.

python -m benchmarks.method_speed
"""

import time
import timeit
from dataclasses import replace
from functools import partial
from itertools import islice
from types import SimpleNamespace

import numpy as np
from threadpoolctl import threadpool_limits

from calibrant.engine.calibration import Calibration
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.periods import followed
from calibrant.engine.learning.prior import learn_priors
from calibrant.engine.settings import Settings
from calibrant.irt.models import MODELS
from calibrant_sim.scenario import Scenario
from tests.engine.simulated import block_of


def show(name, work, per=1):
    seconds = min(timeit.repeat(work, timer=time.process_time, number=20, repeat=7)) / 20
    print(f"{name:58} {seconds / per * 1e6:8.1f} µs")


def fit(state, item, sample, last):
    responses = ItemResponses(item.model, sample, state.population)
    return state.estimator.fit(responses, last, state.prior_of(item))


def refit(state, item, sample, last):
    state.selector.describe(item.model, fit(state, item, sample, last), None)


def learn(state, population, abilities, estimates):
    followed(population, block_of(abilities), state.settings)
    learn_priors(state.settings, state.bank, state.priors, estimates)


def main(model):
    polytomous = {"polytomous_model": model, "polytomous_share": 1}
    scenario = (
        Scenario.generated("2pl", 1, **polytomous)
        if MODELS[model].polytomous
        else Scenario.generated(model, 1)
    )
    bank, pretest = scenario.bank.as_operational(), scenario.pretest.as_pretest()
    state = Calibration.create(Settings(scale=1), bank, pretest)
    examinees = list(islice(scenario.stream(), 10_000))
    item, sample = state.items[pretest[0].id], Sample()
    for number, each in enumerate(examinees):
        sample.add(number, each.ability, each.answers[item.id], None)
    for size in (300, 1_000, 10_000):
        last = fit(state, item, sample[: size - 10], None)
        show(f"{model} refit at {size:,}", partial(refit, state, item, sample[:size], last))
    if model != "2pl":
        return
    for size in (25, 1_000):
        table = np.array([state.selector.describe(item.model, last, None)] * size)
        field = SimpleNamespace(table=table, places_left=np.full(size, 100.0))
        score = partial(state.selector.priorities, field, 0, examinees[0].ability, state.population)
        show(f"scoring {size:,} items", score)
    # The engine passes the latest 500 estimates at most, and a population holds no examinees.
    for seen in (1_000, 1_000_000):
        population = replace(state.population, examinees=seen)
        block = [each.ability for each in examinees[: population.block]]
        work = partial(learn, state, population, block, [last] * 500)
        show(f"learning, per examinee, after {seen:,}", work, len(block))


if __name__ == "__main__":
    with threadpool_limits(1):
        for model in ("2pl", "3pl", "gpcm", "grm"):
            main(model)
