"""Pretest items: their state, their history and what an admin does to them."""

from datetime import datetime
from typing import TYPE_CHECKING, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from calibrant.engine.inputs.fields import Id, Input, Text
from calibrant.engine.inputs.items import MAX_ITEMS, PretestItem
from calibrant.engine.items.key_decision import Decision as Decision
from calibrant.engine.items.status import Action as Action
from calibrant.engine.review.summary import Statistics as Statistics
from calibrant.engine.settings import Responses
from calibrant.schemas.base import Reply
from calibrant.schemas.events import Noted
from calibrant.schemas.partial import partial
from calibrant.schemas.review import Reviewed, Verdict

ItemStatus = Literal["active", "paused", "retired", "withdrawn", "approved"]

if TYPE_CHECKING:  # a type checker can't follow `partial`
    _PretestItem = Input
else:
    _PretestItem = partial(PretestItem)


class Finding(Reply):
    flag: str
    evidence: str
    """In plain words."""


class Parameters(Reply):
    """Null before a first estimate. A parameter that the model fixes has no standard error."""

    a: float | None = None
    b: float | None = None
    """The mean of the thresholds."""
    c: float | None = None
    se_a: float | None = None
    se_b: float | None = None
    se_c: float | None = None
    thresholds: list[float] | None = None
    """One for each step up in score. A 0/1 item's only one is b."""
    se_thresholds: list[float] | None = None


class ItemState(Reviewed, Parameters):
    id: str
    model: str
    max_score: int
    status: ItemStatus
    actions: list[Action]
    """Those that it can take now."""
    needs_decision: bool = False
    """Flagged `miskeyed`, so that `resume` and `reopen` need a `decision`."""
    refitting: bool = False
    """Its responses have changed, and its estimate and flags are not yet those that follow."""
    queued: bool
    """Active, but waiting for room under `max_items_in_field`."""
    starved: bool = False
    """Active, but none of the last 200 arrivals could have been given it."""
    responses: int
    """The number that count."""
    target_responses: int
    """The item's N."""
    omitted: int
    """Answers with a null score."""
    pending: int = 0
    """Answers that hold a place until their score comes."""
    reserved: int
    """Places held by unanswered assignments."""
    flags: list[str]
    findings: list[Finding]
    """Each flag with its evidence."""
    label: str | None
    content: str | None
    enemies: list[str]
    b_guess: float | None
    set: str | None = None
    groups: list[str] = Field(default_factory=list)
    requires: list[str] = Field(default_factory=list)
    key: str | list[str] | None = None
    suggested_key: str | list[str] | None = None
    """Null unless the responses clearly point to another option. A list: these all look right."""
    statistics: Statistics | None = None
    """Always there for one item. A list has them with `?statistics=true`."""


class ItemPage(Reply):
    items: list[ItemState]
    next: str | None = None
    """Pass this back as `after` for the next page."""


class PastEstimate(Parameters):
    at: datetime
    responses: int
    """How many it rests on."""
    at_bound: bool
    """Whether a parameter ended at a limit of its range."""


class EstimatePage(Reply):
    estimates: list[PastEstimate]
    next: int | None
    """Pass this back as `after` for the next page."""


class NewItems(Noted):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"items": [{"id": "new3", "content": "algebra"}]}]}
    )

    items: list[PretestItem] = Field(min_length=1, max_length=MAX_ITEMS, fail_fast=True)


class ItemChange(Noted, _PretestItem):
    """The fields to change. `id`, `max_score` and `model` are fixed."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"content": "geometry"}]})


class ItemsAccepted(Reply):
    changed: int
    """How many were new or different: `added` plus `revised`."""
    added: int
    """How many were new."""
    revised: int
    """How many were known, and now differ."""
    warnings: list[str]
    """Doubts about the items, and what was left out of a file."""


class KeyConfirmation(Noted):
    model_config = ConfigDict(json_schema_extra={"examples": [{"key_is_right": True}]})

    key_is_right: bool
    """False takes an earlier confirmation back."""


class SeenItem(Input):
    """An item as it stood when a user chose it. What is left out isn't compared."""

    id: Id
    status: ItemStatus
    flags: list[Text] | None = Field(default=None, max_length=50)
    verdict: Verdict | None = None


class Skipped(Reply):
    id: str
    code: str
    """`status_changed`, `flags_changed`, `verdict_changed`, or the code of the item's refusal."""
    detail: str


class ActedOn(ItemPage):
    skipped: list[Skipped] = Field(default_factory=list)
    """Those among `seen` that were left as they are."""


class ItemAction(Noted):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"action": "pause", "items": ["new1"]}]}
    )

    action: Action
    items: list[Id] | None = Field(default=None, min_length=1, max_length=10_000, fail_fast=True)
    """If one of them can't take the action, none does."""
    seen: list[SeenItem] | None = Field(
        default=None, min_length=1, max_length=10_000, fail_fast=True
    )
    """In place of `items`: those that have changed since, or can't take the action, are skipped."""
    verdict: Verdict | None = None
    """In place of `items`: all that have this verdict, and whose status allows the action."""
    target_responses: Responses | None = None
    """For `reopen`, which needs it: the items' new N."""
    force: bool = False
    """For `approve`: accept an item flagged `miskeyed`, `at_bound` or `fit_failed`."""
    decision: Decision | None = None
    """For `resume` and `reopen`, what becomes of a `miskeyed` item's responses so far: `rescore`
    reverses their scores, `drop` stops counting them, and `key_is_right` keeps them."""

    @model_validator(mode="after")
    def _options_match_the_action(self) -> Self:
        if sum(each is not None for each in (self.items, self.seen, self.verdict)) != 1:
            raise ValueError("send exactly one of `items`, `seen` and `verdict`")
        if self.action == "approve" and self.verdict not in (None, "pass"):
            raise ValueError("to approve items that have not passed, name them in `items`")
        if (self.action == "reopen") != (self.target_responses is not None):
            raise ValueError("`reopen` needs `target_responses`, and no other action takes it")
        if self.force and self.action != "approve":
            raise ValueError("only `approve` takes `force`")
        if self.decision and self.action not in ("resume", "reopen"):
            raise ValueError("only `resume` and `reopen` take a `decision`")
        return self
