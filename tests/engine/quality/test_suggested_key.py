"""Which options are named as right, from examinees whose choices follow a known rule."""

import numpy as np
import pytest
from scipy.special import expit

from calibrant.engine.corrections.correcting import correct
from calibrant.engine.corrections.rules import Rekey
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.items.keys import suggested_by
from calibrant.engine.quality import inspect
from calibrant.engine.quality.dif_references import References
from calibrant.irt.models import model_for
from tests import corrections
from tests.engine.quality.samples import STANDARD
from tests.engine.simulated import measured, sample_of
from tests.programme import ability, create


def suggestion(seed, count, right, key, b=0.0, c=0.0, lure=0.0, model="2pl"):
    """With a `lure`, option D draws the abler of those who are wrong."""
    rng = np.random.default_rng(seed)
    thetas, wrong = rng.normal(size=count), [each for each in "ABCD" if each not in right]
    knows = rng.random(count) < c + (1 - c) * expit(1.3 * (thetas - b))
    lured = rng.random(count) < lure * expit(0.8 * thetas + 0.5)
    guesses = np.where(lured, "D", rng.choice(wrong, count))
    options = np.where(knows, rng.choice(list(right), count), guesses).tolist()
    sample = sample_of(measured(rng, thetas), [each in key for each in options])
    sample.options = options
    responses = ItemResponses(model_for(model), sample, STANDARD)
    return suggested_by(inspect(responses, 0, (), True, References()).findings)


@pytest.mark.parametrize(("key", "model"), [("A", "2pl"), ("A", "1pl"), ("A", "3pl"), ("E", "2pl")])
def test_the_right_option_is_named(key, model):
    found = [suggestion(seed, 150, "C", key, model=model) for seed in range(20)]
    assert found.count("C") >= 18
    assert set(found) <= {"C", None}


def test_two_right_options_are_named_until_both_are_keyed():
    found = [suggestion(seed, 1000, "AC", "A") for seed in range(20)]
    assert found.count(["A", "C"]) >= 14
    assert {suggestion(seed, 1000, "AC", "AC") for seed in range(5)} == {None}


@pytest.mark.parametrize("count", [40, 150, 1000, 5000])
@pytest.mark.parametrize(("b", "c"), [(0, 0), (1.5, 0), (2, 0.2), (2.5, 0.1)])
def test_a_lure_is_not(count, b, c):
    found = [suggestion(seed, count, "A", "A", b, c, lure=1.0) for seed in range(8)]
    assert found == [None] * 8


def test_a_second_right_option_outlasts_a_void_and_is_mended_by_a_key_of_two():
    calibration, rng = create(1, target_responses=2000), np.random.default_rng(1)
    item = calibration.items["new0"]
    for number, theta in enumerate(rng.normal(size=1000)):
        examinee = calibration.arrive(f"e{number}", ability(theta), 0.0)
        if not examinee.assigned:
            break
        option = str(rng.choice(list("AC" if rng.random() < expit(1.5 * theta) else "BD")))
        calibration.answer(examinee, "new0", int(option == "A"), 0.0, option=option)
    corrections.void(calibration, [calibration.by_number[0]])
    assert (suggested_by(item.findings), item.status) == (["A", "C"], "paused")
    correct(calibration, Rekey("new0", ("A", "C")))
    assert (item.flags, item.described.key) == ([], ["A", "C"])
    assert item.estimate.a == pytest.approx(1.5, abs=0.5)
