"""Creating and reading calibrations."""

from datetime import datetime
from typing import TYPE_CHECKING, Literal

from pydantic import ConfigDict, Field

from calibrant.engine.fixed_settings import FIXED
from calibrant.engine.inputs.fields import Id, Input
from calibrant.engine.inputs.items import MAX_ITEMS, OperationalItem, PretestItem
from calibrant.engine.settings import Settings
from calibrant.schemas.base import Reply
from calibrant.schemas.events import Noted
from calibrant.schemas.items import ItemStatus
from calibrant.schemas.partial import partial

if TYPE_CHECKING:  # a type checker can't follow `partial`
    _Settings = Input
else:
    _Settings = partial(Settings)


class CalibrationCreate(Settings):
    id: Id
    """Your name for the calibration, which its paths use."""
    operational_items: list[OperationalItem] = Field(
        default=[], max_length=MAX_ITEMS, fail_fast=True
    )
    """May be empty where the platform sends only ability estimates."""
    pretest_items: list[PretestItem] = Field(default=[], max_length=MAX_ITEMS, fail_fast=True)
    """The items to calibrate. More can be added later."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "id": "math-2027",
                    "scale": 1.0,
                    "target_responses": 500,
                    "operational_items": [{"id": "op1", "a": 1.1, "b": -0.4, "c": 0.0}],
                    "pretest_items": [{"id": "new1"}, {"id": "new2"}],
                }
            ]
        }
    )

    @property
    def settings(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in Settings.model_fields})


class SettingsChange(Noted, _Settings):
    """The settings to change. One that holds an object, such as `criteria`, is replaced whole.

    A change holds from the next assignment or refit. `target_responses` also holds for active and
    paused items, a shorter `assignment_seconds` for the assignments that are out, and a lower
    `max_items_in_field` sends the newest items back to the queue. New `criteria`, `dif_reference`
    or `quality_checks` have the items checked afresh. `random_examinees` can change only during
    the random phase.

    These are fixed: `scale`, `seed`, `model`, `polytomous_model`, `common_slope`, `fixed_c`,
    `estimator`, `flat_prior`, `population`, `ability_prior` and `ability_se`.
    `min_response_seconds` is changed by the rapid-guesses correction.
    """

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"target_responses": 800, "note": "A longer window"}],
            "x-fixed": dict(FIXED),
        }
    )


class LearnedPopulation(Reply):
    """Of true ability. After a change of cohort, `mean` and `sd` are the latest cohort's."""

    group: str | None
    """Null for all together."""
    examinees: int
    """How many have been learned from. Up to 250 more may be waiting for the next update."""
    mean: float
    sd: float


class CalibrationState(Settings):
    model_config = ConfigDict(extra="ignore")

    id: str
    created_at: datetime
    phase: Literal["random", "adaptive", "complete"]
    """It is `complete` once no item is active or paused."""
    examinees: int
    """How many were given a pretest item."""
    arrivals: int
    """How many arrived, with or without getting one."""
    answers: int
    """Pretest answers received, whether or not they count."""
    examinees_from_files: int = 0
    """Those who came in files of responses. They are in neither count above."""
    responses_from_files: int = 0
    """The pretest responses that came in files, whether or not they count."""
    items_by_status: dict[ItemStatus, int]
    """How many pretest items have each status."""
    populations: list[LearnedPopulation]
    """The examinees' ability as learned so far, in all and by group."""
    warnings: list[str] = Field(default_factory=list)
    """Doubts about the bank as a whole and, in the reply to a create, about the items sent."""


class CalibrationPage(Reply):
    calibrations: list[CalibrationState]
    next: str | None
    """Pass this back as `after` for the next page."""
