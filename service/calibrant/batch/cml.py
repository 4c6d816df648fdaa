"""`cml`: conditional maximum likelihood for Rasch items (Andersen, 1972), on fixed forms.

Given an examinee's total score, the answers don't depend on ability, so no population is assumed.
The operational items are fixed. No prior; any D.
"""

import numpy as np

from calibrant.batch.cohort import Cohort
from calibrant.batch.entries import Entries
from calibrant.batch.extremes import without_extremes
from calibrant.batch.forms import Form, forms_of, require_fixed_forms
from calibrant.batch.outcome import Fitted, Tick, outcomes
from calibrant.errors import Invalid
from calibrant.irt.arrays import Array
from calibrant.irt.optimize import Expansion, maximise

_TIE_BREAK = 1e-6  # parts equal intercepts, which would give 0 / 0 in the covariance


def fit(cohort: Cohort, pretest: Entries, tick: Tick) -> Fitted:
    common = cohort.settings.common_slope
    for row in np.unique(cohort.operational.item).tolist():
        item = cohort.bank.item(cohort.bank.rows.ids[row])
        if item.a != common or item.c or len(item.steps) > 1:
            raise Invalid(
                "not_rasch",
                f"cml needs Rasch items scored 0 or 1, with a = {common:g} and c = 0, but the "
                f"bank's {item.id!r} has a = {item.a:g}, c = {item.c:g} and "
                f"{len(item.steps) + 1} scores; use mem.",
            )
    require_fixed_forms(cohort)
    operational, pretest = without_extremes(cohort, pretest)
    curves, items = cohort.bank.curves, len(cohort.items)
    fixed = -curves.slopes * curves.locations
    forms = [_Conditional(form, fixed) for form in forms_of(cohort, operational, pretest)]
    right = np.bincount(pretest.item, pretest.score, items)

    def expand(intercepts: Array) -> Expansion:
        value, gradient = float(right @ intercepts), right.astype(np.float64)
        information = np.zeros((items, items))
        for form in forms:
            log_normaliser, expected, spread = form.moments(intercepts[form.items])
            value -= log_normaliser
            gradient[form.items] -= expected
            information[np.ix_(form.items, form.items)] += spread
        tick()
        return Expansion(value, gradient, information)

    best = maximise(expand, np.zeros(items), noise=1e-9 * len(pretest.item))
    if not best.converged:
        raise Invalid("no_convergence", "cml did not converge on these data; try mem.")
    parameters = np.array([model.start() for model in cohort.models])
    parameters[:, 1] = best.parameters
    return Fitted(outcomes(cohort, pretest, list(parameters), expand(best.parameters).information))


class _Conditional:
    """One form. Elementary symmetric functions are held as logs, so long tests can't overflow."""

    def __init__(self, form: Form, fixed: Array) -> None:
        is_pretest = form.items >= len(fixed)
        self.items = form.items[is_pretest] - len(fixed)
        self.totals, self.takers = np.unique(form.scores.sum(axis=1), return_counts=True)
        self.operational = np.full(len(form.items) + 1, -np.inf)
        self.operational[0] = 0.0
        for intercept in fixed[form.items[~is_pretest]]:
            _include(self.operational, intercept)

    def moments(self, intercepts: Array) -> tuple[float, Array, Array]:
        """Summed over examinees: the log of the normaliser, and the scores' mean and covariance."""
        whole, chances = self._chances(intercepts)
        expected = chances @ self.takers
        # The chance of two right answers follows from the chance of each, unless the items tie.
        apart = intercepts + _TIE_BREAK * intercepts.argsort().argsort()
        chances = self._chances(apart)[1]
        each = chances @ self.takers
        ratios = np.expm1(apart[None, :] - apart[:, None]) + np.eye(len(apart))
        both = each[:, None] + (each[:, None] - each[None, :]) / ratios
        return float(whole @ self.takers), expected, both - (chances * self.takers) @ chances.T

    def _chances(self, intercepts: Array) -> tuple[Array, Array]:
        """The log of the normaliser at each total, and each item's chance of being right."""
        # Row j lacks item j, and the last row lacks none.
        functions = np.tile(self.operational, (len(intercepts) + 1, 1))
        for k, intercept in enumerate(intercepts):
            _include(functions[:k], intercept)
            _include(functions[k + 1 :], intercept)
        whole = functions[-1, self.totals]
        return whole, np.exp(intercepts[:, None] + functions[:-1, self.totals - 1] - whole)


def _include(functions: Array, intercept: float) -> None:
    """Add one item to the logs of elementary symmetric functions, in place."""
    functions[..., 1:] = np.logaddexp(functions[..., 1:], functions[..., :-1] + intercept)
