import numpy as np
import pytest
import scipy.special

from calibrant.irt import special

REALS = [-np.inf, -800, -40, -3.5, -1e-9, 0, 0.7, 9, 800, np.inf]
CHANCES = [1e-12, 0.01, 0.5, 0.75, 0.999]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("expit", REALS),
        ("log_expit", REALS),
        ("ndtr", REALS),
        ("logit", [0, *CHANCES, 1]),
        ("ndtri", CHANCES),
    ],
)
@pytest.mark.filterwarnings("error")
def test_each_function_is_scipys(name, values):
    ours, theirs = getattr(special, name), getattr(scipy.special, name)
    for given in np.array([values]), values[2], np.empty(0):
        assert np.shape(ours(given)) == np.shape(given)
        np.testing.assert_allclose(ours(given), theirs(given), rtol=1e-12)


@pytest.mark.parametrize("degrees", [1, 2, 3, 8, 23])
def test_the_chi_squares_tail_is_scipys(degrees):
    for x in 0, 1e-6, 2.5, 40, 900, 5000:
        expected = scipy.special.chdtrc(degrees, x)
        assert special.chdtrc(degrees, x) == pytest.approx(expected, rel=1e-11, abs=0)
