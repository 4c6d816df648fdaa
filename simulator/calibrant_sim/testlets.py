"""The curves that a calibration should find for items under a testlet effect."""

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from scipy.optimize import least_squares

from calibrant.engine.inputs.items import OperationalItem
from calibrant.irt.arrays import Array
from calibrant.irt.grid import GRID, normal_weights
from calibrant.irt.models import MODELS, model_for
from calibrant_sim.cohort import Cohort
from calibrant_sim.items import Items

_EFFECTS, _EFFECT_WEIGHTS = hermegauss(21)


def marginal_items(items: Items, variance: float, scale: float, cohort: Cohort) -> Items:
    """The items whose curves are nearest to these, averaged over a normal effect on ability."""
    if not variance:
        return items
    return Items.of([_marginal(item, variance, scale, cohort) for item in items.as_operational()])


def _marginal(
    item: OperationalItem, variance: float, scale: float, cohort: Cohort
) -> OperationalItem:
    is_polytomous = MODELS[item.model_name].polytomous
    # The effect flattens a curve, so the nearest one needs a free slope.
    name = {"pcm": "gpcm"}.get(item.model_name, item.model_name) if is_polytomous else "3pl"
    model = model_for(name, len(item.steps), scale, fixed_c=item.c)

    def curves(free: Array, thetas: Array) -> Array:
        return np.asarray(model.curves(model.to_parameters(np.append(free, item.c)), thetas))

    own = np.array(item.values[:-1])
    shifted = [curves(own, GRID + variance**0.5 * effect) for effect in _EFFECTS]
    averaged = np.average(shifted, axis=0, weights=_EFFECT_WEIGHTS)
    weights = np.sqrt(normal_weights(cohort.mean, cohort.sd))

    def gaps(free: Array) -> Array:
        return np.ravel((curves(free, GRID) - averaged) * weights)

    a, *thresholds = least_squares(gaps, own).x.tolist()
    return OperationalItem(id=item.id, model=name, a=a, thresholds=thresholds, c=item.c)
