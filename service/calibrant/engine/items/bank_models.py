"""The models that a bank follows, which new items follow too unless told otherwise."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from calibrant.engine.inputs.items import OperationalItem
from calibrant.irt.models import MODELS

_FEWEST = 5  # items, for a bank to show anything
_COMMON = 0.75  # the share of items with one slope, which leaves room for a few strays
_PLAUSIBLE_SLOPES = (0.01, 100)


class BankModels(NamedTuple):
    """The fields have the names of the settings that they fill in."""

    model: str = "2pl"
    polytomous_model: str = "gpcm"
    common_slope: float = 1.0


def models_of(bank: Sequence[OperationalItem]) -> BankModels:
    """The bank's commonest model for 0/1 items, and for the others.

    If it has only one kind of item, the other kind gets a common slope or a free one to match.
    """
    if len(bank) < _FEWEST:
        return BankModels()
    slope = _common_slope(bank)
    names = Counter(
        item.model or ("3pl" if item.c else "1pl" if item.a == slope else "2pl") for item in bank
    )
    # Of two that tie, the one with more parameters is safer, and it comes later in the table.
    ranked = sorted((name for name in reversed(MODELS) if names[name]), key=lambda n: -names[n])
    is_rasch = MODELS[ranked[0]].fixed_a is not None
    ranked += ["1pl", "pcm"] if is_rasch else ["2pl", "gpcm"]
    return BankModels(
        next(name for name in ranked if not MODELS[name].polytomous),
        next(name for name in ranked if MODELS[name].polytomous),
        slope or 1.0,
    )


def with_common_slope(
    items: Sequence[OperationalItem], bank: Sequence[OperationalItem] = ()
) -> list[OperationalItem]:
    """A 1PL or PCM item that is sent without a slope takes the one that the others share."""

    def lacks_slope(item: OperationalItem) -> bool:
        fixed = item.model is not None and MODELS[item.model].fixed_a is not None
        return fixed and "a" not in item.model_fields_set

    if not any(map(lacks_slope, items)):
        return list(items)
    slope = _common_slope([*bank, *(item for item in items if not lacks_slope(item))]) or 1.0
    return [item.model_copy(update={"a": slope}) if lacks_slope(item) else item for item in items]


def _common_slope(bank: Sequence[OperationalItem]) -> float | None:
    low, high = _PLAUSIBLE_SLOPES
    for slope, count in Counter(item.a for item in bank).most_common(1):
        if count >= max(_COMMON * len(bank), _FEWEST) and low <= slope <= high:
            return slope
    return None
