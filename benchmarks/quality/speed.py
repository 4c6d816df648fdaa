"""The CPU time that the quality checks add to the request path.

python -m benchmarks.quality.speed
"""

from itertools import islice
from time import process_time

from threadpoolctl import threadpool_limits

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample, likelihoods, scores
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.engine.quality import inspect
from calibrant.engine.quality.dif_references import References
from calibrant.engine.quality.drift import Drift
from calibrant.engine.selection.selectors.min_variance import MinVariance
from calibrant.irt.models import MODELS
from calibrant_sim.scenario import Scenario
from tests.engine.simulated import block_of

SETTINGS = MethodSettings(scale=1)
POPULATION = Population.start(SETTINGS)
SELECTOR = MinVariance(SETTINGS, seed=0)


def item_life(examinees, id_):
    """The seconds per call of `inspect` and of `probe`. Examinees are in two groups."""
    sample, findings, inspecting, probing = Sample(), (), 0.0, 0.0
    for count, examinee in enumerate(examinees, 1):
        sample.add(count, examinee.ability, examinee.answers[id_], "ab"[count % 2])
        if count % 10 == 0:
            sample.array(likelihoods), sample.array(scores)  # the refit has made these
            start = process_time()
            SELECTOR.probe(ItemResponses(MODELS["2pl"], sample, POPULATION))
            middle = process_time()
            final = count == len(examinees)
            responses = ItemResponses(MODELS["2pl"], sample, POPULATION)
            findings = inspect(responses, 0, findings, final, References()).findings
            inspecting += process_time() - middle
            probing += middle - start
    return 10 * inspecting / len(examinees), 10 * probing / len(examinees)


def main():
    scenario = Scenario.generated("2pl", 6007)
    examinees = list(islice(scenario.examinees(), 10_000))
    for responses, items in ((500, 25), (10_000, 3)):
        lives = [item_life(examinees[:responses], id_) for id_ in scenario.pretest.ids[:items]]
        inspecting, probing = (1e6 * sum(each) / items for each in zip(*lives, strict=True))
        print(f"N = {responses:,}: inspect {inspecting:.0f} µs a call, probe {probing:.0f} µs")

    abilities = [examinee.ability for examinee in examinees]
    bank = abilities[0].bank
    for block in (20, 250):
        drift, start = Drift(), process_time()
        for at in range(0, len(abilities), block):
            drift = drift.updated(bank, block_of(abilities[at : at + block]), POPULATION)
        each = 1e6 * (process_time() - start) / len(abilities)
        print(f"drift in blocks of {block}: {each:.0f} µs an examinee")
    start = process_time()
    drift.findings(bank)
    print(f"listing drift for {len(bank.rows)} items: {1e3 * (process_time() - start):.1f} ms")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
