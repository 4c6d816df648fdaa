"""Parameters on a reporting scale, origin + unit × θ, brought back to θ."""

from collections.abc import Sequence
from statistics import median
from typing import Any

from calibrant.formats.items.context import Context
from calibrant.formats.source import bad_file

_STEEPEST_MEDIAN = 5  # no bank's slopes on θ are typically steeper

Fields = dict[str, Any]


def on_theta(items: Sequence[Fields], context: Context) -> list[Fields]:
    """The items' fields, with their parameters and standard errors converted."""
    origin, unit = context.options.origin, context.options.unit
    slope = unit if _slopes_are_per_point(items, context) else 1.0
    # Each field's shift and factor.
    changes = {"b": (origin, 1 / unit), "se_b": (0, 1 / unit), "a": (0, slope), "se_a": (0, slope)}
    changes |= {"thresholds": changes["b"], "se_thresholds": changes["se_b"]}

    def changed(value: Any, shift: float, factor: float) -> Any:
        if isinstance(value, list):
            return [(each - shift) * factor for each in value]
        return value if value is None else (value - shift) * factor

    found = [
        item | {key: changed(item[key], *changes[key]) for key in changes.keys() & item.keys()}
        for item in items
    ]
    for item in found:
        if item.get("thresholds"):
            item.pop("b", None)  # it is their mean
    return found


def _slopes_are_per_point(items: Sequence[Fields], context: Context) -> bool:
    options, slopes = context.options, [abs(item["a"]) for item in items if "a" in item]
    if options.slopes or options.unit == 1 or set(slopes) <= {1}:
        return options.slopes == "points"
    if median(slopes) * options.unit > _STEEPEST_MEDIAN:
        return False
    raise bad_file(
        context.name,
        f"the slopes, typically {median(slopes):.3g}, may be per point of the reporting scale or "
        "per unit of θ. Give --slopes points or --slopes theta",
    )
