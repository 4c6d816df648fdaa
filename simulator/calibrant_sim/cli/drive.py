"""`calibrant-sim drive`."""

from dataclasses import replace
from typing import Annotated

import typer

from calibrant_sim.cli import _options as options
from calibrant_sim.cli._groups import CalibrationOptions, CatOptions, CohortOptions, expanded

app = typer.Typer()


@app.command(
    epilog="The bank has 250 items. Items scored 0 or 1 have log a ~ N(0, 0.25), b ~ N(0, 1), "
    "D = 1 and, under the 3PL, c ~ Beta(5, 17). Each examinee takes the adaptive test and then the "
    "pretest items, until every item has retired. A bank with polytomous items needs --rule pfi."
)
@expanded
def drive(
    url: options.Url = None,
    name: options.Name = None,
    items: Annotated[int, typer.Option(help="Pretest items.", min=1, max=50_000)] = 25,
    polytomous_share: Annotated[
        float | None,
        typer.Option(
            help="The share of the bank and of the pretest items that is scored 0 to 3.",
            min=0,
            max=1,
            show_default="0, or 1 with --polytomous-model",
        ),
    ] = None,
    set_size: options.SetSize = 1,
    testlet_variance: Annotated[
        float, typer.Option(help="Of an effect on ability, for each examinee and set.", min=0)
    ] = 0.0,
    groups: options.Groups = None,
    wrong_keys: Annotated[
        int | None,
        typer.Option(help="Answer with one of four options, and miskey this many items.", min=0),
    ] = None,
    seed: options.Seed = 1,
    *,
    calibration: CalibrationOptions,
    test: CatOptions,
    cohort: CohortOptions,
) -> None:
    """Take simulated examinees through a service, and print estimates beside true parameters."""
    import numpy as np

    from calibrant.engine.items.bank_models import BankModels
    from calibrant_sim.cli._live import calibrate_live
    from calibrant_sim.layout import Layout
    from calibrant_sim.multiple_choice import MultipleChoice
    from calibrant_sim.recovery import errors
    from calibrant_sim.reports.table import number
    from calibrant_sim.scenario import Scenario

    settings = calibration.settings(1.0, seed, largest_set=min(set_size, items))
    if polytomous_share is None:
        polytomous_share = 1.0 if calibration.polytomous_model else 0.0
    usual = BankModels()
    scenario = replace(
        Scenario.generated(
            settings.model or usual.model,
            seed,
            pretest_size=items,
            polytomous_model=settings.polytomous_model or usual.polytomous_model,
            polytomous_share=polytomous_share,
        ),
        design=test.design(),
        cohort=cohort.distribution(),
        evidence=test.send,
        layout=Layout.from_options(set_size, groups, testlet_variance),
    )
    if wrong_keys is not None:
        choice = MultipleChoice.drawn(np.random.default_rng([seed, items]), items)
        scenario = replace(scenario, multiple_choice=choice.with_wrong_keys(np.arange(wrong_keys)))
    truth = scenario.truth()
    bank, pretest = scenario.bank.as_operational(), scenario.pretest_items()
    states = calibrate_live(url, name, settings, bank, pretest, scenario.stream(), truth)
    found = errors(truth, {state.id: state for state in states})
    found.pop("b" if truth.polytomous else "thresholds", None)
    for parameter, error in found.items():
        print(
            f"{parameter}: RMSE {error.mse**0.5:.3f}, bias {number(error.bias)}, "
            f"{error.coverage:.0%} of true values within their 95% interval"
        )
