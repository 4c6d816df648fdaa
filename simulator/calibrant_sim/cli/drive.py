"""`calibrant-sim drive`."""

from dataclasses import replace
from typing import Annotated

import typer

from calibrant_sim.cli import _options as options

app = typer.Typer()


@app.command()
def drive(
    url: options.Url = None,
    name: options.Name = None,
    items: Annotated[int, typer.Option(help="Pretest items.", min=1, max=50_000)] = 25,
    seed: options.Seed = 1,
    model: options.Model = None,
    selector: options.Selector = None,
    estimator: options.Estimator = None,
    target_responses: options.TargetResponses = None,
    random_examinees: options.RandomExaminees = None,
    items_per_examinee: options.ItemsPerExaminee = None,
    pause_miskeyed: options.PauseMiskeyed = False,
    length: options.Length = 35,
    rule: options.Rule = "pfi",
    scoring: options.Scoring = "wle",
    cohort_mean: options.CohortMean = 0.0,
    cohort_sd: options.CohortSd = 1.0,
    cohort_skew: options.CohortSkew = 0.0,
    send: options.Send = "responses",
) -> None:
    """Take simulated examinees through a service, and print estimates beside true parameters."""
    from calibrant_sim.cat.design import CatDesign
    from calibrant_sim.cli._live import calibrate_live, settings_from
    from calibrant_sim.cohort import Cohort
    from calibrant_sim.recovery import errors
    from calibrant_sim.reports.table import number
    from calibrant_sim.scenario import Scenario

    settings = settings_from(
        scale=1.0,
        seed=seed,
        model=model,
        selector=selector,
        estimator=estimator,
        target_responses=target_responses,
        random_examinees=random_examinees,
        items_per_examinee=items_per_examinee,
        pause_miskeyed=pause_miskeyed,
    )
    scenario = replace(
        Scenario.generated(settings.model or "2pl", seed, pretest_size=items),
        design=CatDesign(length=length, rule=rule, scoring=scoring),
        cohort=Cohort(mean=cohort_mean, sd=cohort_sd, skew=cohort_skew),
        evidence=send,
    )
    truth = scenario.pretest
    bank, pretest = scenario.bank.as_operational(), truth.as_pretest()
    states = calibrate_live(url, name, settings, bank, pretest, scenario.stream(), truth)
    for parameter, error in errors(truth, {state.id: state for state in states}).items():
        print(
            f"{parameter}: RMSE {error.mse**0.5:.3f}, bias {number(error.bias)}, "
            f"{error.coverage:.0%} of true values within their 95% interval"
        )
