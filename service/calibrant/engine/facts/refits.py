"""Facts about refits that are put off until they can run away from the exams."""

from dataclasses import dataclass

from calibrant.engine.refitting.mark import Cause
from calibrant.engine.state import State


@dataclass(slots=True)
class RefitDue:
    items: list[str]
    cause: Cause

    def apply(self, state: State) -> None:
        state.mark(self.items, self.cause)


@dataclass(slots=True)
class Refitted:
    items: list[str]

    def apply(self, state: State) -> None:
        for item_id in self.items:
            state.unfitted.pop(item_id).mark = None
