"""catR's polytomous banks, whose headings name the model. Its 0/1 banks are plain tables."""

from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.table_layout import TableLayout

_FIRST = {"betaj1", "deltaj1", "lambdaj"}


def _curve(entry: Entry, context: Context) -> None:
    values = entry.values
    found = [key for key in ("betajs", "deltajs", "deltas", "cs") if key in values]
    if len(found) + ("thresholds" in values) > 1:
        raise entry.refuse(found[-1], "the row has the thresholds of two models")
    if not found:
        return
    entry.move(found[0], "thresholds")
    model = "grm" if found[0] in ("betajs", "cs") else "gpcm" if "a" in entry.columns else "pcm"
    if found[0] in ("deltas", "cs"):  # the rating scale model, and the modified graded one
        if "b" not in values:
            raise entry.refuse("b", "the location is missing")
        location, sign = values.pop("b"), 1 if found[0] == "deltas" else -1
        values["thresholds"] = [location + sign * each for each in values["thresholds"]]
    if len(values["thresholds"]) > 1 or not entry.model:
        entry.imply_model(model, context.options.bank_model)


LAYOUT = TableLayout(
    lambda headings, titles: bool(_FIRST & headings) or {"alphaj", "bj", "c1"} <= headings,
    numbers={"b": "lambdaj"},
    series={"betaj": "betaj", "deltaj": "deltaj", "delta": "delta", "c": "c"},
    curve=_curve,
)
