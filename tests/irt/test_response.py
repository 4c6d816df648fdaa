import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibrant.irt.response import information, log_probabilities, probability

curves = given(
    theta=st.floats(-4, 4), a=st.floats(-2, 2), b=st.floats(-2, 2), c=st.sampled_from([0.0, 0.2])
)


def test_the_scale_constant_and_the_slope_give_the_same_curve():
    assert probability(1.0, 1.0, 0.0, 0.0, 1.702) == pytest.approx(0.8458, abs=5e-5)
    assert probability(1.0, 1.702, 0.0, 0.0, 1.0) == pytest.approx(0.8458, abs=5e-5)


def test_the_curve_runs_from_c_to_one_and_is_halfway_at_b():
    assert probability(np.array([-99, 0.7, 99]), 1.3, 0.7, 0.2, 1.0) == pytest.approx([0.2, 0.6, 1])


@curves
def test_logs_agree_with_the_probability(theta, a, b, c):
    right = float(probability(theta, a, b, c, 1.7))
    assert np.exp(log_probabilities(theta, a, b, c, 1.7)) == pytest.approx([1 - right, right])


@curves
def test_information_is_the_squared_slope_over_the_variance(theta, a, b, c):
    below, right, above = probability(theta + np.array([-1e-4, 0, 1e-4]), a, b, c, 1.7)
    expected = ((above - below) / 2e-4) ** 2 / (right * (1 - right))
    assert information(theta, a, b, c, 1.7) == pytest.approx(expected, rel=1e-4, abs=1e-7)


def test_the_far_tails_stay_exact():
    assert log_probabilities(0.0, 2.0, 1000.0, 0.0, 1.0) == pytest.approx((0, -2000))
    assert log_probabilities(0.0, 2.0, -1000.0, 0.0, 1.0) == pytest.approx((-2000, 0))
    assert information(0.0, 2.0, np.array([-1000.0, 1000.0]), 0.0, 1.0).tolist() == [0, 0]
