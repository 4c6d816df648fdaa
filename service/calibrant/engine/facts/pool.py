"""Facts about the items, the bank and the calibration as a whole."""

from dataclasses import dataclass

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.inputs import OperationalItem, PretestItem
from calibrant.engine.items.item import PoolItem, Status
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior
from calibrant.engine.quality.drift import Drift
from calibrant.engine.state import State


@dataclass(slots=True)
class BankRevised:
    items: list[OperationalItem]

    def apply(self, state: State) -> None:
        state.bank.revise(self.items)
        state.enemies = None


@dataclass(slots=True)
class ItemAdded:
    definition: PretestItem
    status: Status
    arrivals: int
    clock: float

    def apply(self, state: State) -> None:
        item = state.items[self.definition.id] = PoolItem(
            id=self.definition.id,
            number=len(state.items),
            definition=self.definition,
            status=self.status,
            target=state.settings.target_responses,
            floor=state.settings.min_responses,
            arrivals_before=self.arrivals,
            entry_clock=self.clock,
        )
        state.statuses[item.status] += 1
        state.enemies = None
        if item.status == "active":
            state.active.admit(item)


@dataclass(slots=True)
class StatusChanged:
    """Carries the item's counts, so that a closed item is known without its responses."""

    item: str
    status: Status
    target: int
    floor: int
    responses: int
    omitted: int
    given: int
    clock: float

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        if item.status == "active":
            state.active.dismiss(item)
        state.statuses[item.status] -= 1
        state.statuses[self.status] += 1
        item.status, item.target, item.floor = self.status, self.target, self.floor
        item.responses, item.omitted = self.responses, self.omitted
        item.given = item.entry_given = self.given
        item.entry_clock = self.clock
        if item.status == "active":
            state.active.admit(item)


@dataclass(slots=True)
class SharesRestarted:
    clock: float
    given: dict[str, int]

    def apply(self, state: State) -> None:
        for item_id, given in self.given.items():
            item = state.items[item_id]
            item.entry_clock, item.entry_given = self.clock, given
        state.active.invalidate()


@dataclass(slots=True)
class Estimated:
    item: str
    estimate: Estimate

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        item.estimate, item.fitted_at, item.failure = self.estimate, self.estimate.responses, None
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
        state.active.redescribe(item)


@dataclass(slots=True)
class Flagged:
    item: str
    findings: tuple[Finding, ...]

    def apply(self, state: State) -> None:
        state.items[self.item].findings = self.findings


@dataclass(slots=True)
class RandomPhaseEnded:
    def apply(self, state: State) -> None:
        state.random_phase = False


@dataclass(slots=True)
class RapidGuessesDefined:
    seconds: float

    def apply(self, state: State) -> None:
        state.settings = state.settings.model_copy(update={"min_response_seconds": self.seconds})


@dataclass(slots=True)
class Checkpoint:
    """What has been learned across items. Each checkpoint replaces the one before."""

    population: Population
    prior: Prior
    drift: Drift

    def apply(self, state: State) -> None:
        state.population, state.prior, state.drift = self.population, self.prior, self.drift
        state.unlearned = {}
        for item in state.active.items:
            if item.estimate is None:
                state.active.redescribe(item)
