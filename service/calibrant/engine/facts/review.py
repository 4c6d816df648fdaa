"""Facts that an item's verdict rests on, or that follow from it."""

from dataclasses import dataclass

from calibrant.engine.items.item import EarlyStop
from calibrant.engine.quality.dif_classes import Comparison
from calibrant.engine.review.verdict import Measures, Reason
from calibrant.engine.state import State


@dataclass(slots=True)
class DifCompared:
    item: str
    comparisons: tuple[Comparison, ...]

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        state.level_sizes.replace(item.dif, self.comparisons)
        item.dif = self.comparisons


@dataclass(slots=True)
class Measured:
    item: str
    measures: Measures

    def apply(self, state: State) -> None:
        state.items[self.item].measures = self.measures


@dataclass(slots=True)
class EarlyStopChanged:
    item: str
    stage: EarlyStop
    reasons: tuple[Reason, ...] = ()  # for a stop

    def apply(self, state: State) -> None:
        state.items[self.item].early_stop = self.stage
