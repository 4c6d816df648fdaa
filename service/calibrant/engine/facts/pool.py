"""Facts about the items, the bank and the calibration as a whole."""

from dataclasses import dataclass
from typing import Any

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior
from calibrant.engine.quality.drift import Drift
from calibrant.engine.settings import Settings
from calibrant.engine.state import State
from calibrant.irt.models import model_for


@dataclass(slots=True)
class Created:
    """The first settings, under which a restart applies the facts that follow."""

    settings: dict[str, Any]

    def apply(self, state: State) -> None:
        state.configure(Settings.model_validate(self.settings))
        state.random_phase = state.settings.random_examinees > 0


@dataclass(slots=True)
class ItemAdded:
    """Carries the model and N that the settings gave the item, since those may change later."""

    definition: PretestItem
    model: str
    fixed_a: float | None
    fixed_c: float | None
    status: Status
    target: int
    min_responses: int
    arrivals: int
    even_share: float

    def apply(self, state: State) -> None:
        audience = state.audience_of(self.definition, self.arrivals, self.even_share)
        item = state.items[self.definition.id] = PoolItem(
            id=self.definition.id,
            number=len(state.items),
            definition=self.definition,
            model=model_for(
                self.model,
                self.definition.max_score,
                state.bank.scale,
                self.fixed_a or 1.0,
                self.fixed_c,
            ),
            status=self.status,
            target=self.target,
            min_responses=self.min_responses,
            audience=audience,
            arrivals_before=self.arrivals,
            share_at_entry=self.even_share,
        )
        if self.definition.set is not None:
            state.sets.setdefault(self.definition.set, []).append(item)
        state.statuses[item.status] += 1
        if self.definition.enemies:
            state.enemies = None
        if item.status is Status.ACTIVE:
            state.active.admit(item)


@dataclass(slots=True)
class StatusChanged:
    """Carries the item's counts, so that a restart need not read a closed item's responses."""

    item: str
    status: Status
    target: int
    min_responses: int
    responses: int
    omitted: int
    given: int
    even_share: float
    unscored: int = 0
    previous: Status | None = None
    previous_target: int | None = None
    approved_values: tuple[float, ...] | None = None

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        if item.status is Status.ACTIVE:
            state.active.dismiss(item)
        state.statuses[item.status] -= 1
        state.statuses[self.status] += 1
        item.status, item.target, item.min_responses = self.status, self.target, self.min_responses
        item.responses, item.omitted, item.unscored = self.responses, self.omitted, self.unscored
        item.given = item.given_at_entry = self.given
        item.approved_values = self.approved_values
        item.share_at_entry = self.even_share
        if item.status is Status.ACTIVE:
            state.active.admit(item)


@dataclass(slots=True)
class SharesRestarted:
    even_share: float
    given: dict[str, int]

    def apply(self, state: State) -> None:
        for item_id, given in self.given.items():
            item = state.items[item_id]
            item.share_at_entry, item.given_at_entry = self.even_share, given
        state.active.invalidate()


@dataclass(slots=True)
class Estimated:
    item: str
    estimate: Estimate
    probe_from: float | None = None

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        item.estimate, item.fitted_at, item.failure = self.estimate, self.estimate.responses, None
        item.probe_from = self.probe_from
        state.active.redescribe(item)


@dataclass(slots=True)
class FitFailed:
    item: str
    responses: int
    reason: str

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        item.fitted_at, item.failure = self.responses, self.reason


@dataclass(slots=True)
class EstimateDropped:
    """The responses behind the estimate were corrected."""

    item: str

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        item.estimate, item.fitted_at, item.failure = None, 0, None
        item.probe_from = None
        state.active.redescribe(item)


@dataclass(slots=True)
class Flagged:
    item: str
    findings: tuple[Finding, ...]
    previous: tuple[str, ...] = ()  # the flags until now

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        item.findings = self.findings
        item.key_is_right &= item.is_miskeyed


@dataclass(slots=True)
class KeyConfirmed:
    """An admin says that a miskeyed item's key was right all along."""

    item: str

    def apply(self, state: State) -> None:
        state.items[self.item].key_is_right = True


@dataclass(slots=True)
class KeyDoubted:
    """An admin takes a `KeyConfirmed` back."""

    item: str

    def apply(self, state: State) -> None:
        state.items[self.item].key_is_right = False


@dataclass(slots=True)
class KeyMended:
    """The responses that looked miskeyed were rescored or left out."""

    item: str

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        item.findings = tuple(each for each in item.findings if each.flag != "miskeyed")
        item.key_is_right = False


@dataclass(slots=True)
class RandomPhaseEnded:
    def apply(self, state: State) -> None:
        state.random_phase = False


@dataclass(slots=True)
class RapidGuessesDefined:
    """Release 0.1 recorded this, and rewrote the quicker responses' rows."""

    seconds: float
    previous: float | None = None

    def apply(self, state: State) -> None:
        state.settings = state.settings.model_copy(update={"min_response_seconds": self.seconds})


@dataclass(slots=True)
class Checkpoint:
    """What has been learned across items. Each checkpoint replaces the one before."""

    population: Population
    priors: dict[str, Prior]
    drift: Drift

    def apply(self, state: State) -> None:
        state.population, state.priors, state.drift = self.population, self.priors, self.drift
        state.unlearned = {}
        for item in state.active.items:
            if item.estimate is None:
                state.active.redescribe(item)
