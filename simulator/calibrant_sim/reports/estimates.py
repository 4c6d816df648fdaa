"""A calibration's items as a table, with the true values beside the estimates where known."""

from collections.abc import Sequence

from calibrant.irt.models import MODELS
from calibrant.schemas.items import ItemState
from calibrant_sim.items import Items
from calibrant_sim.reports.table import Table, number

_Cells = dict[str, str]


def estimates_table(items: Sequence[ItemState], truth: Items | None) -> Table:
    """An item has a row for each threshold, so that the table is no wider for many scores."""
    models = {MODELS[item.model] for item in items}
    has_steps = any(item.max_score > 1 for item in items)
    is_judged = any(item.verdict != "undecided" for item in items)
    labels = ["Item", *["Model"] * (len(models) > 1), "Status", *["Verdict"] * is_judged, "Flags"]

    def columns(name: str) -> list[str]:
        return [*[f"True {name}"] * (truth is not None), name, f"SE {name}"]

    header = [*labels, "N"]
    if any(model.fixed_a is None for model in models):
        header += columns("a")
    header += [*["Step"] * has_steps, *columns("b")]
    if any(model.guessing for model in models):
        header += columns("c")
    known = {each.id: each.values for each in truth.as_operational()} if truth else {}
    rows = [
        [cells.get(column, "") for column in header]
        for item in items
        for cells in _rows(item, known.get(item.id))
    ]
    return Table(["SE" if name.startswith("SE ") else name for name in header], rows, len(labels))


def _rows(item: ItemState, true_values: Sequence[float | None] | None) -> list[_Cells]:
    unknown = [None] * item.max_score
    true_a, *true_steps, true_c = true_values or [None, *unknown, None]
    steps = zip(true_steps, item.thresholds or unknown, item.se_thresholds or unknown, strict=True)
    rows = [
        {"Step": str(step) if item.max_score > 1 else "", **_cells("b", *numbers)}
        for step, numbers in enumerate(steps, 1)
    ]
    rows[0] |= {
        "Item": item.id,
        "Model": item.model,
        "Status": item.status,
        "Verdict": item.verdict,
        "Flags": " ".join(item.flags),
        "N": f"{item.responses:,}",
        **_cells("a", true_a, item.a, item.se_a),
        **(_cells("c", true_c, item.c, item.se_c) if MODELS[item.model].guessing else {}),
    }
    return rows


def _cells(name: str, true: float | None, estimate: float | None, se: float | None) -> _Cells:
    return {f"True {name}": number(true), name: number(estimate), f"SE {name}": number(se)}
