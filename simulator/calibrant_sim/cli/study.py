"""`calibrant-sim study`."""

from itertools import product
from typing import Annotated, Any

import typer

from calibrant_sim.cli import _options as options
from calibrant_sim.cli._groups import CatOptions, CohortOptions, expanded

app = typer.Typer()


def _factor(help: str) -> Any:
    return typer.Option(help=help, rich_help_panel="Conditions: comma lists, fully crossed")


@app.command(
    epilog="The folder --out gets report.html, and results.csv with a row for each condition. Its "
    "columns are the condition; rmse_a, bias_a and the same for b and c; coverage_a, coverage_b "
    "and coverage_c, of 95% intervals; examinees, the mean needed to retire all items; mcse_…, "
    "their Monte Carlo errors; unevenness, the SD of the items' response counts at halfway, as a "
    "share of N; and unestimated_items, which the other columns leave out.\n\n"
    "Finished replications are kept in replications-*.jsonl. Delete that file after changing the "
    "engine's code. Results don't depend on --jobs, --url or which other conditions run.\n\n"
    "--url leaves a calibration named study-… for each replication of each condition. --scheduler "
    "needs Calibrant's extra dask, in the same release, here and on workers of one thread each."
)
@expanded
def study(
    out: options.Out,
    replications: Annotated[int, typer.Option(help="Of each condition.", min=1)] = 100,
    seed: options.Seed = 1,
    jobs: options.Jobs = None,
    url: Annotated[
        str | None, typer.Option(help="Run through this service, not in process.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(help="Run on the Dask scheduler at this address.")
    ] = None,
    model: Annotated[str, _factor("Also 3pl.")] = "1pl,2pl",
    selector: Annotated[
        str, _factor("Also min-variance and random.")
    ] = "mfi,d-optimal,bayesian-d-optimal",
    estimator: Annotated[str, _factor("Also mml and bayes.")] = "jml-itpar,oem",
    random_examinees: Annotated[str, _factor("Sizes of the random phase.")] = "250,500,1000",
    target_responses: Annotated[str, _factor("Responses per item, N.")] = "250,500,1000",
    *,
    test: CatOptions,
    cohort: CohortOptions,
) -> None:
    """Run the online-calibration study on the service's engine. Run it again to resume."""
    from calibrant_sim.reports.table import print_table
    from calibrant_sim.study.design import Condition, Design, runnable
    from calibrant_sim.study.report import beside_paper, write_study
    from calibrant_sim.study.results import summarise
    from calibrant_sim.study.run import run_study

    crossed = product(
        options.comma_list("--model", model, str),
        options.comma_list("--selector", selector, str),
        options.comma_list("--estimator", estimator, str),
        options.comma_list("--random-examinees", random_examinees, int),
        options.comma_list("--target-responses", target_responses, int),
    )
    conditions, refusals = runnable([Condition(*levels) for levels in crossed])
    for reason in refusals:
        typer.echo(f"Left out: {reason}.", err=True)
    design = Design(
        seed=seed,
        test=test.design(),
        cohort=cohort.distribution(),
        evidence=test.send,
    )
    out.mkdir(parents=True, exist_ok=True)
    results = summarise(
        run_study(design, conditions, replications, out, jobs=jobs, scheduler=scheduler, url=url)
    )
    write_study(out, design, results)
    if (table := beside_paper(design, results)).rows:
        print_table(table)
    print(f"Wrote {out / 'results.csv'} and {out / 'report.html'}")
