"""The selection-rule study's CSV files and report, averaged over banks."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from pathlib import Path

import numpy as np

from calibrant.irt.arrays import Array
from calibrant_sim.cat_rules.simulate import BANK_SIZE, LEVELS, SCALE, Measures, RulesStudy
from calibrant_sim.reports import axes
from calibrant_sim.reports.charts import Line, Panel, figure
from calibrant_sim.reports.page import Figure, Section, write_report
from calibrant_sim.reports.table import Table, number, write_csv

PAPER_LENGTH = 9
PAPER_RMSE = {
    "ml": {"pfi": 0.568, "kl": 0.492, "dkl": 0.463, "gdi": 0.484},
    "eap": {"pfi": 0.484, "kl": 0.493, "dkl": 0.469, "gdi": 0.492},
}

_BY_LENGTH = ("rmse", "overlap", "bias", "mean_a", "mean_c")


class RulesReport:
    def __init__(self, study: RulesStudy, banks: Sequence[Measures]) -> None:
        self.study, self.banks = study, len(banks)
        self.mean = Measures(*(np.mean(values, axis=0) for values in zip(*banks, strict=True)))
        self.lengths = np.arange(1.0, study.length + 1)
        self.rmse_se = (
            np.std([bank.rmse for bank in banks], axis=0, ddof=1) / len(banks) ** 0.5
            if len(banks) > 1
            else None
        )
        self.pairs = list(combinations(study.rules, 2))
        self.correlations = np.mean([_correlations(bank.exposure) for bank in banks], axis=0)

    def write(self, folder: Path) -> None:
        self._write_csv(folder)
        study = self.study
        summary = (
            f"Averages over {self.banks} banks of {BANK_SIZE} 3PL items (D = {SCALE}), each with "
            f"{study.examinees:,} examinees ({study.cohort}). Seed {study.seed}."
        )
        write_report(folder, "Selection rules of the operational test", summary, self._sections())

    def headline(self) -> Table:
        """Accuracy at the length that the paper reports, and cost."""
        at = min(PAPER_LENGTH, self.study.length) - 1
        rows = [
            [
                scoring.upper(),
                rule.upper(),
                number(self.mean.rmse[cell][at]),
                number(PAPER_RMSE.get(scoring, {}).get(rule) if at + 1 == PAPER_LENGTH else None),
                number(self.mean.overlap[cell][at]),
                number(self.mean.selection_seconds[cell] * 1e6, ".2f"),
                number(self.mean.step_seconds[cell] * 1e6, ".2f"),
            ]
            for cell, rule, scoring in self._cells()
        ]
        header = ["Estimator", "Rule", f"RMSE at {at + 1} items", "Paper", "Overlap"]
        return Table([*header, "µs to select", "µs to select and score"], rows, labels=2)

    def _cells(self) -> Iterator[tuple[tuple[int, int], str, str]]:
        scorings, rules = enumerate(self.study.scorings), enumerate(self.study.rules)
        return (((s, r), rule, scoring) for (s, scoring), (r, rule) in product(scorings, rules))

    def _write_csv(self, folder: Path) -> None:
        mean, overall, by_ability = self.mean, [], []
        for (cell, rule, scoring), at in product(self._cells(), range(self.study.length)):
            key = {"rule": rule, "estimator": scoring, "length": at + 1}
            overall.append(
                key
                | {name: getattr(mean, name)[cell][at] for name in _BY_LENGTH}
                | {
                    "mcse_rmse": None if self.rmse_se is None else self.rmse_se[cell][at],
                    "seconds_per_selection": mean.selection_seconds[cell],
                }
            )
            levels = zip(LEVELS, mean.level_bias[cell], mean.level_rmse[cell], strict=True)
            by_ability += [
                key | {"theta": theta, "bias": bias[at], "rmse": rmse[at]}
                for theta, bias, rmse in levels
            ]
        write_csv(folder / "results.csv", overall)
        write_csv(folder / "by_ability.csv", by_ability)
        correlations = [
            {"estimator": scoring, "rule": one, "other_rule": other, "length": length, "r": r}
            for scoring, by_pair in zip(self.study.scorings, self.correlations, strict=True)
            for (one, other), by_length in zip(self.pairs, by_pair, strict=True)
            for length, r in enumerate(by_length, 1)
        ]
        if correlations:
            write_csv(folder / "exposure_correlations.csv", correlations)

    def _sections(self) -> list[Section]:
        mean, at = self.mean, min(10, self.study.length)
        accuracy = self._figure(
            "accuracy",
            "RMSE of ability, and the share of items that two examinees have in common.",
            {"RMSE": mean.rmse, "Overlap": mean.overlap},
        )
        by_ability = self._figure(
            "by-ability",
            f"Bias and RMSE after {at} items, for examinees of fixed ability.",
            {"Bias": mean.level_bias[..., at - 1], "RMSE": mean.level_rmse[..., at - 1]},
            x=("True ability", LEVELS),
        )
        parameters = self._figure(
            "items-given",
            "The mean a and c of the item given at each position. The bank's are 1.2 and 0.25.",
            {"Mean a": mean.mean_a, "Mean c": mean.mean_c},
            x=("Position in the test", self.lengths),
        )
        sections = [
            Section("Beside the paper", "Times are per item.", tables=[self.headline()]),
            Section("Accuracy and overlap", figures=[accuracy]),
            Section("By ability", figures=[by_ability]),
            Section("The items given", figures=[parameters]),
        ]
        if self.pairs:
            exposure = self._figure(
                "exposure",
                "The correlation between two rules' item exposure rates.",
                {"Correlation": self.correlations},
                series=[f"{one.upper()} and {other.upper()}" for one, other in self.pairs],
            )
            sections.append(Section("Agreement between rules", figures=[exposure]))
        return sections

    def _figure(
        self,
        name: str,
        caption: str,
        measures: dict[str, Array],
        x: tuple[str, Array] | None = None,
        series: Sequence[str] = (),
    ) -> Figure:
        """A row of panels for each measure, a column for each estimator."""
        x_label, x_values = x or ("Test length", self.lengths)
        series = series or [rule.upper() for rule in self.study.rules]
        x_axis, rows = axes.linear(x_values, whole=True), []
        for down, (measure, values) in enumerate(measures.items()):
            y_axis = axes.linear(values.flat)
            rows.append(
                [
                    Panel(
                        [Line(series[at], x_values, line, at) for at, line in enumerate(lines)],
                        x_axis,
                        y_axis,
                        title=self.study.scorings[across].upper() if down == 0 else "",
                        x_label=x_label if down == len(measures) - 1 else "",
                        y_label=measure if across == 0 else "",
                    )
                    for across, lines in enumerate(values)
                ]
            )
        return Figure(name, caption, figure(rows, height=280))


def _correlations(exposure: Array) -> Array:
    """From (scoring, rule, item, length) to (scoring, pair of rules, length)."""
    centred = exposure - exposure.mean(axis=2, keepdims=True)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=2, keepdims=True), 1e-12)
    one, other = np.triu_indices(exposure.shape[1], 1)
    return np.asarray((unit[:, one] * unit[:, other]).sum(axis=2))
