"""`unused_score` and `disordered_steps`: faults in the scale of an item with several scores."""

import numpy as np

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.irt.special import ndtr

UNUSED = "unused_score"
DISORDERED = "disordered_steps"


def check_use(responses: ItemResponses) -> Finding | None:
    """Only for polytomous items: on a 0/1 item, `too_easy` or `too_hard` says the same."""
    highest = responses.model.max_score
    if highest == 1 or not responses.count or responses.counts.all():
        return None
    unused = " or ".join(map(str, np.flatnonzero(responses.counts == 0)))
    return Finding(
        UNUSED,
        f"No one has scored {unused} on this item, which is scored 0 to {highest}, in "
        f"{responses.count:,} responses. The thresholds beside an unused score are guesses.",
    )


def check_order(responses: ItemResponses, alpha: float) -> Finding | None:
    """Whether a threshold lies clearly below the one before. An ordered model rules that out."""
    model = responses.model
    if model.max_score == 1 or model.ordered or (best := responses.own_fit) is None:
        return None
    # Thresholds are in order where the intercepts fall.
    rises = np.diff(best.parameters[1:-1])
    variances = np.diff(np.diff(best.covariance[1:-1, 1:-1], axis=0), axis=1).diagonal()
    chances = len(rises) * ndtr(-rises / np.sqrt(variances))
    scores = np.flatnonzero((chances <= alpha) & (responses.counts[1:-1] > 0)) + 1
    if not scores.size or best.parameters[0] <= 0:
        return None
    thresholds = model.to_values(best.parameters, responses.origin)
    return Finding(
        DISORDERED,
        " ".join(
            f"A score of {score} is never the likeliest at any ability: the step up to it, at "
            f"{thresholds[score]:.2f}, is harder than the step on to {score + 1}, at "
            f"{thresholds[score + 1]:.2f}. {responses.counts[score]:,} of {responses.count:,} "
            "examinees earned it."
            for score in scores[:3]
        ),
    )
