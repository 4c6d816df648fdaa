import pytest

from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.quality import approval


def estimated(*values):
    return Estimate("gpcm" if len(values) > 3 else "3pl", 500, values, ())


def test_a_move_too_small_to_act_on_raises_no_flag():
    assert approval.check((1.0, 0.5, 0.2), estimated(1.03, 0.42, 0.23)) is None


@pytest.mark.parametrize(
    ("approved", "now", "named"),
    [
        ((1.0, 0.5, 0.2), (1.2, 0.3, 0.2), "a from 1.00 to 1.20, b from 0.50 to 0.30"),
        ((1.0, 0.5, 0.2), (1.0, 0.5, 0.28), "c from 0.20 to 0.28"),
        ((1.0, -1.0, 1.0, 0.0), (1.0, -1.0, 1.3, 0.0), "b2 from 1.00 to 1.30"),
    ],
)
def test_the_flag_names_what_moved(approved, now, named):
    assert f": {named}. " in approval.check(approved, estimated(*now)).evidence
