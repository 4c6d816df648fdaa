"""`drive` and `study --url`, against real services."""

import re
from dataclasses import replace

import numpy as np
import pytest

from calibrant.engine.settings import Settings
from calibrant_sim.in_process import LocalRun
from calibrant_sim.over_http import RemoteRun
from calibrant_sim.scenario import Scenario
from calibrant_sim.study.design import Condition, Design
from calibrant_sim.study.run import run_study
from tests.simulator.commands import simulate


@pytest.fixture(scope="module")
def service(sqlite_service):
    return sqlite_service


@pytest.mark.parametrize(
    ("selector", "estimator", "evidence", "share"),
    [
        ("d-optimal", "jml-itpar", "responses", 0),
        ("bayesian-d-optimal", "oem", "wle", 0),
        ("min-variance", "bayes", "responses", 0),
        ("min-variance", "bayes", "responses", 0.5),
    ],
)
def test_the_service_assigns_and_estimates_as_the_engine_does_in_process(
    client, name, monkeypatch, selector, estimator, evidence, share
):
    scenario = Scenario.generated("2pl", seed=7, pretest_size=8, polytomous_share=share)
    scenario = replace(scenario, evidence=evidence)
    settings = Settings(
        scale=1,
        selector=selector,
        estimator=estimator,
        target_responses=40,
        random_examinees=24,
        seed=3,
    )
    items = scenario.bank.as_operational(), scenario.pretest.as_pretest()
    local, remote = LocalRun(settings, *items), RemoteRun(client, name, settings, *items)
    given, answer = [], client.answer
    monkeypatch.setattr(
        client, "answer", lambda *sent, **more: given.append(sent[1:3]) or answer(*sent, **more)
    )
    for run in (local, remote):
        run.feed(scenario.examinees())

    assert len(given) == 8 * 40
    assert given == [(x.id, item) for x in local.calibration.by_id.values() for item in x.given]
    ours, theirs = (
        {
            id_: (x.a, x.b, x.se_a, x.se_b, *x.thresholds, *x.se_thresholds)
            for id_, x in run.estimates().items()
        }
        for run in (local, remote)
    )
    assert ours == theirs


def test_a_replication_of_the_study_is_the_same_through_the_service(url, client, tmp_path):
    study = Design(seed=2), [Condition("2pl", "mfi", "oem", 60, 25)], 1, tmp_path
    assert run_study(*study) == run_study(*study, url=url)
    assert sum(each.id.startswith("study-") for each in client.calibrations()) == 1


def test_drive_starts_its_own_service_and_prints_the_truth_beside_the_estimates():
    output = simulate("drive", items=5, target_responses=40, seed=4).stdout
    rows = [line.replace("−", "-").split() for line in output.splitlines() if line[:3] == "new"]
    true_b, b, se = np.array([row[-3:] for row in rows], float).T
    assert true_b == pytest.approx(Scenario.generated("2pl", 4, pretest_size=5).pretest.b, abs=1e-3)
    assert (abs(b - true_b) < 3.5 * se).all()
    assert "5 items after 40 examinees: 5 retired." in output


def test_drive_prints_every_threshold_and_sums_up_their_errors(url):
    mixed = {"polytomous_model": "grm", "polytomous_share": 0.5}
    done = simulate("drive", url=url, items=4, target_responses=60, seed=4, **mixed)
    lines = done.stdout.replace("−", "-").splitlines()
    true, found, se = np.array([line.split()[-3:] for line in lines[2:10]], float).T
    truth = Scenario.generated("2pl", 4, pretest_size=4, **mixed).pretest
    assert true == pytest.approx(np.concatenate(truth.thresholds), abs=1e-3)
    assert (abs(found - true) < 3.5 * se).all()
    rmse = float(re.search(r"thresholds: RMSE ([\d.]+)", done.stdout)[1])
    assert rmse == pytest.approx(np.sqrt(np.mean((found - true) ** 2)), abs=2e-3)
    assert "2pl and grm, bayes" in done.stderr


@pytest.mark.long
def test_drive_takes_criteria(url):
    done = simulate("drive", url=url, items=2, target_responses=100, criterion="min_b=5")
    assert "0 pass and 2 fail. Stopped early: 2. Responses in all: 80." in done.stdout
