"""Writing Winsteps' anchor files: measures in an IAFILE, and Andrich thresholds in a SAFILE."""

from calibrant.errors import Invalid
from calibrant.formats.cells import encode
from calibrant.formats.exports.reported import Report
from calibrant.irt.models import MODELS

TITLE = "; Anchors from Calibrant"  # in such a file, each comment is an item's id
HAS_STEPS = " / thresholds in the SAFILE"  # follows the id in a comment. No id holds a slash.


def iafile(report: Report) -> bytes:
    unit, entries = _logits_in_theta(report), _entries(report)
    lines = [
        f"{entries[item.id]} {unit * (item.b or 0):.8f} ; {encode(item.id)}"
        + HAS_STEPS * (item.max_score > 1)
        for item in report.items
    ]
    return _file(unit, lines)


def safile(report: Report) -> bytes:
    """For ISGROUPS=0, under which each item has thresholds of its own."""
    unit, entries, lines = _logits_in_theta(report), _entries(report), list[str]()
    for item in report.items:
        offsets = [0.0, *(unit * (step - (item.b or 0)) for step in item.steps)]
        lines += (f"{entries[item.id]} {k} {offset:.8f}" for k, offset in enumerate(offsets))
    return _file(unit, lines)


def _file(unit: float, lines: list[str]) -> bytes:
    return "".join(
        f"{line}\n" for line in [f"{TITLE}, in logits: {unit:g} x theta", *lines]
    ).encode()


def _entries(report: Report) -> dict[str, int]:
    """Winsteps knows an item by its column's number in the data."""
    return {id_: k for k, id_ in enumerate(report.order or [i.id for i in report.items], 1)}


def _logits_in_theta(report: Report) -> float:
    """How many logits one unit of θ is, which is D·a. Items that are not Rasch are refused."""
    slope = (report.items[0].a or 0) if report.items else 1
    for item in report.items:
        is_graded = item.max_score > 1 and MODELS[item.model].ordered
        if item.a != slope or slope <= 0 or item.c or is_graded:
            raise Invalid(
                "not_rasch",
                f"Winsteps needs 1PL or PCM items with one slope, and {item.id!r} is {item.model} "
                f"with a = {item.a:g}, where the first item has {slope:g}; use flexmirt or csv.",
            )
    return report.scale * slope
