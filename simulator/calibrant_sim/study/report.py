"""A study's `results.csv` and `report.html`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from calibrant_sim.reports.page import Figure, Section, write_report
from calibrant_sim.reports.table import Table, number, write_csv
from calibrant_sim.study.design import Condition, Design
from calibrant_sim.study.figures import examinees_needed, rmse_by_examinees, rmse_by_sample_size
from calibrant_sim.study.findings import findings
from calibrant_sim.study.results import Results, Row, published

_PAPER_EXAMINEES = {"d-optimal": 5026, "bayesian-d-optimal": 5114, "mfi": 5367}
_PAPER_BIAS = {"jml-itpar": (-0.0852, -0.0553), "oem": (-0.1366, -0.0859)}
_VERDICTS = {True: "✓ Holds", False: "✗ Fails", None: "Not run"}
_FACTORS = ["Selector", "Estimator", "Random phase", "N"]


def write_study(folder: Path, design: Design, results: Results) -> None:
    rows, test = list(results.rows.values()), design.test
    write_csv(folder / "results.csv", rows)
    sent = "response vectors" if design.evidence == "responses" else design.evidence.upper()
    summary = (
        f"{len(rows)} conditions, {rows[0]['replications']} replications, seed {design.seed}. "
        f"Each replication draws 250 operational and 25 pretest items. Examinees ({design.cohort}) "
        f"take {test.length} operational items, chosen by {test.rule.upper()} and scored by "
        f"{test.scoring.upper()}, and then 5 pretest items. The engine is sent their {sent}."
    )
    if not design.follows_paper:
        summary += " This is not the paper's design, so the paper's figures are left out."
    write_report(folder, "Online calibration study", summary, list(_sections(design, results)))


def beside_paper(design: Design, results: Results) -> Table:
    """The figures by which to judge the reproduction, as far as the study covers them."""
    paper, rows = _paper(design, results), []
    ours = Results({condition: results.rows[condition] for condition in paper.rows})
    for selector, theirs in _PAPER_EXAMINEES.items():
        if cells := ours.where(selector=selector, random_examinees=250, target_responses=1000):
            name = f"Examinees, {selector}, N = 1,000, random phase of 250"
            rows.append([name, f"{fmean(cells.values('examinees')):,.0f}", f"{theirs:,}"])
    for estimator, limits in _PAPER_BIAS.items():
        if biases := ours.where(estimator=estimator).values("bias_a"):
            rows.append([f"Bias of a, {estimator}", _span(biases), _span(list(limits))])
    for name in "ab" if paper else ():
        column = f"rmse_{name}"
        ratios = [ours.rows[each][column] / row[column] for each, row in paper.rows.items()]
        spread = f"{_span(ratios, '.2f')}, mean {fmean(ratios):.2f}"
        rows.append([f"RMSE of {name} over the paper's, {len(ratios)} cells", spread, "1"])
    return Table(["2PL", "Calibrant", "Paper"], rows)


def _paper(design: Design, results: Results) -> Results:
    """The paper's cells that this study repeats."""
    cells = published().rows if design.follows_paper else {}
    return Results({each: cells[each] for each in results.rows if each in cells})


def _sections(design: Design, results: Results) -> Iterator[Section]:
    paper = _paper(design, results)
    if paper:
        yield Section("Beside the paper", tables=[beside_paper(design, results)])
    tested = findings(results)
    if any(finding.holds is not None for finding in tested):
        yield Section(
            "The paper's findings",
            "Each is checked on every comparison that it covers. “Nearly all” asks for 80% of "
            "them, and “most” or “typically” for over half. A close comparison can turn on "
            "Monte Carlo error, above all with few replications.",
            tables=[
                Table(
                    ["Finding", "Here", "Comparisons"],
                    [[each.claim, _VERDICTS[each.holds], each.evidence] for each in tested],
                    labels=2,
                )
            ],
        )
    if paper:
        yield Section("Table 2", "RMSE under the 2PL.", tables=[_table_two(results, paper)])
    for model in sorted(results.levels("model"), key=lambda model: model != "2pl"):
        yield _model_section(model, results.where(model=model), paper.where(model=model))
    caption = "Figure 3. Examinees needed to retire all 25 items, averaged over random phases."
    figure = Figure("examinees", caption, examinees_needed(results))
    yield Section("Examinees needed", figures=[figure])


def _table_two(results: Results, paper: Results) -> Table:
    rows = []
    for condition in sorted(paper.rows, key=lambda each: each[3:]):
        row = _factors(condition)
        for column in ("rmse_a", "rmse_b"):
            ours, theirs = results.rows[condition][column], paper.rows[condition][column]
            row += [number(ours, ".4f"), number(theirs, ".4f"), number(ours / theirs, ".2f")]
        rows.append(row)
    header = ["RMSE of a", "Paper", "Ratio", "RMSE of b", "Paper", "Ratio"]
    return Table(_FACTORS + header, rows, labels=2)


def _model_section(model: str, results: Results, paper: Results) -> Section:
    names = [name for name in "abc" if results.values(f"rmse_{name}")]
    figures = [
        Figure(
            f"{model}-rmse-{name}",
            (f"Figure {place}. " if model == "2pl" else "") + f"RMSE of {name}, {model.upper()}.",
            rmse_by_sample_size(results, f"rmse_{name}", paper),
        )
        for place, name in enumerate(names, 1)
    ]
    if names:
        caption = "RMSE against examinees, with a point for each N, averaged over random phases."
        figures.append(Figure(f"{model}-by-examinees", caption, rmse_by_examinees(results)))
    header = [f"{what} of {name}" for name in names for what in ("RMSE", "Bias", "Coverage")]
    rows = [
        [
            *_factors(condition),
            *(cell for name in names for cell in _accuracy_cells(row, name)),
            f"{row['examinees']:,.0f}",
        ]
        for condition, row in results.rows.items()
    ]
    text = "Coverage is that of 95% intervals, and ± gives the Monte Carlo standard error."
    if missing := sum(results.values("unestimated_items")):
        text += f" {missing:,} items ended without an estimate, and are left out."
    table = Table([*_FACTORS, *header, "Examinees"], rows, labels=2)
    return Section(f"{model.upper()} results", text, figures, [table])


def _accuracy_cells(row: Row, name: str) -> list[str]:
    se = row[f"mcse_rmse_{name}"]
    return [
        number(row[f"rmse_{name}"]) + ("" if se is None else f" ± {se:.3f}"),
        number(row[f"bias_{name}"]),
        number(row[f"coverage_{name}"], ".0%"),
    ]


def _factors(condition: Condition) -> list[str]:
    _, selector, estimator, random_examinees, target = condition
    return [selector, estimator, f"{random_examinees:,}", f"{target:,}"]


def _span(values: list[float], form: str = ".3f") -> str:
    return f"{number(min(values), form)} to {number(max(values), form)}"
