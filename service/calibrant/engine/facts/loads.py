"""Facts about responses from a file. Until `LoadCounted`, none of them touches an item."""

from dataclasses import dataclass, field

from calibrant.engine.corrections.rules import LeftOut, Response
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Scorer
from calibrant.engine.examinees.examinee import Examinee, Sent
from calibrant.engine.facts.examinees import Arrived
from calibrant.engine.loading.load import Load
from calibrant.engine.state import State


@dataclass(slots=True)
class LoadBegun:
    """Sets arrival numbers aside, so that the file's examinees stay together as one cohort."""

    source: str
    first: int
    examinees: int

    def apply(self, state: State) -> None:
        loads = state.loads
        loads.current = Load(self.source)
        numbers = range(self.first, self.first + self.examinees)
        loads.numbers[self.source] = loads.uncounted[self.source] = numbers
        state.tally.numbers_for_files += self.examinees


@dataclass(slots=True)
class ExamineeStaged(Arrived):
    source: str = field(kw_only=True)

    def new_examinee(self, score: Scorer) -> Examinee:
        examinee = Arrived.new_examinee(self, score)
        examinee.stopped = "staged"
        return examinee

    def apply(self, state: State) -> None:
        state.remember(examinee := self.new_examinee(state.score))
        state.tally.note_factors(examinee.attributes)


@dataclass(slots=True)
class ResponseStaged:
    examinee: int
    item: str
    score: int
    seconds: float | None  # those of the pending answer that it scores
    left_out: LeftOut | None
    source: str
    option: str | None = None

    def update(self, examinee: Examinee, score: Scorer) -> None:
        examinee.staged[self.item] = Sent(self.score, self.seconds, self.option)

    def apply(self, state: State) -> None:
        examinee, load = state.by_number[self.examinee], state.loads.current
        self.update(examinee, state.score)
        sent = self.score, self.score, self.seconds, self.option, self.source, self.left_out
        response = Response(state.version, self.examinee, self.item, *sent)
        if state.ledger:
            state.ledger.keep(response)
        score = state.rules.counted(response)
        if load is not None and load.samples is not None and score is not None:
            if self.item not in load.samples:
                load.samples[self.item] = Sample()
            load.samples[self.item].add_response(examinee, score, self.option)


@dataclass(slots=True)
class LoadCounted:
    """The file comes to count. With the counts here, a restart need not read its responses."""

    source: str
    examinees: int
    stored: int
    counted: dict[str, int]  # by item
    scored: dict[str, int]  # by item, the pending answers that held a place
    options: int = 0

    def apply(self, state: State) -> None:
        loads = state.loads
        samples = loads.current.samples if loads.current else None
        loads.current = None
        del loads.uncounted[self.source]
        if state.ledger:
            state.ledger.count(self.source)
        state.mark(self.counted, "added")
        state.tally.examinees_from_files += self.examinees
        state.tally.responses_from_files += self.stored
        state.tally.options += self.options
        for examinee in state.by_number.values():
            for item_id in examinee.staged:
                if state.reservations.pop((examinee.number, item_id), None) is not None:
                    state.items[item_id].reserved -= 1
            examinee.take_staged()
        for item_id, count in self.scored.items():
            state.items[item_id].unscored -= count
        for item_id, count in self.counted.items():
            item = state.items[item_id]
            item.responses += count
            if samples is None or item_id not in samples:
                item.sample = None
            elif item.sample is not None:
                item.sample.absorb(samples[item_id])
        state.active.invalidate()


@dataclass(slots=True)
class LoadDropped:
    def apply(self, state: State) -> None:
        if load := state.loads.current:
            load.dropped, load.samples = True, None


@dataclass(slots=True)
class Unstaged:
    """A staged response is dropped for an exam's own. With no `item`, the examinee is."""

    number: int
    item: str | None

    def apply(self, state: State) -> None:
        if examinee := state.by_number.get(self.number):
            if self.item is None:
                state.forget(examinee)
            else:
                examinee.staged.pop(self.item, None)


@dataclass(slots=True)
class LoadCleared:
    """The dropped load's rows have all been deleted."""

    def apply(self, state: State) -> None:
        state.loads.current = None
        for examinee in list(state.by_number.values()):
            examinee.staged.clear()
            if examinee.stopped == "staged":
                state.forget(examinee)
