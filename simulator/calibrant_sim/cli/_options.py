"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from pydantic import TypeAdapter, ValidationError

from calibrant.errors import Invalid
from calibrant.validation import explain
from calibrant_sim.cat.design import RuleName, ScoringName

_CALIBRATION = "The calibration (left out: the service's default)"


def _in_test(help: str, **limits: Any) -> Any:
    return typer.Option(help=help, rich_help_panel="Operational test and cohort", **limits)


def _in_calibration(help: str) -> Any:
    return typer.Option(help=help, rich_help_panel=_CALIBRATION)


Out = Annotated[Path, typer.Option(help="The folder for the results.", file_okay=False)]
Seed = Annotated[int, typer.Option(help="The same seed gives the same results.", min=0)]
Jobs = Annotated[int | None, typer.Option(help="Processes.", min=1, show_default="all cores")]
Url = Annotated[
    str | None,
    typer.Option(
        help="A running service, whose key is in CALIBRANT_ADMIN_KEY.",
        show_default="a throwaway service",
    ),
]

Name = Annotated[
    str | None, typer.Option("--id", help="The new calibration's id.", show_default="random")
]
# Off unless asked for: a simulation has no admin to review a paused item.
PauseMiskeyed = Annotated[
    bool, typer.Option(help="Pause an item flagged miskeyed, instead of taking it to N.")
]
Model = Annotated[str | None, _in_calibration("1pl, 2pl or 3pl, for items scored 0 or 1.")]
PolytomousModel = Annotated[
    str | None, _in_calibration("gpcm, pcm or grm, for items with more scores.")
]
Selector = Annotated[
    str | None, _in_calibration("min-variance, random, mfi, d-optimal or bayesian-d-optimal.")
]
Estimator = Annotated[str | None, _in_calibration("bayes, mml, oem or jml-itpar.")]
TargetResponses = Annotated[int | None, _in_calibration("Responses per item, N.")]
RandomExaminees = Annotated[int | None, _in_calibration("The size of the random phase.")]
ItemsPerExaminee = Annotated[int | None, _in_calibration("Pretest items per examinee.")]
Criteria = Annotated[
    list[str] | None,
    typer.Option(
        "--criterion",
        metavar="NAME=VALUE",
        help="What items must meet, such as min_a=0.8. Hopeless ones stop early. Repeatable.",
        rich_help_panel=_CALIBRATION,
    ),
]

SetSize = Annotated[
    int, typer.Option(help="The pretest items come in sets of this many.", min=1, max=500)
]
Groups = Annotated[
    str | None,
    typer.Option(
        help="A comma list of NAME:WEIGHT:SHIFT, such as g3:1:-0.5,g4:2. Examinees come from the "
        "groups by weight, shifted in ability, and each set or lone item is kept to one group."
    ),
]

Length = Annotated[int, _in_test("Operational items per examinee.", min=1)]
Rule = Annotated[RuleName, _in_test("The rule that selects operational items.")]
Scoring = Annotated[ScoringName, _in_test("The ability estimator during the test.")]
CohortMean = Annotated[float, _in_test("The mean of true ability.", min=-10, max=10)]
CohortSd = Annotated[float, _in_test("The SD of true ability.", min=0.1, max=10)]
CohortSkew = Annotated[float, _in_test("The skewness of true ability.", min=-3, max=3)]
Send = Annotated[
    Literal["responses", "wle", "mle", "eap", "map"],
    _in_test("Send the operational responses, or only this estimate of ability and its SE."),
]


def criteria_from(pairs: list[str] | None) -> dict[str, Any] | None:
    criteria: dict[str, Any] = {}
    for pair in pairs or ():
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise Invalid("invalid_option", f"--criterion takes NAME=VALUE, not {pair!r}.")
        criteria[name.replace("-", "_")] = int(text) if text.isdecimal() else text
    return criteria or None


def comma_list(option: str, text: str, kind: Any) -> tuple[Any, ...]:
    """The distinct values of a comma list, each checked to be of this kind."""
    try:
        values = [TypeAdapter(kind).validate_python(x.strip().lower()) for x in text.split(",")]
    except ValidationError as error:
        raise Invalid("invalid_option", f"{option}: {explain(error.errors())}") from None
    return tuple(dict.fromkeys(values))
