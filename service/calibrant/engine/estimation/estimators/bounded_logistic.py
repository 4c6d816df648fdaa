"""The M-step that `jml-itpar` and `oem` share: a logistic curve through counts at known abilities.

Fisher scoring in (log a, b), within the bounds of the published study. The arithmetic on the two
parameters is done in plain floats, which at this size are several times quicker than arrays.
"""

from collections.abc import Callable
from math import exp, log

import numpy as np

from calibrant.engine.estimation.estimate import Estimate, FitError
from calibrant.irt.arrays import Array
from calibrant.irt.models import ResponseModel

A_BOUNDS = 0.01, 3.0
B_BOUNDS = -4.0, 4.0
TOLERANCE = 0.001
MAX_STEPS = 100


class BoundedLogistic:
    """`moments` has a row (n, nθ, nθ²) for each ability in `theta`; `right` is (Σu, Σuθ)."""

    def __init__(
        self, model: ResponseModel, theta: Array, moments: Array, right: tuple[float, float]
    ) -> None:
        self.model = model
        self.scale = model.scale
        self.free_slope = model.fixed_a is None
        self.theta = theta
        self.moments = moments
        self.right = right
        self._powers = np.empty((3, len(theta)))
        self._powers[0] = 1.0

    def fit(self, responses: int, last: Estimate | None, steps: int) -> Estimate:
        """Take up to `steps` steps from the last estimate. With none, run to convergence."""
        if not 0.5 < self.right[0] < responses - 0.5:
            answers = "wrong" if self.right[0] < 1 else "right"
            raise FitError(f"All {responses} answers are {answers}, so no estimate exists.")
        if last is None:
            (a, b), steps = self._start(), MAX_STEPS
        else:
            a, b = last.a, last.b
        reach, last_a, last_b = 1.0, 0.0, 0.0
        for _ in range(steps):
            sums = self._sums(a, b)
            step_a, step_b = self._step(a, b, sums)
            # The guard: a limit on the step, which halves whenever the search turns back.
            if step_a * last_a + step_b * last_b < 0:
                reach /= 2
            shrink = reach / max(reach, abs(step_a), abs(step_b))
            new_a = self.model.fixed_a or min(
                max(a * exp(shrink * step_a), A_BOUNDS[0]), A_BOUNDS[1]
            )
            new_b = min(max(b + shrink * step_b, B_BOUNDS[0]), B_BOUNDS[1])
            last_a, last_b, a, b = log(new_a / a), new_b - b, new_a, new_b
            if abs(last_a) < TOLERANCE and abs(last_b) < TOLERANCE:
                break
        else:
            sums = self._sums(a, b)
        return self._estimate(responses, a, b, sums)

    def _sums(self, a: float, b: float) -> tuple[float, float, float, float, float]:
        """Σ(u − P), Σ(u − P)x, ΣPQ, ΣPQx and ΣPQx², where x = θ − b."""
        powers = self._powers
        half_slope = 0.5 * self.scale * a
        # With t = tanh(logit / 2), P = (1 + t) / 2 and PQ = (1 − t²) / 4: one product sums all.
        t = np.tanh((self.theta - b) * half_slope, powers[1])
        np.multiply(t, t, powers[2])
        (n0, n1, n2), (t0, t1, _), (s0, s1, s2) = powers.dot(self.moments).tolist()
        r0, r1 = self.right[0] - 0.5 * (n0 + t0), self.right[1] - 0.5 * (n1 + t1)
        w0, w1, w2 = 0.25 * (n0 - s0), 0.25 * (n1 - s1), 0.25 * (n2 - s2)
        return r0, r1 - b * r0, w0, w1 - b * w0, w2 - 2 * b * w1 + b * b * w0

    def _step(self, a: float, b: float, sums: tuple[float, ...]) -> tuple[float, float]:
        """The scoring step in log a and in b."""
        r0, r1, w0, w1, w2 = sums
        slope = self.scale * a
        alone_b = -r0 / (slope * max(w0, 1e-12))
        if not self.free_slope:
            return 0.0, alone_b
        determinant = w0 * w2 - w1 * w1
        if determinant <= 1e-10 * w0 * w0:
            raise FitError("The examinees' abilities are too alike to show a slope.")
        step_a = (w0 * r1 - w1 * r0) / (slope * determinant)
        step_b = (w1 * r1 - w2 * r0) / (slope * determinant)
        if a not in A_BOUNDS and b not in B_BOUNDS:
            return step_a, step_b
        # On a bound, slide along it if the full step would leave the box.
        alone_a = r1 / (slope * w2)
        if not (_leaves(a, step_a, A_BOUNDS) or _leaves(b, step_b, B_BOUNDS)):
            return step_a, step_b
        if (
            b in B_BOUNDS
            and not _leaves(a, alone_a, A_BOUNDS)
            and (a in A_BOUNDS or _leaves(b, step_b, B_BOUNDS))
        ):
            return alone_a, 0.0
        return 0.0, alone_b

    def _start(self) -> tuple[float, float]:
        """Solve the likelihood equation for b with a held, and then the one for a."""
        from scipy.optimize import brentq  # slow to import, and seldom needed

        def root(
            gradient: Callable[[float], float], bounds: tuple[float, float], default: float
        ) -> float:
            if gradient(bounds[0]) * gradient(bounds[1]) > 0:
                return default
            return float(brentq(gradient, *bounds, xtol=0.05))

        fixed_a = self.model.fixed_a
        b = root(lambda b: self._sums(fixed_a or 1.0, b)[0], B_BOUNDS, 0.0)
        return fixed_a or root(lambda a: self._sums(a, b)[1], A_BOUNDS, 1.0), b

    def _estimate(self, responses: int, a: float, b: float, sums: tuple[float, ...]) -> Estimate:
        _, _, w0, w1, w2 = sums
        slope = self.scale * a
        if self.free_slope:
            determinant = w0 * w2 - w1 * w1
            aa, bb = w0 / (determinant * self.scale**2), w2 / (determinant * slope**2)
            ab = w1 / (determinant * self.scale * slope)
        else:
            aa, ab, bb = 0.0, 0.0, 1 / (w0 * slope**2)
        if aa < 0 or bb <= 0:
            raise FloatingPointError
        covariance = (aa, ab, 0.0), (ab, bb, 0.0), (0.0, 0.0, 0.0)
        at_bound = (self.free_slope and a in A_BOUNDS) or b in B_BOUNDS
        return Estimate(self.model.name, responses, (a, b, 0.0), covariance, at_bound)


def _leaves(value: float, step: float, bounds: tuple[float, float]) -> bool:
    return value == bounds[step > 0]
