"""Facts that change the past. The store rewrites rows for them, and other replicas reload."""

from dataclasses import dataclass

from calibrant.engine.state import State


@dataclass(slots=True)
class Corrected:
    """Counted responses to one item, by examinee, get another score or (None) stop counting."""

    item: str
    counted_scores: dict[int, int | None]

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        item.sample = state.sample(item).rescored(self.counted_scores)
        item.responses = len(item.sample)
        state.field.recount(item)


@dataclass(slots=True)
class Erased:
    examinee: int

    def apply(self, state: State) -> None:
        examinee = state.by_number[self.examinee]
        state.forget(examinee)
        if examinee.person_id is not None:
            state.met.pop(examinee.person_id, None)
