"""What a fit and a quality check produce."""

from typing import NamedTuple


class Estimate(NamedTuple):
    """An item's parameters on the calibration's scale. A fixed parameter has no standard error."""

    responses: int
    a: float
    b: float
    c: float
    se_a: float | None
    se_b: float
    se_c: float | None = None
    # Correlations between the estimates, which selectors need beside the standard errors.
    r_ab: float = 0.0
    r_ac: float = 0.0
    r_bc: float = 0.0
    at_bound: bool = False
    # While the slope's sign is in doubt, the ability that the next examinees should be far from.
    doubt: float | None = None


class FitError(Exception):
    """The data allow no estimate. The message says why, in words fit for an admin."""


class Finding(NamedTuple):
    """A flag, with its evidence in plain words."""

    flag: str
    evidence: str
