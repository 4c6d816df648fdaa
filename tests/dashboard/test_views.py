"""The numbers behind the pages."""

import numpy as np
import pytest
from scipy.stats import binomtest

from calibrant.engine.estimation.curve import band
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items import lifecycle
from calibrant.engine.learning.population import Population
from calibrant.irt.models import model_for
from calibrant.operations.views.curve import item_curve
from calibrant.operations.views.traffic import traffic
from tests.engine.simulated import estimate_of
from tests.forecasts import forecast_of
from tests.programme import BANK, Person, ability, create, pretest, request, seat, sit, true_b

HOUR, DAY = 3600, 86_400


@pytest.mark.parametrize(("c", "se_c"), [(0.0, None), (0.2, None), (0.2, 0.01)])
def test_the_band_is_where_95_percent_of_drawn_curves_lie(c, se_c):
    estimate = estimate_of(900, 1.1, 0.4, c, 0.03, 0.04, se_c or 0, r_ab=-0.4, r_ac=0.5, r_bc=0.3)
    errors = np.array([0.03, 0.04, se_c or 0])
    covariance = np.outer(errors, errors) * [[1, -0.4, 0.5], [-0.4, 1, 0.3], [0.5, 0.3, 1]]
    draws = np.random.default_rng(1).multivariate_normal([1.1, 0.4, c], covariance, 50_000)
    a, b, c = draws.T[:, :, None]
    theta = np.linspace(-2, 3, 11)
    curves = c + (1 - c) / (1 + np.exp(-1.702 * a * (theta - b)))
    drawn = band(theta, model_for("3pl", scale=1.702), estimate)
    inside = (drawn.lower < curves) & (curves < drawn.upper)
    assert inside.mean(axis=0) == pytest.approx(0.95, abs=0.005)


def test_a_wild_estimate_still_gives_a_band_between_0_and_1():
    drawn = band(
        np.linspace(-8, 8, 9),
        model_for("2pl", scale=1.7),
        estimate_of(5, 500.0, 0.1, 0.0, 1e9, 1e9, r_ab=0.9),
    )
    assert np.all((np.array([drawn.lower, drawn.upper]) >= 0) & (np.array(drawn.upper) <= 1))


def test_observed_proportions_follow_the_true_curve_under_adaptive_assignment():
    calibration = create(5, items_per_examinee=2, target_responses=2000)
    seat(calibration, range(2500))
    item = calibration.items["new1"]
    curve = item_curve(item.model, item.sample, item.estimate, calibration.population)
    assert sum(each.responses for each in curve.bins) == item.responses
    assert np.trapezoid(curve.population, curve.theta) == pytest.approx(1, abs=0.01)
    full = [each for each in curve.bins if each.responses >= 30]
    assert len(full) >= 4
    for each in full:
        true = 1 / (1 + np.exp(-1.2 * (each.theta - true_b("new1"))))
        assert abs(each.observed - true) < 3 * np.sqrt(true * (1 - true) / each.responses)
        assert each.expected == pytest.approx(true, abs=0.05)
        test = binomtest(round(each.observed * each.responses), each.responses)
        limits = test.proportion_ci(method="wilson")
        assert (each.lower, each.upper) == pytest.approx(tuple(limits), abs=1e-4)


def test_score_curves_are_the_partial_credit_models_beside_the_scores_earned():
    calibration = create([PretestItem(id="essay", max_score=2)], target_responses=200)
    seat(calibration, range(100), lambda person, _: person.score("new0") + person.score("new4"))
    item = calibration.items["essay"]
    curve = item_curve(item.model, item.sample, item.estimate, calibration.population)
    steps = item.estimate.a * (np.array(curve.theta) - np.array(item.estimate.thresholds)[:, None])
    odds = np.exp([0 * steps[0], steps[0], steps[0] + steps[1]])
    assert np.array(curve.scores) == pytest.approx(odds / odds.sum(axis=0))
    earned = np.sum([each.scores for each in curve.bins], axis=0)
    assert earned.tolist() == np.bincount(item.sample.scores).tolist()


def test_an_item_without_responses_has_only_the_population():
    curve = item_curve(model_for("2pl"), Sample(), None, Population(2.0, 1.0))
    assert (curve.band, curve.bins, curve.groups) == (None, [], [])
    assert curve.theta[np.argmax(curve.population)] == pytest.approx(2, abs=0.1)


def test_traffic_counts_every_arrival_in_its_own_step():
    times = np.sort(np.random.default_rng(1).uniform(0, 5 * HOUR, 400)) + 100 * DAY
    now = 100 * DAY + 10 * HOUR
    seen = traffic(list(enumerate(times)), now)
    edges = seen.start.timestamp() + seen.step_seconds * np.arange(len(seen.arrivals) + 1)
    assert seen.arrivals == np.histogram(times, edges)[0].tolist()
    assert edges[-2] <= now < edges[-1]
    assert seen.per_hour == pytest.approx(400 / (now - times[0]) * HOUR)


def test_the_pace_is_the_last_weeks_with_its_nights_and_weekend():
    # 800 a working day from 9 to 17, after three weeks at a tenth of that.
    days = [(day, 800 if day >= 21 else 80) for day in range(28) if day % 7 < 5]
    times = np.concatenate([day * DAY + np.linspace(9, 17, n) * HOUR for day, n in days])
    sampled = np.linspace(0, len(times) - 1, 501).astype(int)
    seen = traffic(list(zip(sampled, times[sampled], strict=True)), 28 * DAY)
    assert seen.per_hour == pytest.approx(4000 / 168, rel=0.01)
    assert sum(seen.arrivals) == pytest.approx(len(times), abs=0.5)


@pytest.mark.parametrize("trials", [[0], [0, 60, 200], [0, 5 * DAY - HOUR]])
@pytest.mark.parametrize("arrivals", [20, 5000])
def test_trial_examinees_before_the_launch_do_not_slow_the_pace(trials, arrivals):
    # One a second from the launch on.
    times = np.append(trials, 5 * DAY + np.arange(arrivals))
    sampled = np.unique(np.linspace(0, len(times) - 1, 501).astype(int))
    seen = traffic(list(zip(sampled, times[sampled], strict=True)), 5 * DAY + arrivals)
    assert seen.per_hour == pytest.approx(HOUR, rel=0.01)


@pytest.mark.parametrize("hours", [0.1, 8])
def test_a_weekend_is_not_taken_for_the_wait_before_a_launch(hours):
    friday, monday = np.arange(0, 8, 0.02), 72 + np.arange(0, hours + 0.03, 0.02)
    times = np.append(friday, monday) * HOUR
    seen = traffic(list(enumerate(times)), times[-1])
    assert seen.per_hour == pytest.approx(len(times) / times[-1] * HOUR)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"items_per_examinee": 20},
        {"max_items_in_field": 3},
        {"max_exposure": 0.2},
        {"content_limits": {"algebra": 2}},
    ],
)
def test_the_forecast_of_examinees_comes_true(settings):
    items = [PretestItem(id=f"new{n}", content="algebra") for n in range(12)]
    calibration = create(items, target_responses=300, quality_checks=False, **settings)
    seat(calibration, range(200))
    forecast = forecast_of(calibration)
    while calibration.phase != "complete":
        seat(calibration, [calibration.tally.arrivals])
    assert calibration.tally.arrivals - 200 == pytest.approx(forecast, rel=0.06)


def test_the_forecast_gives_each_examinee_one_of_several_enemies():
    calibration = create(pretest(6, enemies=[f"new{n}" for n in range(6)]), target_responses=20)
    forecast = forecast_of(calibration)
    seat(calibration, range(130))
    assert forecast == calibration.tally.examinees == 120


@pytest.mark.parametrize("share_lost", [0, 0.25])
def test_the_forecast_follows_the_present_pool(client, http, name, share_lost):
    def score(person, item):
        return None if (person.number + int(item[3:])) % 4 < 4 * share_lost else person.score(item)

    client.create(request(name, 1, target_responses=60, quality_checks=False))
    first = round(60 / (1 - share_lost)) + 1
    sit(client, name, range(first), score)
    client.change(name, target_responses=30)
    client.add_items(name, pretest(10, 1))
    forecast = http.get(f"/v1/calibrations/{name}/progress").json()["examinees_needed"]
    given = sit(client, name, range(first, first + 90), score)
    assert client.calibration(name).phase == "complete"
    assert forecast == pytest.approx(sum(map(bool, given)), rel=0.06)


def test_the_forecast_allows_for_examinees_who_leave(client, http, name):
    client.create(request(name, 10, target_responses=100, assignment_seconds=1e-6))
    sit(client, name, range(15))
    for number in range(5):
        client.arrive(name, f"left{number}", ability())
    forecast = http.get(f"/v1/calibrations/{name}/progress").json()["examinees_needed"]
    assert forecast == np.ceil((1000 - 15 * 5) / (5 * 15 / 20))


def test_paused_items_are_not_waited_for():
    calibration = create(1)
    lifecycle.pause(calibration, ["new0"])
    assert forecast_of(calibration) == 0


def test_tables_sort_filter_and_count(client, http, name):
    ids = ["new10", "new9", "new2", "new1"]
    items = [PretestItem(id=id_, label="Straße" if id_ == "new9" else None) for id_ in ids]
    client.create(request(name, items, target_responses=80))
    client.act(name, "withdraw", ["new10"])
    sit(client, name, range(60), lambda p, item: p.score(item) if item == "new9" else None)
    client.act(name, "withdraw", ["new2"])

    def table(kind="item", **query):
        return http.get(f"/v1/calibrations/{name}/{kind}-table", params=query).json()

    def rows(**query):
        return [row["id"] for row in table(**query)["rows"]]

    assert rows() == ["new1", "new2", "new10", "new9"]
    assert rows(sort="id") == ["new1", "new2", "new9", "new10"]
    assert rows(sort="b")[0] == rows(sort="b", descending=True)[0] == "new9"
    assert rows(flag="often_omitted") == rows(flag="any") == ["new1", "new2"]
    assert rows(flag="open") == ["new1"]
    assert rows(flag="none", status="active") == rows(search=" STRASSE") == ["new9"]
    page = table(flag="any", offset=1, limit=1)
    assert (page["matching"], page["total"], page["flags"]) == (2, 4, {"often_omitted": 2})
    assert rows(kind="bank", sort="b", descending=True, limit=1) == [BANK[-1].id]

    progress = http.get(f"/v1/calibrations/{name}/progress").json()
    assert (progress["responses"], progress["responses_needed"]) == (60, 100)
    # One item lacks 80, and half of the answers to the active ones have been omissions.
    assert (progress["flagged"], progress["examinees_needed"]) == (1, 160)
    assert sum(progress["traffic"]["arrivals"]) == 60


def test_a_closed_items_curve_comes_back_from_the_store_as_it_was(client, http, name):
    client.create(request(name, 1, target_responses=100))
    sit(client, name, range(30), group="paper")
    client.arrive(name, "late", ability(2.0, provisional=True))
    client.answer(name, "late", "new0", 1)
    client.arrive(name, "late", ability(-2.0))
    client.void(name, [Person(3).id])
    client.revise_bank(name, [item.model_copy(update={"b": item.b + 1}) for item in BANK])
    url = f"/v1/calibrations/{name}/items/new0/curve"
    in_memory = http.get(url).json()
    client.act(name, "withdraw", ["new0"])
    stored = http.get(url).json()
    assert stored["responses"] == 30
    assert [(group["name"], group["responses"]) for group in stored["groups"]] == [("paper", 29)]
    assert stored["bins"] == [
        {field: pytest.approx(value) for field, value in each.items()} for each in in_memory["bins"]
    ]
