import pytest

from calibrant_sim.study.design import Condition, Design, runnable
from calibrant_sim.study.results import summarise
from calibrant_sim.study.run import run_study

DESIGN = Design(seed=5)
CONDITIONS = [
    Condition("2pl", "mfi", "jml-itpar", 60, 30),
    Condition("2pl", "min-variance", "bayes", 0, 30),
]


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    return run_study(DESIGN, CONDITIONS, 2, tmp_path_factory.mktemp("study"), jobs=1)


def test_a_condition_gives_the_same_alone_as_among_others(outcomes, tmp_path):
    alone = run_study(DESIGN, CONDITIONS[1:], 1, tmp_path, jobs=1)
    assert alone[CONDITIONS[1]] == outcomes[CONDITIONS[1]][:1]


def test_another_seed_in_the_same_folder_starts_afresh(outcomes, tmp_path):
    other = run_study(Design(seed=6), CONDITIONS[:1], 2, tmp_path, jobs=1)
    again = run_study(DESIGN, CONDITIONS[:1], 2, tmp_path, jobs=1)
    assert other[CONDITIONS[0]] != again[CONDITIONS[0]] == outcomes[CONDITIONS[0]]


def loopback_only(host, port, family):
    assert host == "127.0.0.1"
    return host


@pytest.mark.long
def test_dask_gives_the_same_outcomes(outcomes, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    # Without a host and a protocol, Dask finds its address by aiming a socket at a public one.
    monkeypatch.setattr(distributed.utils, "_get_ip", loopback_only)
    with distributed.LocalCluster(
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address="127.0.0.1:0",
        processes=False,
        n_workers=1,
        threads_per_worker=1,
        local_directory=str(tmp_path),
    ) as cluster:
        on_dask = run_study(DESIGN, CONDITIONS, 2, tmp_path, scheduler=cluster.scheduler_address)
        assert cluster.scheduler.n_tasks == 2
    assert on_dask == outcomes


def test_the_3pl_reports_c_and_leaves_out_estimators_that_cannot_fit_it(tmp_path):
    asked = [Condition("3pl", "random", estimator, 0, 30) for estimator in ("oem", "bayes")]
    conditions, (reason,) = runnable(asked)
    assert conditions == asked[1:]
    assert "oem" in reason
    (row,) = summarise(run_study(DESIGN, conditions, 1, tmp_path)).rows.values()
    assert 0 < row["rmse_c"] < 0.2
    assert row["mcse_rmse_c"] is None
