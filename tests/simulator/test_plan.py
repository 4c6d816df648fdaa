import numpy as np
import pytest

from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.items.bank_models import BankModels
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cohort import Cohort
from calibrant_sim.items import Items, draw_items
from calibrant_sim.plan.forecast import Forecast, Step
from calibrant_sim.plan.programme import Method, Programme
from calibrant_sim.plan.report import Plan
from calibrant_sim.recovery import Accuracy
from tests.simulator.commands import read_csv, refusal, simulate

ITEMS = draw_items(np.random.default_rng(1), 60, "3pl", "new")
PROGRAMME = Programme(ITEMS, 1.0, BankModels("3pl"), 20, 5, Cohort(), CatDesign())
METHOD = Method("bayes", "random")


@pytest.fixture
def plan(tmp_path):
    rows = [f"{item.id},{item.a},{item.b},{item.c}" for item in ITEMS.as_operational()]
    (tmp_path / "bank.csv").write_text("\n".join(["item_id,a,b,c", *rows, "flat,-0.03,-90,0"]))
    usual = {"bank": tmp_path / "bank.csv", "scale": 1, "examinees_a_day": 50, "out": tmp_path}
    quick = {"new_items": 10, "replications": 2, "max_responses": 120, "jobs": 1}
    return lambda run=simulate, **options: run("plan", **usual | quick | options)


def step(responses, rmse, bias=0.0, unestimated=0.0):
    found = Accuracy(rmse, bias, 0.95, 0.001, 0.001, 0.01)
    return Step(responses, 4 * responses, {"b": found}, unestimated)


def test_a_plan_gives_days_and_says_what_does_not_apply(plan, tmp_path):
    shown = plan(rmse_a=0.6, rmse_b=1.2, cohort_mean=1.5).stdout
    rows = {row["method"]: row for row in read_csv(tmp_path / "results.csv")}
    best = rows["bayes/min-variance"]
    assert int(best["examinees"]) == pytest.approx(2 * int(best["responses"]), abs=3)
    assert int(best["days"]) == -(-int(best["examinees"]) // 50)
    assert "can't fit the 3pl" in rows["oem/bayesian-d-optimal"]["note"]
    assert "far apart" in shown
    assert "not drawn like 1 of the bank's 61" in shown
    assert "Days" in (tmp_path / "plan.svg").read_text()


def test_a_rasch_bank_with_partial_credit_is_planned_with_its_common_slope(plan, tmp_path):
    rows = [f"r{k},1pl,0.588,{b}," for k, b in enumerate(ITEMS.b[:30])]
    rows += [f"p{k},pcm,0.588,{b - 0.5},{b + 0.5}" for k, b in enumerate(ITEMS.b[30:])]
    (tmp_path / "bank.csv").write_text("\n".join(["item_id,model,a,b1,b2", *rows]))
    shown = plan(scale=1.702, rmse_b=0.4).stdout
    assert "1PL and PCM (common slope 0.588) items to an RMSE of 0.4 in thresholds," in shown
    assert "Recommended" in shown
    assert shown.count("oem/bayesian-d-optimal") == 1
    assert "oem/bayesian-d-optimal doesn't apply: The estimator oem can't fit the pcm" in shown


def test_new_items_are_like_the_banks_under_the_chosen_models():
    bank = [
        OperationalItem(id="new1", a=1.4, b=0.3, c=0.2),
        OperationalItem(id="rating", model="grm", a=2, thresholds=[-1, 0, 1]),
        OperationalItem(id="wild", model="gpcm", thresholds=[-9, 9]),
    ]
    rasch = BankModels("1pl", "pcm", 0.588)
    programme = Programme(Items.of(bank), 1.702, rasch, 2, 1, Cohort(), CatDesign(length=2))
    scenario = programme.scenario(programme.sound, (1,))
    new = scenario.pretest
    assert [item.values for item in new.as_operational()] == [(0.588, 0.3, 0), (2, -1, 0, 1, 0)]
    assert [item.values for item in scenario.bank.as_operational()] == [i.values for i in bank]
    settings = programme.settings(METHOD, 100, seed=1)
    fitted = [settings.model_of(item) for item in new.as_pretest()]
    assert [(model.name, model.fixed_a) for model in fitted] == [("1pl", 0.588), ("grm", None)]


@pytest.mark.long
def test_a_precision_out_of_reach_is_said_to_be(plan):
    shown = plan(rmse_b=0.01, model="1pl", methods="oem/mfi").stdout
    assert "No method reaches this precision" in shown
    assert "far apart" not in shown


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"methods": "bayes"}, "estimator/selector"),
        ({"methods": "bays/random"}, "one of"),
        ({"methods": "bayes/random,oem/random"}, "oem can't fit the 3pl"),
    ],
)
def test_a_wrong_method_is_named(plan, options, cause):
    assert cause in plan(refusal, **options)


def test_the_need_follows_the_square_root_law_between_steps():
    need = Forecast(METHOD, [step(250, 250**-0.5), step(500, 500**-0.5)]).need({"b": 0.0501})
    assert need == (400, 1600, {"b": pytest.approx(0.05)})


def test_items_left_without_an_estimate_or_a_bias_are_shortfalls():
    steps = (step(500, 0.1, unestimated=0.05), step(500, 0.35, bias=-0.3))
    notes = Plan(
        PROGRAMME, [Forecast(METHOD, [each]) for each in steps], {"b": 0.2}, 1
    ).shortfalls()
    assert "5.0% of items have no estimate" in notes[0]
    assert "can't reach it: its bias in b alone is −0.300" in notes[1]


def test_rounds_cover_the_bank_evenly():
    assert np.bincount(PROGRAMME.deal(6, seed=1).ravel()).tolist() == [2] * 60
