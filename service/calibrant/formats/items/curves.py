"""From the forms in which files give an item's curve to a, b, c and thresholds."""

import math
from collections.abc import Sequence

from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry

_SAY_MODEL = "--bank-model gpcm, pcm or grm"
_BALANCED = 0.01  # how far rounding can take the mean of offsets from 0
_SURE_LOGIT = 700  # math.exp overflows a little past this; mirt writes ±999 for 0 and 1


def from_logit(logit: float) -> float:
    return 0.0 if logit < -_SURE_LOGIT else 1 / (1 + math.exp(-logit))


def from_offsets(entry: Entry, offsets: Sequence[float], context: Context) -> list[float]:
    """The thresholds around the location `b`, by the sign that the user states."""
    sign = context.options.offsets
    if sign is None and context.purpose != "pretest":
        model = "" if entry.model or context.options.bank_model else f", and give {_SAY_MODEL}"
        raise entry.refuse(
            "offsets",
            "the item is polytomous, and the file doesn't say what these values are. Give "
            "--offsets subtract if a threshold is the location minus each, as in TIMSS, NAEP and "
            "PARSCALE; --offsets add if it is their sum; or --offsets none if they are the "
            f"thresholds themselves{model}",
        )
    location = entry.values.pop("b", None)
    if sign == "none":
        return list(offsets)
    if location is None:
        raise entry.refuse("b", "the location is missing")
    if abs(sum(offsets)) > _BALANCED * len(offsets) and context.purpose != "pretest":
        context.notes.remark("Some items' offsets don't sum to 0. Is --offsets none meant?")
    return [location + offset if sign == "add" else location - offset for offset in offsets]


def settle(entry: Entry, context: Context) -> None:
    """Check that the entry's values make one curve, and put a 0/1 item's difficulty under b."""
    values = entry.values
    if (upper := values.pop("upper", 1)) != 1:
        raise entry.refuse("upper", f"an upper asymptote of {upper:g} is not supported, only 1")
    count = len(values.get("thresholds", ()))
    if count > 1 and not entry.model and context.options.bank_model:
        values["model"] = context.options.bank_model
    if (model := entry.model) and not model.guessing:
        if values.get("c"):
            raise entry.refuse("c", f"a {model.name.upper()} item has no lower asymptote")
        values["c"] = 0.0  # so that a revision from 3PL to 2PL doesn't keep the old c
    if not context.is_whole(values["id"]):
        return
    if count > 1 and model is None:
        cause = f"an item with more than one threshold needs a column model, or {_SAY_MODEL}"
        raise entry.refuse("thresholds", cause)
    if (highest := values.get("max_score")) not in (None, count or 1):
        cause = f"an item scored 0 to {highest} needs as many thresholds b1, b2, …, and has {count}"
        raise entry.refuse("max_score", cause)
    # Its b could be the mean of thresholds that the file leaves out.
    if model and model.polytomous and not count and highest is None:
        cause = f"a {model.name.upper()} item needs thresholds b1, b2, …, or a max_score of 1"
        raise entry.refuse("model", cause)
    if count == 1 and "b" not in values:
        (values["b"],) = values.pop("thresholds")
    if count < 2 and values.get("se_b") is None and len(values.get("se_thresholds") or ()) == 1:
        (values["se_b"],) = values.pop("se_thresholds")
