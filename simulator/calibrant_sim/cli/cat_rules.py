"""`calibrant-sim cat-rules`."""

from functools import partial
from typing import Annotated

import typer

from calibrant.console import progress
from calibrant_sim.cat.design import RuleName, ScoringName
from calibrant_sim.cli import _options as options
from calibrant_sim.cli._groups import CohortOptions, expanded

app = typer.Typer()


@app.command(
    "cat-rules",
    epilog="The next item has the most Fisher information at the estimate (pfi), the largest "
    "Kullback–Leibler divergence from the estimate (kl) or between any two abilities (dkl), or "
    "the largest variance of its curve (gdi). The last three are weighted by the likelihood.\n\n"
    "The folder --out gets report.html and three tables. results.csv has rmse, mcse_rmse, bias, "
    "overlap, seconds_per_selection, mean_a and mean_c for each rule, estimator and length. "
    "by_ability.csv has bias and rmse at each true ability. exposure_correlations.csv has r for "
    "each pair of rules.",
)
@expanded
def cat_rules(
    out: options.Out,
    banks: Annotated[int, typer.Option(help="Banks of 500 3PL items.", min=1)] = 10,
    examinees: Annotated[
        int,
        typer.Option(help="Per bank; a fifth as many again sit at each of 9 abilities.", min=1),
    ] = 5000,
    rule: Annotated[str, typer.Option(help="A comma list.")] = "pfi,kl,dkl,gdi",
    estimator: Annotated[str, typer.Option(help="A comma list of ml, eap, wle.")] = "ml,eap",
    seed: options.Seed = 1,
    jobs: options.Jobs = None,
    length: options.Length = 20,
    *,
    cohort: CohortOptions,
) -> None:
    """Compare the rules that select operational items, by accuracy, overlap and cost."""
    from calibrant_sim.cat_rules.report import RulesReport
    from calibrant_sim.cat_rules.simulate import RulesStudy, simulate_bank
    from calibrant_sim.parallel import run_tasks
    from calibrant_sim.reports.table import print_table

    study = RulesStudy(
        options.comma_list("--rule", rule, RuleName),
        options.comma_list("--estimator", estimator, ScoringName),
        length,
        cohort.distribution(),
        banks,
        examinees,
        seed,
    )
    out.mkdir(parents=True, exist_ok=True)
    with progress() as bar:
        results = run_tasks(partial(simulate_bank, study), range(banks), jobs)
        measures = dict(bar.track(results, total=banks, description="Banks"))
    report = RulesReport(study, [measures[bank] for bank in range(banks)])
    report.write(out)
    print_table(report.headline())
    print(f"Wrote {out / 'results.csv'} and {out / 'report.html'}")
