"""Simulated and real sets and groups."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import norm

from benchmarks import sets as benchmark
from calibrant.batch.calibrate import calibrate
from calibrant.batch.responses import Responses
from calibrant.engine.methods import MethodSettings
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cohort import Cohort
from calibrant_sim.items import Items
from calibrant_sim.layout import Layout
from calibrant_sim.scenario import Scenario
from calibrant_sim.testlets import marginal_items
from tests.simulator.commands import read_csv, refusal, simulate


def test_groups_come_by_weight_and_shifted():
    layout = Layout.from_options(1, "young:1:-1, old:3")
    examinees = list(islice(replace(Scenario.generated("2pl", 1), layout=layout).stream(), 2000))
    young = [each.theta for each in examinees if each.arrival.group == "young"]
    assert (len(young) / 2000, np.mean(young)) == pytest.approx((0.25, -1), rel=0.15)


def test_the_marginal_curve_is_the_mean_over_the_testlet_effect():
    item = Items(["x"], np.array([1.5]), np.array([0.5]), np.zeros(1))
    marginal = marginal_items(item, variance=1, scale=1.0, cohort=Cohort())
    thetas, effects = np.linspace(-2, 2, 9), norm.ppf((np.arange(1000) + 0.5) / 1000)
    averaged = expit(1.5 * (thetas[:, None] + effects - 0.5)).mean(axis=1)
    assert expit(marginal.a * (thetas - marginal.b)) == pytest.approx(averaged, abs=0.01)


def test_drive_takes_sets_and_groups_through_a_service(url, client, name):
    layout = {"items": 12, "set_size": 6, "groups": "3:1,4:2", "testlet_variance": 0.25}
    simulate("drive", url=url, id=name, target_responses=20, polytomous_share=0.2, **layout)
    found = Counter((item.set, *item.groups, item.responses) for item in client.items(name))
    assert found == {("set1", "3", 20): 6, ("set2", "4", 20): 6}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"groups": "a,a"}, "named twice"),
        ({"groups": "a:0"}, "greater than 0"),
        ({"groups": "a:1:0:0"}, "NAME:WEIGHT:SHIFT"),
        ({"testlet_variance": 1}, "set size above 1"),
    ],
)
def test_a_layout_that_cannot_run_is_refused(options, cause):
    assert cause in refusal("drive", **options)


def test_a_plan_waits_for_the_smallest_group(tmp_path):
    bank = tmp_path / "bank.csv"
    bank.write_text("\n".join(["item_id,a,b", *(f"q{k},1.2,{k / 10 - 2}" for k in range(40))]))
    layout = {"new_items": 6, "set_size": 3, "groups": "a:1,b:4", "length": 10}
    quick = {"methods": "bayes/random", "max_responses": 60, "replications": 6, "rmse_b": 1}
    done = simulate(
        "plan", bank=bank, scale=1, examinees_a_day=10, out=tmp_path, jobs=1, **layout, **quick
    )
    assert "sets of 3" in done.stdout
    [row] = read_csv(tmp_path / "results.csv")
    assert int(row["examinees"]) == pytest.approx(5 * int(row["responses"]), rel=0.15)


def test_replay_gives_a_unit_whole_to_those_whose_booklet_held_it(url, client, name, tmp_path):
    files = {kind: tmp_path / f"{kind}.csv" for kind in ("bank", "responses", "items")}
    files["bank"].write_text("item_id,a,b\nop1,1,0\n")
    rows = [f"p{k},{k % 2},{['0,1', ',1', ','][k % 3]}" for k in range(12)]
    files["responses"].write_text("\n".join(["examinee_id,op1,second,first", *rows]))
    files["items"].write_text("item_id,unit\nfirst,fox\nsecond,fox\n")
    simulate("replay", scale=1, url=url, id=name, **files)
    found = [(item.id, item.set, item.responses, item.omitted) for item in client.items(name)]
    assert found == [("first", "fox", 8, 0), ("second", "fox", 4, 4)]


@pytest.mark.long
def test_pisas_passages_stay_whole_and_match_the_whole_sample(shared):
    given, split, gaps, flags = benchmark.replay_passages(shared / "real/pisa2009_us_reading", 1)
    assert (given > 2000, split, "often_omitted" in flags) == (True, 0, False)
    assert np.sqrt(np.mean(gaps**2)) < 0.05


@pytest.mark.long
def test_a_testlet_effect_leaves_marginal_curves_unbiased_and_unflagged():
    scenarios = [benchmark.in_sets(seed, 0.25) for seed in range(10)]
    runs = [benchmark.run(scenario, 300, update_every=50) for scenario in scenarios]
    bias = np.mean(list(map(benchmark.curve_errors, scenarios, runs)), axis=(0, 1))
    assert np.abs(bias).max() < 0.015
    assert np.mean(list(map(benchmark.flagged, runs))) <= 0.05


@pytest.mark.long
def test_the_defaults_need_fewer_examinees_for_sets():
    scenarios = [benchmark.in_sets(seed) for seed in range(6)]
    plain, examinees = benchmark.rmse_of(scenarios, 200, update_every=200, **benchmark.PLAIN)
    ours, fewer = benchmark.rmse_of(scenarios, 150)
    assert fewer <= 0.75 * examinees
    assert np.less(ours, plain).all()


@pytest.mark.parametrize("rate", [0.0, 0.5])
def test_fit_flags_just_the_pairs_that_give_each_other_away(rate):
    """The operational test is short, so error in ability ties all the items together."""
    scenario = benchmark.in_sets(3)
    scenario = replace(scenario, design=CatDesign(length=3))
    items = [*scenario.bank.ids, *scenario.pretest.ids]
    rows = [
        (k, items.index(id_), score)
        for k, each in enumerate(islice(benchmark.with_a_give_away(scenario, rate), 800))
        for id_, score in [*map(dict.values, each.arrival.responses), *each.answers.items()]
    ]
    examinee, item, score = np.array(sorted(rows), np.int32).T
    responses = Responses([f"e{k}" for k in range(800)], items, examinee, item, score.astype("i1"))
    bank, described = scenario.bank.as_operational(), scenario.pretest_items()
    found = calibrate(bank, responses, MethodSettings(scale=1), "mml", described=described).items
    flagged = [any(each.flag == "dependent" for each in item.findings) for item in found]
    assert flagged == [bool(rate), bool(rate), False, False, False] * 5
