"""Groups of options that several commands take whole."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from calibrant.console import with_parameters
from calibrant.errors import Invalid
from calibrant_sim.cat.design import CatDesign, RuleName, ScoringName
from calibrant_sim.cli._options import Length, in_test

if TYPE_CHECKING:
    from calibrant.engine.settings import Settings
    from calibrant_sim.cohort import Cohort


def expanded(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command an option for each field of every parameter that is a dataclass."""
    groups: dict[str, type] = {}
    parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if isinstance(kind := parameter.annotation, type) and is_dataclass(kind):
            groups[name] = kind
            parameters += inspect.signature(kind).parameters.values()
        else:
            parameters.append(parameter)

    @wraps(command)
    def run(**given: Any) -> None:
        for name, kind in groups.items():
            fields = inspect.signature(kind).parameters
            given[name] = kind(**{field: given.pop(field) for field in fields})
        command(**given)

    return with_parameters(run, parameters)


def _in_calibration(help: str, *names: str, **more: Any) -> Any:
    panel = "The calibration (left out: the service's default)"
    return typer.Option(*names, help=help, rich_help_panel=panel, **more)


@dataclass
class CalibrationOptions:
    model: Annotated[str | None, _in_calibration("1pl, 2pl or 3pl, for items scored 0 or 1.")] = (
        None
    )
    polytomous_model: Annotated[
        str | None, _in_calibration("gpcm, pcm or grm, for items with more scores.")
    ] = None
    selector: Annotated[
        str | None, _in_calibration("min-variance, random, mfi, d-optimal or bayesian-d-optimal.")
    ] = None
    estimator: Annotated[str | None, _in_calibration("bayes, mml, oem or jml-itpar.")] = None
    target_responses: Annotated[int | None, _in_calibration("Responses per item, N.")] = None
    random_examinees: Annotated[int | None, _in_calibration("The size of the random phase.")] = None
    items_per_examinee: Annotated[int | None, _in_calibration("Pretest items per examinee.")] = None
    criteria: Annotated[
        list[str] | None,
        _in_calibration(
            "What items must meet, such as min_a=0.8. Hopeless ones stop early. Repeatable.",
            "--criterion",
            metavar="NAME=VALUE",
        ),
    ] = None
    # Off unless asked for: a simulation has no admin to review a paused item.
    pause_miskeyed: Annotated[
        bool, typer.Option(help="Pause an item flagged miskeyed, instead of taking it to N.")
    ] = False

    def settings(self, scale: float, seed: int, largest_set: int) -> "Settings":
        """Left out, `items_per_examinee` is raised if need be to hold the largest set."""
        from calibrant.engine.settings import Settings

        turns = max(Settings.model_fields["items_per_examinee"].default, largest_set)
        given = vars(self) | {"criteria": _criteria(self.criteria)}
        return Settings.model_validate(
            {"scale": scale, "seed": seed, "items_per_examinee": turns}
            | {name: value for name, value in given.items() if value is not None}
        )


def _criteria(pairs: list[str] | None) -> dict[str, Any] | None:
    criteria: dict[str, Any] = {}
    for pair in pairs or ():
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise Invalid("invalid_option", f"--criterion takes NAME=VALUE, not {pair!r}.")
        criteria[name.replace("-", "_")] = int(text) if text.isdecimal() else text
    return criteria or None


@dataclass
class CatOptions:
    length: Length = 35
    rule: Annotated[RuleName, in_test("The rule that selects operational items.")] = "pfi"
    scoring: Annotated[ScoringName, in_test("The ability estimator during the test.")] = "wle"
    send: Annotated[
        Literal["responses", "wle", "mle", "eap", "map"],
        in_test("Send the operational responses, or only this estimate of ability and its SE."),
    ] = "responses"

    def design(self) -> CatDesign:
        return CatDesign(length=self.length, rule=self.rule, scoring=self.scoring)


@dataclass
class CohortOptions:
    cohort_mean: Annotated[float, in_test("The mean of true ability.", min=-10, max=10)] = 0.0
    cohort_sd: Annotated[float, in_test("The SD of true ability.", min=0.1, max=10)] = 1.0
    cohort_skew: Annotated[float, in_test("The skewness of true ability.", min=-3, max=3)] = 0.0

    def distribution(self) -> "Cohort":
        from calibrant_sim.cohort import Cohort

        return Cohort(mean=self.cohort_mean, sd=self.cohort_sd, skew=self.cohort_skew)
