import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.population import Population
from calibrant.engine.methods import MethodSettings
from calibrant.engine.selection.selectors.min_variance import MinVariance
from calibrant.irt.grid import GRID
from calibrant.irt.models import model_for
from tests.engine.quality.samples import STANDARD, draw, findings, ogive

MODELS = ["1pl", "2pl", "3pl"]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("curve", "count", "flag"),
    [
        (ogive(a=-1), 100, "miskeyed"),
        (lambda theta: ogive(a=-1.5)(theta) / 3, 1000, "miskeyed"),
        (lambda theta: 0.6, 1000, "flat_slope"),
        (lambda theta: 1.0, 50, "too_easy"),
        (lambda theta: 0.0, 50, "too_hard"),
        (ogive(a=0.6, b=-6), 2000, "too_easy"),
        (ogive(a=0.6, b=6), 2000, "too_hard"),
        (lambda theta: ogive(a=2.5, b=-0.5)(theta) * 0.7, 3000, "misfit"),
    ],
)
def test_each_fault_gets_its_flag_under_every_model(curve, count, flag, model):
    assert flag in findings(draw(curve, count), model=model)


@pytest.mark.parametrize("model", MODELS)
def test_a_sound_item_gets_none(model):
    curve = ogive(b=0.5, c=0.2 if model == "3pl" else 0.0)
    assert findings(draw(curve, 2000), model=model) == {}


def test_misfit_is_to_the_calibrations_own_model():
    guessed, steep = draw(ogive(2.5, 1, 0.25), 3000), draw(ogive(a=2), 1000)
    assert "misfit" in findings(guessed)
    assert findings(guessed, model="3pl") == findings(guessed, model="3pl", fixed_c=0.25) == {}
    assert "misfit" in findings(steep, model="1pl")
    assert findings(steep, model="1pl", scale=2) == findings(steep) == {}


def test_a_hard_item_with_guessing_is_flat_only_if_the_model_has_no_guessing():
    sample = draw(ogive(3, 2.5, 0.2), 10_000)
    assert "flat_slope" in findings(sample)
    assert findings(sample, model="3pl") == {}


def test_misfit_holds_its_level_on_adaptively_chosen_examinees():
    def far_from_b(measured):
        return np.abs(measured - 0.5) > 0.8

    samples = (draw(ogive(1.2, 0.5), 500, seed, se=0.5, keep=far_from_b) for seed in range(200))
    assert sum("misfit" in findings(sample) for sample in samples) <= 12


def test_the_slope_is_reported_unshrunken_and_on_the_calibrations_scale():
    evidence = findings(draw(ogive(a=0.2), 20_000, se=0.8), scale=1.702)["flat_slope"]
    assert float(re.search(r"a = (\S+)", evidence)[1]) == pytest.approx(0.2 / 1.702, abs=0.025)


def test_difficulty_is_judged_against_the_population():
    sample = draw(ogive(a=0.6, b=-5), 2000)
    assert "too_easy" not in findings(sample, population=Population(0.0, 2.5))


def test_an_item_that_is_flat_at_the_guessing_level_is_seldom_called_miskeyed():
    paused = 0
    for seed in range(100):
        answers = draw(lambda theta: 0.22, 200, seed)
        looks = (findings(answers[:n], final=False) for n in range(20, 201, 30))
        paused += any("miskeyed" in found for found in looks)
    assert paused <= 2


def test_miskeyed_stands_until_the_slope_turns_positive():
    standing = (Finding("miskeyed", "earlier"),)
    slight = draw(ogive(a=-0.1), 3000)
    assert "miskeyed" not in findings(slight)
    assert "miskeyed" in findings(slight, standing)
    assert findings(draw(ogive(), 300), standing) == {}


@pytest.mark.parametrize(("count", "kept"), [(230, True), (490, True), (500, False), (507, False)])
def test_findings_are_carried_from_one_milestone_to_the_next(count, kept):
    found = findings(draw(ogive(), count), (Finding("misfit", "earlier"),), final=False)
    assert found == ({"misfit": "earlier"} if kept else {})


@pytest.mark.parametrize(
    ("answered", "omitted"), [(0, 10), (90, 10), (80, 20), (70, 30), (870, 130)]
)
def test_omission_is_a_binomial_test(answered, omitted):
    expected = binomtest(omitted, answered + omitted, 0.1, "greater").pvalue <= 0.001
    assert ("often_omitted" in findings(draw(ogive(), answered), omitted=omitted)) == expected


def test_only_an_unconfirmed_slope_is_in_doubt():
    def probe(sample):
        responses = ItemResponses(model_for("2pl"), sample, STANDARD)
        return MinVariance(MethodSettings(scale=1), 0).probe(responses)

    assert probe(draw(ogive(), 100)) is None
    able = draw(ogive(a=-1), 300, keep=lambda measured: measured > 1)
    assert probe(able) == pytest.approx(1.4, abs=0.15)


@pytest.mark.filterwarnings("error")
@given(
    st.lists(
        st.tuples(
            st.floats(-10, 10),
            st.sampled_from([0.07, 0.3, 1e6]),
            st.integers(0, 3),
            st.sampled_from([None, "a", "b"]),
        ),
        max_size=8,
    ),
    st.sampled_from([1, 25]),
    st.builds(Population, st.floats(-6, 6), st.floats(0.1, 5)),
    st.sampled_from(
        [
            *({"model": model} for model in MODELS),
            {"model": "3pl", "fixed_c": 0},
            *({"item": {"model": model, "max_score": 3}} for model in ("gpcm", "pcm", "grm")),
        ]
    ),
)
def test_no_sample_breaks_a_check(rows, repeats, population, settings):
    sample, highest = Sample(), settings.get("item", {}).get("max_score", 1)
    for k, (theta, se, score, group) in enumerate(rows * repeats):
        sample.add(k, Ability(-0.5 * ((GRID - theta) / se) ** 2, theta), min(score, highest), group)
    for evidence in findings(sample, population=population, **settings).values():
        assert not re.search(r"\b(nan|inf)\b", evidence)
