"""Summaries made for looking at: progress, sorted tables and an item's curve."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from calibrant.engine.inputs.fields import Input
from calibrant.engine.review.summary import DriftStatistics
from calibrant.schemas.base import Reply
from calibrant.schemas.items import Action, Finding, ItemStatus, Parameters
from calibrant.schemas.review import Reviewed, Verdict


class Traffic(Reply):
    """Arrivals since the first, in equal steps of time. The last step is still running."""

    start: datetime
    step_seconds: int
    arrivals: list[float]
    """Exact up to 500 arrivals in all; past that, interpolated between 500 of them."""
    last_arrival: datetime
    per_hour: float
    """The average over the last 7 days, or since the launch. A few trial arrivals don't count."""


class Waiting(Reply):
    """The work that waits for a reviewer."""

    flagged: int
    """Flagged items that are neither approved nor withdrawn, or have moved since approval."""
    to_review: int
    """Retired items, which are yet to be approved or withdrawn."""
    drifting: int
    """Operational items flagged for drift."""


class Progress(Waiting):
    responses: int
    """Those that count, on items that are not withdrawn."""
    responses_needed: int
    """What active and paused items still lack of their targets."""
    starved: list[str]
    """The active items that none of the last 200 arrivals could have been given."""
    examinees_needed: int
    """Arrivals, eligible or not, to fill the other active items. With `target_se`, fewer may do."""
    seconds_left: float | None
    """At the pace of `traffic.per_hour`. Null without traffic or work, or with a starved item."""
    traffic: Traffic | None
    """Null before the first arrival."""


SortKey = Literal[
    "added",
    "flags",
    "id",
    "set",
    "status",
    "responses",
    "a",
    "b",
    "c",
    "se_a",
    "se_b",
    "verdict",
    "dif_class",
    "p_value",
    "point_biserial",
    "adjusted_p_value",
    "adjusted_point_biserial",
    "infit",
    "outfit",
    "shift",
]


class ItemView(Input):
    """Which items to show, and in what order. An item must pass every filter."""

    search: str = Field(default="", max_length=256)
    """Part of an id, label, content area or set, in any letter case."""
    status: list[ItemStatus] = Field(default=[])
    """Any of these."""
    flag: str | None = Field(default=None, max_length=64)
    """A flag's name, `any`, `none`, or `open` for any that waits for a reviewer."""
    verdict: list[Verdict] = Field(default=[])
    """Any of these."""
    set: str | None = Field(default=None, max_length=256)
    """Only the items of this set."""
    group: str | None = Field(default=None, max_length=256)
    """One of the item's `groups`."""
    starved: bool = False
    """Only the active items that none of the last 200 arrivals could have been given."""
    sort: SortKey = "added"
    """`flags` puts flagged items first, led by the `open` ones. `shift` is a bank item's drift."""
    descending: bool = False


class TableView(ItemView):
    sort: SortKey = "flags"


class TableQuery(TableView):
    offset: int = Field(default=0, ge=0, le=10**9)
    """How many rows to pass over."""
    limit: int = Field(default=50, ge=1, le=10_000)
    """The most rows to send."""
    statistics: bool = False
    """Fill in the rows' `statistics`, for which their responses have to be read."""


class Figures(Reply):
    """The main `statistics` of an item. An open item's may lack its latest responses."""

    p_value: float | None
    point_biserial: float | None
    adjusted_p_value: float | None
    adjusted_point_biserial: float | None
    infit: float | None
    outfit: float | None


class TableRow(Reviewed, Parameters):
    """A pretest item's fields are those of `GET …/items/{item}`, and a bank item's the bank's."""

    id: str
    label: str | None
    content: str | None
    model: str
    max_score: int
    key: str | list[str] | None
    responses: int
    flags: list[str]
    findings: list[Finding]
    status: ItemStatus | None = None
    """Null for an operational item."""
    actions: list[Action] = Field(default=[])
    needs_decision: bool = False
    queued: bool = False
    starved: bool = False
    target_responses: int | None = None
    set: str | None = None
    groups: list[str] = Field(default=[])
    requires: list[str] = Field(default=[])
    suggested_key: str | list[str] | None = None
    statistics: Figures | None = None
    drift: DriftStatistics | None = None


class Table(Reply):
    rows: list[TableRow]
    matching: int
    """How many items pass the filters."""
    total: int
    """How many items there are, whatever the filters."""
    flags: dict[str, int]
    """How many of all the items carry each flag."""
    sets: list[str]
    """The names that the items use, up to 1,000."""
    groups: list[str]
    """Like `sets`."""
    has_criteria: bool
    """Without criteria, every verdict is `undecided`."""


class Neighbours(Reply):
    """An item's place in a table. It has one even where it no longer passes the filters."""

    previous: str | None
    next: str | None
    position: int
    """From 1."""
    matching: int


class Band(Reply):
    """The expected share of the highest score at each `theta`, with pointwise 95% limits."""

    fitted: list[float]
    lower: list[float]
    upper: list[float]


class AbilityBin(Reply):
    """The respondents whose expected ability, from the operational test alone, is in one range."""

    start: float
    end: float
    theta: float
    """Their mean."""
    responses: int
    observed: float
    """The share of the points that they earned, with its 95% Wilson limits."""
    lower: float
    upper: float
    expected: float | None
    """The share that the estimate predicts, allowing for the error in their abilities."""
    scores: list[int]
    """How many earned each score, from 0 up."""


class Group(Reply):
    name: str
    responses: int
    theta: float
    observed: float
    expected: float | None


class ItemCurve(Reply):
    responses: int
    """How many `bins` and `groups` rest on: the item's latest, up to 10,000."""
    partial: bool
    """Whether the item has more than those."""
    theta: list[float]
    population: list[float]
    """The density of all examinees' ability at each `theta`."""
    band: Band | None
    """Null before a first estimate."""
    scores: list[list[float]]
    """For each score from 0 up, its chance at each `theta`. Empty before a first estimate."""
    bins: list[AbilityBin]
    groups: list[Group]
    """The 20 largest."""
