"""A study's outcomes, summarised by condition, and the published figures beside them."""

import csv
from collections.abc import Mapping, Sequence
from importlib.resources import files
from statistics import fmean
from typing import Any

from calibrant_sim.recovery import Accuracy, accuracy, standard_error
from calibrant_sim.study.design import Condition
from calibrant_sim.study.replicate import Outcome

Row = dict[str, Any]


class Results:
    """The rows of `results.csv`, by condition."""

    def __init__(self, rows: Mapping[Condition, Row]) -> None:
        self.rows = dict(rows)

    def __bool__(self) -> bool:
        return bool(self.rows)

    def where(self, **levels: object) -> "Results":
        """The conditions at these levels. A tuple allows any of several."""
        allowed = {name: x if isinstance(x, tuple) else (x,) for name, x in levels.items()}
        return Results(
            {
                condition: row
                for condition, row in self.rows.items()
                if all(getattr(condition, name) in values for name, values in allowed.items())
            }
        )

    def levels(self, factor: str) -> list[Any]:
        return list(dict.fromkeys(getattr(condition, factor) for condition in self.rows))

    def values(self, column: str) -> list[float]:
        return [row[column] for row in self.rows.values() if row[column] is not None]

    def across(self, factor: str, levels: Sequence[object], column: str) -> list[list[float]]:
        """`column` at each level of one factor, for every setting of the rest that has them all."""
        groups = (
            [
                self.rows.get(condition._replace(**{factor: level}), {}).get(column)  # type: ignore[arg-type]
                for level in levels
            ]
            for condition in self.where(**{factor: levels[0]}).rows
        )
        return [group for group in groups if None not in group]  # type: ignore[misc]


def summarise(outcomes: Mapping[Condition, Sequence[Outcome]]) -> Results:
    return Results({condition: _row(condition, each) for condition, each in outcomes.items()})


def published() -> Results:
    """Table 2 of the paper: RMSE under the 2PL."""
    text = files(__package__).joinpath("table2.csv").read_text(encoding="utf-8")
    return Results(
        {
            Condition(
                "2pl",
                row["selector"],
                row["estimator"],
                int(row["random_examinees"]),
                int(row["target_responses"]),
            ): {name: float(row[name]) for name in ("rmse_a", "rmse_b")}
            for row in csv.DictReader(text.splitlines())
        }
    )


def _row(condition: Condition, outcomes: Sequence[Outcome]) -> Row:
    by_parameter = {
        name: accuracy(errors)
        for name in "abc"
        if (errors := [each.errors[name] for each in outcomes if name in each.errors])
    }
    examinees = [each.examinees for each in outcomes]
    return {
        **condition._asdict(),
        "replications": len(outcomes),
        **{
            f"{measure}_{name}": getattr(by_parameter.get(name), measure, None)
            for measure in Accuracy._fields
            for name in "abc"
        },
        "examinees": fmean(examinees),
        "mcse_examinees": standard_error(examinees),
        "unevenness": fmean(each.unevenness for each in outcomes),
        "unestimated_items": sum(each.unestimated for each in outcomes),
    }
