import numpy as np
import pytest
from scipy.optimize import rosen, rosen_der, rosen_hess

from calibrant.irt.optimize import Expansion, maximise, safe_share


def test_it_climbs_a_bent_valley():
    def expand(x):
        return Expansion(-rosen(x), -rosen_der(x), rosen_hess(x))

    best = maximise(expand, np.array([-1.2, 1.0]))
    assert best.converged
    assert best.parameters == pytest.approx([1, 1], abs=1e-3)


@pytest.mark.parametrize("wild", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("part", ["value", "gradient", "information"])
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_it_ends_whatever_the_numbers_are(wild, part):
    calls = []

    def expand(x):
        calls.append(x)
        assert len(calls) < 2000
        sound = Expansion(-float(x @ x), -2 * x, 2 * np.eye(2))
        return sound._replace(**{part: getattr(sound, part) + wild})

    best = maximise(expand, np.ones(2))
    assert np.isfinite(best.parameters).all()


def test_many_steps_are_guarded_each_on_its_own():
    # Parabolas that are back at their starting height at these shares of the step.
    returns = np.array([4.0, 0.6, 0.2, 0.0])
    shares = safe_share(lambda share: share * (returns - share), np.zeros(4))
    assert shares.tolist() == [1, 0.5, 0.125, 0]


def test_a_poor_information_matrix_does_not_stall_the_search():
    """Scoring alone would close 2% of the gap in the second parameter at each step."""
    curvature, top = np.array([1000.0, 20.0]), np.array([0.5, -1.0])

    def expand(x):
        return Expansion(-curvature @ (x - top) ** 2 / 2, curvature * (top - x), 1000 * np.eye(2))

    best = maximise(expand, np.zeros(2))
    assert best.converged
    assert best.parameters == pytest.approx(top, abs=0.005)
