"""`drive`, `replay` and `study --url`, against real services."""

import re
from dataclasses import replace

import numpy as np
import pytest

from calibrant.engine.inputs import OperationalItem
from calibrant.engine.settings import Settings
from calibrant.errors import Invalid
from calibrant.formats.responses import read_responses
from calibrant_sim.in_process import LocalRun
from calibrant_sim.local_service import local_service
from calibrant_sim.over_http import RemoteRun
from calibrant_sim.replay import Recording
from calibrant_sim.scenario import Scenario
from calibrant_sim.study.design import Condition, Design
from calibrant_sim.study.run import run_study
from tests.simulator.commands import simulate


@pytest.fixture(scope="module")
def service():
    with local_service() as service, pytest.MonkeyPatch.context() as patch:
        patch.setenv("CALIBRANT_ADMIN_KEY", service.key)
        yield service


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


def test_a_replication_of_the_study_is_the_same_through_the_service(service, client, tmp_path):
    study = Design(seed=2), [Condition("2pl", "mfi", "oem", 60, 25)], 1, tmp_path
    assert run_study(*study) == run_study(*study, url=service.url)
    assert sum(each.id.startswith("study-") for each in client.calibrations()) == 1


def test_drive_starts_its_own_service_and_prints_the_truth_beside_the_estimates():
    output = simulate("drive", items=5, target_responses=40, seed=4).stdout
    rows = [line.replace("−", "-").split() for line in output.splitlines() if line[:3] == "new"]
    true_b, b, se = np.array([row[-3:] for row in rows], float).T
    assert true_b == pytest.approx(Scenario.generated("2pl", 4, pretest_size=5).pretest.b, abs=1e-3)
    assert (abs(b - true_b) < 3.5 * se).all()
    assert "5 items after 40 examinees: 5 retired." in output


def test_drive_prints_every_threshold_and_sums_up_their_errors(service):
    mixed = {"polytomous_model": "grm", "polytomous_share": 0.5}
    done = simulate("drive", url=service.url, items=4, target_responses=60, seed=4, **mixed)
    lines = done.stdout.replace("−", "-").splitlines()
    true, found, se = np.array([line.split()[-3:] for line in lines[2:10]], float).T
    truth = Scenario.generated("2pl", 4, pretest_size=4, **mixed).pretest
    assert true == pytest.approx(np.concatenate(truth.thresholds), abs=1e-3)
    assert (abs(found - true) < 3.5 * se).all()
    rmse = float(re.search(r"thresholds: RMSE ([\d.]+)", done.stdout)[1])
    assert rmse == pytest.approx(np.sqrt(np.mean((found - true) ** 2)), abs=2e-3)
    assert "2pl and grm, bayes" in done.stderr


def test_replay_takes_scores_from_the_items_file_and_models_from_the_bank(
    service, client, name, tmp_path
):
    files = {kind: tmp_path / f"{kind}.csv" for kind in ("bank", "responses", "items")}
    bank = [f"op{k},pcm,0.588,{-k / 4},{k / 4}" for k in range(1, 6)]
    files["bank"].write_text("\n".join(["item_id,model,a,b1,b2", *bank]))
    rows = [f"p{k},{k % 3},{k // 2 % 3},{k % 4},{k % 2}" for k in range(20)]
    files["responses"].write_text("\n".join(["examinee_id,op1,op2,essay,choice", *rows]))
    files["items"].write_text("item_id,max_score\nessay,3\n")
    options = {"scale": 1.702, "url": service.url, "id": name, **files}
    assert "1pl and pcm (common slope 0.588)" in simulate("replay", **options).stderr
    shown = {item.id: (item.a, len(item.thresholds)) for item in client.items(name)}
    assert shown == {"essay": (0.588, 3), "choice": (0.588, 1)}

    del options["items"]
    assert "give its max_score with --items" in simulate("replay", succeeds=False, **options).stderr


def test_replay_excludes_what_was_not_taken_and_says_when_examinees_run_out(
    service, client, name, tmp_path
):
    bank, responses = tmp_path / "bank.csv", tmp_path / "responses.csv"
    bank.write_text("item_id,a,b\nop1,1,-0.5\nop2,1,0.5\n")
    rows = [f"p{k},{k % 2},{k // 2 % 2},{k % 2},{k % 2 if k < 6 else ''}" for k in range(20)]
    responses.write_text("\n".join(["examinee_id,op1,op2,[b]all,some", *rows, "absent,,,1,1"]))
    output = simulate(
        "replay",
        bank=bank,
        responses=responses,
        scale=1,
        url=service.url,
        id=name,
        target_responses=15,
    ).stdout
    assert re.search(r"\[b\]all +retired", output)
    assert "examinees ran out" in output
    counts = {item.id: (item.responses, item.omitted) for item in client.items(name)}
    assert counts == {"[b]all": (15, 0), "some": (6, 0)}


@pytest.mark.parametrize(("bank", "cause"), [("xy", "none to calibrate"), ("z", "ability")])
def test_a_recording_needs_both_kinds_of_item(tmp_path, bank, cause):
    (tmp_path / "r.csv").write_text("examinee_id,x,y\np,1,0\n")
    with (tmp_path / "r.csv").open("rb") as file, pytest.raises(Invalid, match=cause):
        Recording([OperationalItem(id=id_, b=0) for id_ in bank], read_responses(file, "r.csv"))


def test_drive_takes_criteria(service):
    done = simulate("drive", url=service.url, items=2, target_responses=100, criterion="min_b=5")
    assert "0 pass and 2 fail. Stopped early: 2. Responses in all: 80." in done.stdout
