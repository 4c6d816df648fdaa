"""`mem` with a population for each group, or for each form."""

import csv
import gzip
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import logsumexp

from benchmarks.defaults import chained_forms as chain
from benchmarks.real_data import RealSet
from calibrant.batch.calibrate import calibrate
from calibrant.engine.methods import MethodSettings
from calibrant.errors import Invalid
from calibrant.formats.items import read_bank
from calibrant.formats.responses import read_responses
from tests.batch.data import fit, responses_of, simulate, values
from tests.batch.test_references import errors_of

RASCH = MethodSettings(scale=1, model="1pl")


@pytest.fixture(scope="module")
def chained():
    return chain.draw(np.random.default_rng(1), 600)


def test_estimates_and_errors_match_the_marginal_likelihood_of_the_groups(chained):
    cohorts, scores = chained
    nodes, weights = np.polynomial.hermite_e.hermegauss(21)
    patterns = [np.unique(scores[cohorts == k], axis=0, return_counts=True) for k in range(3)]

    def loss(x):
        total = 0
        for (rows, counts), mean, sd in zip(patterns, x[12:15], x[15:], strict=True):
            logits = (mean + sd * nodes)[:, None] - np.append(chain.B[:8], x[:12])
            logs = (rows == 1) @ logits.T - (rows >= 0) @ np.logaddexp(0, logits).T
            total -= counts @ logsumexp(logs, b=weights, axis=1)
        return total

    best = minimize(loss, [*chain.B[8:], *chain.MEANS, 1, 1, 1]).x
    b, se = chain.b_and_se(chain.fit(cohorts, scores, "mem", "by cohort"))
    assert b == pytest.approx(best[:12], abs=0.01)
    assert se == pytest.approx(errors_of(loss, best)[:12], rel=0.01)


@pytest.mark.parametrize("grouping", chain.GROUPINGS)
def test_chained_forms_agree_with_cml_however_they_are_grouped(chained, grouping):
    cml, errors = chain.b_and_se(chain.fit(*chained, "cml", "by cohort"))
    result = chain.fit(*chained, "mem", grouping)
    assert np.all(np.abs(chain.b_and_se(result)[0] - cml) < errors)
    by_form = grouping == "left out"
    assert ["each form a population" in note for note in result.notes] == [True] * by_form


def test_forms_are_found_despite_omissions(chained):
    cohorts, scores = chained
    scores = np.where(np.random.default_rng(2).random(scores.shape) < 0.05, -1, scores)
    named, found = (chain.fit(cohorts, scores, "mem", each) for each in ("by cohort", "left out"))
    assert chain.b_and_se(found) == pytest.approx(chain.b_and_se(named), abs=0.02)


def test_the_reported_case_of_chained_cohorts(shared):
    folder = shared.parent / "cases" / "chained-cohorts"
    bank = read_bank((folder / "bank.csv").read_bytes(), "bank.csv", 1)
    with (folder / "responses.csv").open("rb") as file:
        responses = read_responses(file, "responses.csv")
    cml = calibrate(bank, responses, RASCH, "cml").items
    for data in (responses, replace(responses, groups={})):
        mem = calibrate(bank, data, RASCH, "mem").items
        assert np.all(np.abs(values(mem, "b") - values(cml, "b")) < values(cml, "se_b"))


def test_a_two_stage_test_keeps_one_population_and_says_so():
    bank, matrix, _, b = simulate(5, 3000, 10, 4, rasch=True)
    able = matrix[:, :10].sum(1) + np.random.default_rng(0).normal(0, 2, 3000) > 5
    matrix[able, 10:12] = matrix[~able, 12:] = -1
    result = calibrate(bank, responses_of(bank, matrix), RASCH, "mem")
    items, (note,) = result.items, result.notes
    assert "took this for routing" in note
    assert np.all(np.abs(values(items, "b") - b) < 3 * values(items, "se_b"))


def test_forms_given_at_random_share_a_population_without_a_word():
    bank, matrix, _, _ = simulate(6, 600, 10, 4, rasch=True)
    matrix[::2, [0, 1, 10, 11]] = matrix[1::2, [2, 3, 12, 13]] = -1
    result = calibrate(bank, responses_of(bank, matrix), RASCH, "mem")
    pooled = fit(bank, matrix, "mem", model="1pl", population={"by_group": False})
    assert not result.notes
    assert values(result.items, "b") == pytest.approx(values(pooled, "b"))


def test_items_that_nothing_links_to_the_bank():
    bank, matrix, _, _ = simulate(7, 400, 6, 6, rasch=True)
    matrix[:200, 8:] = matrix[200:, :8] = -1
    items = fit(bank, matrix, "mem", dict.fromkeys(range(200), "spring"), model="1pl")
    assert [item.estimate is None for item in items] == [False] * 2 + [True] * 4
    assert "No chain of shared items" in items[-1].findings[-1].evidence
    pooled = calibrate(bank, responses_of(bank, matrix), RASCH, "mem")
    assert all(item.estimate for item in pooled.items)
    assert "ties 4 of the items to the bank, such as 'new2'" in pooled.notes[0]


@pytest.mark.parametrize("score", [0, 1, None])
def test_a_group_whose_answers_are_all_alike_does_no_harm(score):
    bank, matrix, a, _ = simulate(8, 2000, 12, 3)
    matrix[:60] = matrix[0] if score is None else score
    items = fit(bank, matrix, "mem", dict.fromkeys(range(60), "alike"))
    assert np.all(np.abs(values(items, "a") - a) < 3 * values(items, "se_a"))


def test_only_an_empirical_population_asked_for_by_name_is_refused():
    bank, matrix, _, _ = simulate(9, 100, 5, 2)
    assert fit(bank, matrix, "mem", population={"mean": 0.2})[0].estimate
    with pytest.raises(Invalid, match="normal or a fixed"):
        fit(bank, matrix, "mem", population={"kind": "empirical"})


@pytest.mark.parametrize("name", ["pirls2011_4countries/2pl", "czmatura2019_math/gpcm"])
def test_groups_match_mirt(shared, name):
    folder = shared / "real" / name
    real = RealSet(folder, table="reference_groups.csv")
    with gzip.open(folder.parent / "examinees.csv.gz", "rt") as file:
        group_of = {row["examinee_id"]: row["group"] for row in csv.DictReader(file)}
    groups = {k: group_of[id_] for k, id_ in enumerate(real.responses.examinees)}
    real.responses = replace(real.responses, groups=groups)
    gaps, error_gaps = real.gaps_of_mem()
    assert len(gaps) > 20
    assert gaps.max() < 0.01
    assert error_gaps.max() < 0.02
