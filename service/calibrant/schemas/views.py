"""Summaries made for looking at: progress, sorted tables and an item's curve."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from calibrant.engine.inputs import Input
from calibrant.schemas.base import Reply
from calibrant.schemas.items import Action, Finding, ItemStatus, Parameters


class Traffic(Reply):
    """Arrivals since the first, in equal steps of time. The last step is still running."""

    start: datetime
    step_seconds: int
    arrivals: list[float]
    """Exact up to 500 arrivals in all; past that, interpolated between 500 of them."""
    last_arrival: datetime
    per_hour: float
    """The average over the last 7 days, or since the first arrival if that is later."""


class Progress(Reply):
    responses: int
    """Those that count, on items that are not withdrawn."""
    responses_needed: int
    """What active and paused items still lack of their targets."""
    flagged: int
    """Flagged items that are neither approved nor withdrawn."""
    drifting: int
    """Operational items flagged for drift."""
    starved: list[str]
    """The active items that none of the last 200 arrivals could have been given."""
    examinees_needed: int
    """Arrivals, eligible or not, to fill the other active items. With `target_se`, fewer may do."""
    seconds_left: float | None
    """At the pace of `traffic.per_hour`. Null without traffic or work, or with a starved item."""
    traffic: Traffic | None


class TableQuery(Input):
    search: str = Field(default="", max_length=256)
    """Part of an id, label or content area, in any letter case."""
    status: ItemStatus | None = None
    flag: str | None = Field(default=None, max_length=64)
    """A flag's name, `any`, `none`, or `open` for any on an item neither approved nor withdrawn."""
    sort: Literal["flags", "id", "status", "responses", "a", "b", "c", "se_a", "se_b"] = "flags"
    """`flags` puts flagged items first, led by those that are neither approved nor withdrawn."""
    descending: bool = False
    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=50, ge=1, le=10_000)


class TableRow(Parameters):
    id: str
    label: str | None
    content: str | None
    model: str
    max_score: int
    actions: list[Action]
    needs_decision: bool
    status: ItemStatus | None
    """Null for an operational item."""
    queued: bool
    responses: int
    target_responses: int | None
    findings: list[Finding]


class Table(Reply):
    rows: list[TableRow]
    matching: int
    """How many items pass the filters."""
    total: int
    flags: dict[str, int]
    """How many of all the items carry each flag."""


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
    bins: list[AbilityBin]
    groups: list[Group]
    """The 20 largest."""
