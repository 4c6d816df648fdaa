"""A plan as a table, a plot and a CSV file."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from calibrant_sim.plan.forecast import Forecast
from calibrant_sim.plan.programme import Programme
from calibrant_sim.reports import axes
from calibrant_sim.reports.charts import Line, Panel, figure
from calibrant_sim.reports.page import Figure, Section, write_report
from calibrant_sim.reports.table import Table, number, write_csv

_COLUMNS = ("method", "responses", "examinees", "days", "rmse_a", "rmse_b", "note")


@dataclass
class Plan:
    programme: Programme
    forecasts: Sequence[Forecast]
    wanted: Mapping[str, float]
    examinees_a_day: float

    def summary(self) -> str:
        programme = self.programme
        precision = " and ".join(
            f"{rmse:.3g} in {self._label(name)}" for name, rmse in self.wanted.items()
        )
        models = " and ".join(name.upper() for name in programme.new_models)
        if len(programme.with_free_slope) < len(programme.sound):
            models += f" (common slope {programme.models.common_slope:g})"
        return (
            f"To calibrate {programme.new_items:,} new {models} items to an RMSE "
            f"of {precision}, with {self.examinees_a_day:,g} examinees a day ({programme.cohort}) "
            f"who each take {programme.test.length} operational items and up to "
            f"{programme.items_per_examinee} new ones. {programme.layout}"
        ).rstrip()

    def advice(self) -> list[str]:
        needs = [(need, each.method) for each in self.forecasts if (need := each.need(self.wanted))]
        if needs:
            need, method = min(needs, key=lambda pair: pair[0].responses)
            verdict = (
                f"Recommended: estimator {method.estimator}, selector {method.selector} and "
                f"target_responses {need.responses}."
            )
        else:
            verdict = "No method reaches this precision. Ask for less, or raise --max-responses."
        return [verdict, *self.programme.cautions()]

    def table(self) -> Table:
        rows = []
        for each in self.forecasts:
            if each.refusal:
                continue
            need = each.need(self.wanted)
            cells = [""] * (3 + len(self.wanted))
            if need:
                counts = (need.responses, need.examinees, self._days(need.examinees))
                cells = [*(f"{count:,}" for count in counts), *map(number, need.rmse.values())]
            rows.append([str(each.method), *cells])
        errors = (f"RMSE {self._label(name)}" for name in self.wanted)
        return Table(["Method", "Responses per item", "Examinees", "Days", *errors], rows)

    def shortfalls(self) -> list[str]:
        return [f"{each.method} {note}." for each in self.forecasts if (note := self._note(each))]

    def write(self, folder: Path) -> None:
        write_csv(folder / "results.csv", [self._row(each) for each in self.forecasts])
        notes = " ".join([*self.advice(), *self.shortfalls()])
        section = Section("What each method needs", notes, [self._figure()], [self.table()])
        write_report(folder, "Calibration plan", self.summary(), [section])

    def _label(self, name: str) -> str:
        return "thresholds" if name == "b" and self.programme.bank.highest_score > 1 else name

    def _days(self, examinees: int) -> int:
        return math.ceil(examinees / self.examinees_a_day)

    def _note(self, forecast: Forecast) -> str | None:
        """Why a method has no answer."""
        if forecast.refusal:
            return f"doesn't apply: {forecast.refusal.rstrip('.')}"
        if forecast.need(self.wanted):
            return None
        last = forecast.steps[-1]
        causes = []
        for name, rmse in self.wanted.items():
            if (found := last.accuracy.get(name)) and found.rmse > rmse:
                label = self._label(name)
                if abs(found.bias) - 2 * (found.mcse_bias or math.inf) > rmse:
                    return f"can't reach it: its bias in {label} alone is {number(found.bias)}"
                causes.append(f"its RMSE of {label} is still {found.rmse:.3f}")
        if last.unestimated:
            causes.append(f"{last.unestimated:.1%} of items have no estimate")
        return f"doesn't reach it by {last.responses:,} responses, where {' and '.join(causes)}"

    def _row(self, forecast: Forecast) -> dict[str, object]:
        row: dict[str, object] = dict.fromkeys(_COLUMNS)
        row.update(method=str(forecast.method), note=self._note(forecast))
        if need := forecast.need(self.wanted):
            row.update({f"rmse_{name}": rmse for name, rmse in need.rmse.items()})
            days = self._days(need.examinees)
            row.update(responses=need.responses, examinees=need.examinees, days=days)
        return row

    def _figure(self) -> Figure:
        row = [self._panel(name, rmse) for name, rmse in self.wanted.items()]
        caption = "Error against days of testing. Each point doubles N."
        return Figure("plan", caption, figure([row], height=340))

    def _panel(self, name: str, wanted: float) -> Panel:
        lines = []
        for colour, each in enumerate(self.forecasts):
            steps = [step for step in each.steps if name in step.accuracy]
            days = [step.examinees / self.examinees_a_day for step in steps]
            rmse = [step.accuracy[name].rmse for step in steps]
            lines.append(Line(str(each.method), days, rmse, colour))
        x = axes.logarithmic(day for line in lines for day in line.x)
        errors = [error for line in lines for error in line.y]
        # Without a prior, one wild estimate at small N would flatten every other line.
        highest = max(min(max([wanted, *errors]), 4 * wanted), 2 * min(errors, default=0.0))
        target = Line("wanted", [x.low, x.high], [wanted, wanted], stroke="target")
        y_label = f"RMSE of {self._label(name)}"
        return Panel([*lines, target], x, axes.from_zero(highest), x_label="Days", y_label=y_label)
