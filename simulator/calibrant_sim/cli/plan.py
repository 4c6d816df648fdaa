"""`calibrant-sim plan`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from calibrant.console import progress, warn
from calibrant.errors import Invalid
from calibrant.file_options import BANK, Reading, reads
from calibrant_sim.cli import _options as options
from calibrant_sim.cli._groups import CatOptions, CohortOptions, expanded

app = typer.Typer()

_METHODS = "bayes/min-variance,bayes/random,mml/random,oem/bayesian-d-optimal,jml-itpar/d-optimal"
_SLOPE_SHARE = 0.15  # of the median slope: the RMSE of a that is wanted by default


@app.command(
    epilog="New items take the parameters of the bank's items, except those with D·a ≤ 0.3 or a "
    "threshold 4 or more from the median b. Each method runs at N doubling from about 60, until "
    "its RMSE is as wanted and at most 1% of items lack an estimate. The answer is interpolated "
    "on log scales. To save time, items are refitted about 16 times, and a large pool is scaled up "
    "from one of about 50 items.\n\n"
    "The folder --out gets results.csv, plan.svg and report.html."
)
@expanded
@reads(BANK)
def plan(
    reading: Reading,
    bank: Annotated[Path, typer.Option(help="Your operational items.", dir_okay=False)],
    scale: Annotated[float, typer.Option(help="The constant D of the bank.", min=0.1, max=10)],
    examinees_a_day: Annotated[float, typer.Option(help="Tests taken a day.", min=0.01, max=1e9)],
    out: options.Out = Path("plan"),
    new_items: Annotated[int, typer.Option(help="Items to calibrate.", min=1, max=50_000)] = 25,
    items_per_examinee: Annotated[int, typer.Option(help="New ones.", min=1, max=500)] = 5,
    set_size: options.SetSize = 1,
    groups: options.Groups = None,
    model: Annotated[
        Literal["1pl", "2pl", "3pl"] | None,
        typer.Option(help="Of the new 0/1 items.", show_default="the bank's", case_sensitive=False),
    ] = None,
    rmse_a: Annotated[
        float | None,
        typer.Option(help="Wanted for a.", min=0.001, show_default="15% of the median slope"),
    ] = None,
    rmse_b: Annotated[
        float, typer.Option(help="Wanted for b, and for thresholds.", min=0.001)
    ] = 0.2,
    methods: Annotated[
        str | None,
        typer.Option(
            help="A comma list of estimator/selector.",
            show_default=f"those of {_METHODS.replace(',', ', ')} that can fit the items",
        ),
    ] = None,
    max_responses: Annotated[
        int, typer.Option(help="The largest N to try.", min=30, max=20_000)
    ] = 2000,
    replications: Annotated[
        int | None, typer.Option(help="At each N.", min=2, max=10_000, show_default="600 items")
    ] = None,
    seed: options.Seed = 1,
    jobs: options.Jobs = None,
    *,
    test: CatOptions,
    cohort: CohortOptions,
) -> None:
    """Forecast the responses and days that each method needs, for new items like your bank's."""
    import numpy as np

    from calibrant.engine.items.bank_models import models_of, with_common_slope
    from calibrant.formats.items import read_files
    from calibrant_sim.items import Items
    from calibrant_sim.layout import Layout
    from calibrant_sim.plan.forecast import forecast, refusal
    from calibrant_sim.plan.programme import Method, Programme
    from calibrant_sim.plan.report import Plan
    from calibrant_sim.reports.table import print_table

    if np.isnan([scale, examinees_a_day, rmse_a or 0.0, rmse_b]).any():
        raise Invalid("invalid_option", "An option's value is not a number.")
    pairs = [
        name.split("/")
        for name in options.comma_list("--methods", _METHODS if methods is None else methods, str)
    ]
    if any(len(pair) != 2 for pair in pairs):
        raise Invalid("invalid_option", "--methods: write each as estimator/selector.")
    stated, _, notes = read_files(reading.upload(BANK, bank), None, scale)
    warn(notes)
    operational = with_common_slope(stated)
    items, models = Items.of(operational), models_of(operational)
    programme = Programme(
        items,
        scale,
        models._replace(model=model or models.model),
        new_items,
        items_per_examinee,
        cohort.distribution(),
        test.design(),
        test.send,
        Layout.from_options(set_size, groups),
    )
    compared = [Method(*pair) for pair in pairs]
    for method in compared if methods else ():
        if cause := refusal(programme, method):
            raise Invalid("unsupported_model", f"--methods {method}: {cause}")
    rounds = replications or programme.usual_rounds
    wanted = {"b": rmse_b}
    # A Rasch bank's few items with a slope of their own may never be dealt.
    if np.isin(programme.deal(rounds, seed), programme.with_free_slope).any():
        usual = _SLOPE_SHARE * np.median(items.a[programme.with_free_slope])
        wanted = {"a": rmse_a or float(f"{usual:.2g}"), **wanted}
    out.mkdir(parents=True, exist_ok=True)
    with progress() as bar:
        forecasts = forecast(
            programme,
            compared,
            wanted,
            max_responses,
            rounds=rounds,
            seed=seed,
            jobs=jobs,
            track=lambda results, n: bar.track(results, total=rounds, description=f"N = {n:,}"),
        )
    result = Plan(programme, forecasts, wanted, examinees_a_day)
    result.write(out)
    print(result.summary(), end="\n\n")
    print_table(result.table())
    print("", *result.advice(), *result.shortfalls(), sep="\n")
    print(f"Wrote {out / 'results.csv'} and {out / 'report.html'}")
