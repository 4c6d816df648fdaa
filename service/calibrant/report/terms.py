"""What the names in settings and flags mean, in words for a committee."""

from typing import NamedTuple

MODELS = {
    "1pl": "the one-parameter logistic model, in which items differ only in difficulty b",
    "2pl": "the two-parameter logistic model, with a slope a and a difficulty b",
    "3pl": "the three-parameter logistic model, with a slope a, a difficulty b and a lower "
    "asymptote c for guessing",
    "pcm": "the partial credit model, with a threshold for each step up in score and a common "
    "slope",
    "gpcm": "the generalised partial credit model, with a slope a and a threshold for each step up "
    "in score",
    "grm": "the graded response model, with a slope a and a threshold for reaching each score",
}

_UNKNOWN_ABILITY = (
    "Each item is estimated on its own. An examinee’s ability is treated as uncertain, and "
    "averaged over all that their operational test and their population allow."
)
_BOUNDED = "It understates slopes, and holds a between 0.01 and 3 and b within ±4."
ESTIMATORS = {
    "bayes": f"{_UNKNOWN_ABILITY} The estimates are posterior means, and their standard errors "
    "posterior SDs. The prior is learned from the bank and the other new items, so an item with "
    "few responses is drawn toward what is typical of them.",
    "mml": f"{_UNKNOWN_ABILITY} The estimates maximise the marginal likelihood, with no prior on "
    "slopes or difficulties, so no new item bears on another’s estimate.",
    "oem": "Each item is estimated on its own by the one-EM-cycle method. An examinee’s ability is "
    "averaged over its posterior from the operational test, under a standard normal prior. "
    f"{_BOUNDED}",
    "jml-itpar": "Each item is estimated on its own by maximum likelihood, with every examinee’s "
    f"ability taken as known, at its estimate from the operational test. {_BOUNDED}",
    "mem": "All new items are estimated together by marginal maximum likelihood, in repeated EM "
    "cycles. The population is taken to be normal, and the new items too are evidence of ability.",
    "joint": "All new items and every examinee’s ability are estimated together by joint maximum "
    "likelihood, with no correction for its bias, which is greatest on short tests.",
    "cml": "All new items are estimated together by conditional maximum likelihood, given each "
    "examinee’s total score, which assumes nothing about the population.",
}

SELECTORS = {
    "random": "at random",
    "min-variance": "adaptively: each examinee gets the items whose error their answer would cut "
    "most, compared with an average examinee’s answer",
    "mfi": "adaptively: each examinee gets the items with most Fisher information at their ability",
    "d-optimal": "adaptively: each examinee gets the items whose information matrix would have the "
    "largest determinant after their answer",
    "bayesian-d-optimal": "adaptively: each examinee gets the items for which their answer would "
    "most raise the determinant of the information matrix",
}

FLAGS = {
    "miskeyed": "Key looks wrong",
    "flat_slope": "Flat slope",
    "too_easy": "Too easy",
    "too_hard": "Too hard",
    "misfit": "Poor fit",
    "unused_score": "Unused score",
    "disordered_steps": "Steps out of order",
    "dif": "Groups differ",
    "dependent": "Depends on another item",
    "often_omitted": "Often omitted",
    "at_bound": "Estimate at a bound",
    "fit_failed": "Fit failed",
    "check_failed": "Check failed",
    "moved_since_approval": "Moved since approval",
}


class Cause(NamedTuple):
    in_short: str  # after a count
    in_full: str


# Why a response doesn't count.
LEFT_OUT = {
    "omitted": Cause("omitted", "The examinee left the item unanswered"),
    "voided": Cause("voided", "The examinee’s test was voided"),
    "rapid": Cause("too quick", "The answer came too quickly to be more than a guess"),
    "no_place": Cause("too late", "The item was full or closed when the answer came"),
    "wrong_key": Cause(
        "dropped",
        "The item’s responses were dropped, as when its key was wrong or it was calibrated afresh",
    ),
    "no_evidence": Cause(
        "with no evidence of ability",
        "The examinee has no operational response or ability estimate",
    ),
    "not_fitted": Cause(
        "of no use to the estimator",
        "The estimator can’t use it, as when all of an examinee’s answers are alike",
    ),
}

STATUSES = {
    "approved": "accepted into the bank",
    "retired": "finished, and awaiting a decision",
    "active": "still being given",
    "paused": "held back for now",
    "withdrawn": "rejected",
}

# What criteria can limit.
QUANTITIES = {
    "a": "slope a",
    "b": "difficulty b",
    "c": "lower asymptote c",
    "p_value": "share of the points earned, p,",
    "point_biserial": "correlation with ability, r,",
    "infit": "infit",
    "outfit": "outfit",
}

_AS_IN_THE_TABLE = {"p_value": "p", "point_biserial": "r", "se": "SE", "dif_class": "DIF"}

# The kinds of event whose own name would not do.
EVENTS = {
    "created": "Calibration created",
    "closed": "Window closed",
    "opened": "Window opened again",
    "changed": "Item changed",
    "unapproved": "Approval taken back",
    "responses_placed": "Late responses counted after all",
    "added": "New items added",
    "bank_revised": "Bank changed",
    "key_mended": "Responses under a wrong key rescored or dropped",
    "responses_loaded": "Responses added from a file",
    # Corrections.
    "void": "Tests voided",
    "erase": "Examinees erased",
    "rapid_guesses": "Rapid guesses left out",
    "reverse": "Scores reversed",
    "scores": "Scores corrected",
    "key": "Rescored by a new key",
    "drop": "Responses dropped",
    "operational_reverse": "Operational item’s scores reversed",
    "operational_scores": "Operational item’s scores corrected",
    "operational_drop": "Operational item’s responses dropped",
    "unrevised": "Examinees scored again after a bank change was undone",
    "undone": "Correction undone",
}
# These bear on many items at once, and so are not listed on each item's card.
NOT_ON_CARDS = ("added", "responses_loaded", "responses_placed", "void", "erase", "rapid_guesses")


def flag(name: str) -> str:
    return FLAGS.get(name) or readable(name).capitalize()


def failure(criterion: str) -> str | None:
    """Such as "a too low" for `min_a`. None for a criterion that is not a limit."""
    side, _, quantity = criterion.partition("_")
    name = _AS_IN_THE_TABLE.get(quantity, quantity)
    return {"min": f"{name} too low", "max": f"{name} too high"}.get(side)


def readable(name: str) -> str:
    return name.replace("_", " ")


def value(setting: object) -> str:
    match setting:
        case None | [] | "":
            return "none"
        case bool():
            return "yes" if setting else "no"
        case int() | float():
            return f"{setting:,{'d' if isinstance(setting, int) else '.4g'}}".replace("-", "−")
        case list() | tuple():
            return ", ".join(map(value, setting))
    return str(setting)
