import numpy as np
import pytest
from scipy.stats import kstest

from calibrant_sim.cat_rules.report import PAPER_RMSE
from calibrant_sim.cat_rules.simulate import draw_bank
from tests.simulator.commands import read_csv, refusal, simulate


def test_a_small_run_comes_near_the_paper(tmp_path):
    simulate("cat-rules", out=tmp_path, banks=4, examinees=1000, length=9, jobs=1)
    rows = read_csv(tmp_path / "results.csv")
    assert len(rows) == 4 * 2 * 9
    for row in rows:
        if row["length"] == "9":
            paper = PAPER_RMSE[row["estimator"]][row["rule"]]
            assert float(row["rmse"]) == pytest.approx(paper, abs=0.05)
            assert 0.25 < float(row["overlap"]) < 0.55
    assert len(read_csv(tmp_path / "by_ability.csv")) == 9 * len(rows)
    correlations = read_csv(tmp_path / "exposure_correlations.csv")
    assert all(0.7 < float(row["r"]) <= 1 for row in correlations if row["length"] == "9")
    assert (tmp_path / "report.html").read_text().count("data:image/svg+xml") == 4


def test_stratified_banks_keep_the_papers_distribution():
    rng = np.random.default_rng(1)
    difficulties = np.array([draw_bank(rng, number, 200).b for number in range(200)])
    assert kstest(difficulties.ravel(), "norm").pvalue > 0.01
    # The expected largest of 500 standard normal values.
    assert difficulties.max(axis=1).mean() == pytest.approx(3.037, abs=0.01)


def test_an_unknown_rule_is_named(tmp_path):
    message = refusal("cat-rules", out=tmp_path, rule="pfi,mfi")
    assert "--rule" in message
    assert "'mfi'" in message
