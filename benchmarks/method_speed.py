"""What the default methods cost on the request path, in CPU time on one thread.

Run: python benchmarks/method_speed.py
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
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.learning.prior import Prior
from calibrant.engine.settings import Settings
from calibrant_sim.scenario import Scenario


def show(name, work, per=1):
    seconds = min(timeit.repeat(work, timer=time.process_time, number=20, repeat=7)) / 20
    print(f"{name:58} {seconds / per * 1e6:8.1f} µs")


def refit(state, sample, last):
    state.selector.describe(state.estimator.fit(sample, last, state.population, state.prior))


def learn(state, population, abilities, estimates):
    population.updated(abilities, state.settings)
    Prior.learn(state.settings, state.bank, estimates, state.prior)


def main(model):
    scenario = Scenario.generated(model, 1)
    state = Calibration.create(Settings(scale=1, model=model), scenario.bank.as_operational(), [])
    examinees = list(islice(scenario.stream(), 10_000))
    item = scenario.pretest.ids[0]
    rows = [(k, each.ability, each.answers[item], None) for k, each in enumerate(examinees)]
    for size in (300, 1_000, 10_000):
        last = state.estimator.fit(Sample(rows[: size - 10]), None, state.population, state.prior)
        show(f"{model} refit at {size:,}", partial(refit, state, Sample(rows[:size]), last))
    if model == "3pl":
        return
    for size in (25, 1_000):
        table = np.array([state.selector.describe(last)] * size)
        field = SimpleNamespace(table=table, places_left=np.full(size, 100.0))
        score = partial(state.selector.scores, field, 0, examinees[0].ability, state.population)
        show(f"scoring {size:,} items", score)
    # The engine passes the latest 500 estimates at most, and a population holds no examinees.
    for seen in (1_000, 1_000_000):
        population = replace(state.population, examinees=seen)
        block = [each.ability for each in examinees[: population.block]]
        work = partial(learn, state, population, block, [last] * 500)
        show(f"learning, per examinee, after {seen:,}", work, len(block))


if __name__ == "__main__":
    with threadpool_limits(1):
        main("2pl")
        main("3pl")
