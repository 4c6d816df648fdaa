import re

import pytest

from tests.simulator.commands import read_csv, refusal, simulate

SMALL = {
    "replications": 2,
    "model": "1pl,2pl",
    "selector": "d-optimal",
    "estimator": "oem",
    "random_examinees": 100,
    "target_responses": 60,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    simulate("study", out=folder, jobs=1, **SMALL)
    return folder


def test_results_have_a_row_per_condition_and_no_slope_under_the_1pl(folder):
    one, two = read_csv(folder / "results.csv")
    assert (one["model"], one["replications"]) == ("1pl", "2")
    assert one["rmse_a"] == one["bias_a"] == one["coverage_a"] == two["rmse_c"] == ""
    assert 0.1 < float(one["rmse_b"]) < 0.5
    assert 0.8 < float(two["coverage_a"]) <= 1
    # 25 items × 60 responses, at 5 an examinee until the last few.
    assert 300 <= float(two["examinees"]) < 360


def test_the_report_needs_no_other_file(folder):
    sources = re.findall(r'(?:src|href)="([^"]*)"', (folder / "report.html").read_text())
    assert sum(source.startswith("data:image/svg+xml") for source in sources) == 6
    assert all(source.startswith(("data:", "#")) for source in sources)


@pytest.mark.long
def test_two_jobs_resume_an_interrupted_run_to_the_same_results(folder, tmp_path):
    (kept,) = folder.glob("*.jsonl")
    first, second, *_ = kept.read_text().split()
    (tmp_path / kept.name).write_text(f"{first}\n{second[:40]}")
    simulate("study", out=tmp_path, jobs=2, **SMALL)
    assert (tmp_path / "results.csv").read_text() == (folder / "results.csv").read_text()
    assert (tmp_path / kept.name).read_text().count(first) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"selector": "mfi,best"}, "not 'best'"),
        ({"target_responses": "250,many"}, "--target-responses"),
        ({"model": "3pl"}, "can't fit the 3pl"),
    ],
)
def test_a_condition_that_cannot_run_is_refused_with_its_cause(tmp_path, options, cause):
    assert cause in refusal("study", out=tmp_path / "x", **options)
    assert not (tmp_path / "x").exists()
