"""The 1PL, 2PL and 3PL (Rasch, 1960; Birnbaum, 1968), for items scored 0 or 1.

P(1) = c + (1 − c) / (1 + exp(−D·a·(θ − b))).
"""

from typing import Any

import numpy as np

from calibrant.irt.arrays import Array
from calibrant.irt.models.base import AbilityTerms, Floats, Guessing, ResponseModel
from calibrant.irt.special import expit, log_expit

# Logits are clipped to this, or the information could underflow to 0 and break Warm's estimator.
_FURTHEST = 300


class Logistic(ResponseModel):
    curve = "logistic"
    polytomous = False

    def log_probabilities(self, logits: Array, c: Guessing = 0.0) -> Array:
        logs = log_expit(np.concatenate([-logits, logits]))
        if np.any(c):
            logs = logs + np.log1p(-np.asarray(c))
            with np.errstate(divide="ignore"):
                logs[1] = np.logaddexp(np.log(c), logs[1])
        return np.asarray(logs)

    def log_gradients(self, logits: Array, c: Guessing = 0.0) -> Array:
        known, odds_against = expit(logits[0]), _odds_against(logits[0])
        wrong_to_right = (1 - c) * odds_against / (1 + c * odds_against)
        guessed = np.broadcast_to(c, known.shape)
        return np.array([[-known, known * wrong_to_right], [-guessed, guessed * wrong_to_right]])

    def logits_for(self, shares: Array) -> Array:
        return np.asarray(np.log(shares[1:] / shares[:1]))

    def probabilities(self, logits: Floats, c: Guessing = 0.0) -> Floats:
        # By tanh, which in single precision is several times quicker than expit.
        wrong = (1 - np.tanh(logits / 2)) * ((1 - c) / 2)
        return np.concatenate([wrong, 1 - wrong])

    def ability_terms(
        self, logits: Array, c: Guessing, slope: Array | float, scores: Any
    ) -> AbilityTerms:
        """In closed form, since simulations spend much of their time here."""
        odds_against = _odds_against(logits[0])
        if_wrong = -slope / (1 + odds_against)
        if_right = (c - 1) * odds_against * if_wrong / (1 + c * odds_against)
        information = -if_right * if_wrong
        warm = information * (slope / 2 + if_wrong)
        return AbilityTerms(np.where(scores, if_right, if_wrong), information, warm)


def _odds_against(logits: Array) -> Array:
    return np.asarray(np.exp(np.minimum(np.maximum(-logits, -_FURTHEST), _FURTHEST)))
