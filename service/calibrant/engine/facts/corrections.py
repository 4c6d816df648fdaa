"""Facts that change the past. The store rewrites rows for them, and other replicas reload."""

from dataclasses import dataclass

from calibrant.engine.examinees.examinee import LeftOut
from calibrant.engine.state import State


@dataclass(slots=True)
class Corrected:
    """Counted responses to one item, by examinee, get another score or (None) stop counting."""

    item: str
    counted_scores: dict[int, int | None]
    reason: LeftOut | None  # for those that stop counting

    def apply(self, state: State) -> None:
        item = state.items[self.item]
        item.sample = state.sample(item).rescored(self.counted_scores)
        item.responses = len(item.sample)
        state.active.recount(item)


@dataclass(slots=True)
class Erased:
    examinee: int

    def apply(self, state: State) -> None:
        examinee = state.by_number[self.examinee]
        state.forget(examinee)
        if examinee.person_id in state.met:
            state.met[examinee.person_id].difference_update(examinee.given)
        for item_id in examinee.given:
            item = state.items[item_id]
            item.given -= 1
            if item_id in examinee.answers and not examinee.awaits_score(item_id):
                item.omitted -= examinee.answers[item_id][0] is None
            state.active.recount(item)
