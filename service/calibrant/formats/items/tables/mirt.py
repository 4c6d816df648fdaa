"""mirt's coef(): slopes and intercepts `a1,d,g,u`, or with IRTpars = TRUE `a,b,g,u`. D is 1."""

from itertools import pairwise

from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.table_layout import TableLayout


def _signature(headings: set[str], titles: list[str]) -> bool:
    names = {each.removeprefix("items").removeprefix("logit") for each in headings}
    if "a1" in names and names & {"d", "d1"}:
        return "b" not in names
    return {"g", "u"} <= names and not names & {"d", "d1"}


def _curve(entry: Entry, context: Context) -> None:
    """A graded item has d1, d2, …. A partial credit item's are sums, and start with d0."""
    values = entry.values
    first, intercepts = values.pop("intercept0", None), values.pop("intercepts", [])
    scoring = [values.pop("ak0"), *values.pop("aks", [])] if "ak0" in values else None
    if not intercepts:
        return
    entry.columns["thresholds"] = entry.columns["intercepts"]
    if "intercept" in values or "thresholds" in values:
        raise entry.refuse("thresholds", "the row gives its difficulty twice")
    if (scoring or "aks" in values) and scoring != list(range(len(intercepts) + 1)):
        cause = "ak0, ak1, … must be 0, 1, … with a d for each: nominal items are not supported"
        raise entry.refuse("aks", cause)
    if scoring and first is None:
        raise entry.refuse("intercepts", "a partial credit item's d0 is missing")
    if first is not None:
        intercepts = [high - low for low, high in pairwise([first, *intercepts])]
    entry.imply_model("grm" if first is None else "gpcm", context.options.bank_model)
    values["thresholds"] = [entry.threshold_at(each) for each in intercepts]


LAYOUT = TableLayout(
    _signature,
    numbers={"intercept": "(items)?d"},
    series={"intercept": "d|intercept", "ak": "ak"},
    curve=_curve,
    scale=1.0,
)
