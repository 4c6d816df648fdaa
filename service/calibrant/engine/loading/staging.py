"""Storing a file's responses a few examinees at a time, and then making them all count at once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from calibrant.engine.examinees.answers import why_unusable
from calibrant.engine.examinees.examinee import Examinee, Sent
from calibrant.engine.facts.loads import ExamineeStaged, LoadBegun, LoadCounted, ResponseStaged
from calibrant.engine.facts.pool import RandomPhaseEnded
from calibrant.engine.learning import cohorts
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.loading.comparing import News, Sitting, compare
from calibrant.engine.state import State
from calibrant.errors import Conflict


@dataclass
class Staged:
    """Totals of what has been staged. The loader keeps them, since the state may be reloaded."""

    examinees: list[Evidence] = field(default_factory=list)  # the new ones
    stored: int = 0
    options: int = 0  # the responses that name the option chosen
    counted: Counter[str] = field(default_factory=Counter)  # by item
    scored: Counter[str] = field(default_factory=Counter)  # pending answers that held a place

    def add(self, more: "Staged") -> None:
        self.examinees += more.examinees
        self.stored += more.stored
        self.options += more.options
        self.counted.update(more.counted)
        self.scored.update(more.scored)


def begin(state: State, new_examinees: int) -> str:
    """Returns the load's source. An earlier load must have been counted, or cleared away."""
    if state.loads.current is not None:
        raise interrupted()
    source = f"file-{len(state.loads.numbers) + 1}"
    state.record(LoadBegun(source, state.next_number, new_examinees))
    return source


def stage(state: State, source: str, sittings: Sequence[Sitting], before: int) -> Staged:
    """Store some sittings. `before` is how many new examinees this load has staged so far."""
    _require(state, source)
    all_news = [compare(state, sitting) for sitting in sittings]
    numbers = state.loads.numbers[source][before:]
    if sum(news.arrival is not None for news in all_news) > len(numbers):
        raise interrupted()  # one of the file's examinees has been erased since it was checked
    staged, version = Staged(), state.bank.version
    for sitting, (examinee, arrival, scores) in zip(sittings, all_news, strict=True):
        if arrival is not None:
            number = numbers[len(staged.examinees)]
            state.record(ExamineeStaged(number, sitting.id, arrival, version, source=source))
            examinee = state.by_number[number]
            staged.examinees.append(examinee.evidence)
        if examinee is None:
            continue
        for item_id, score in scores.items():
            _, seconds, option = sent = _answer(sitting, examinee, item_id)
            staged.options += option is not None
            left_out = why_unusable(state, examinee, item_id, sent)
            state.record(
                ResponseStaged(examinee.number, item_id, score, seconds, left_out, source, option)
            )
            if not left_out:
                staged.counted[item_id] += 1
            if examinee.late.get(item_id) == "holds_place":
                staged.scored[item_id] += 1
        staged.stored += len(scores)
    return staged


def would_count(state: State, sitting: Sitting, news: News) -> list[str]:
    """The items on which these scores would count, if they were staged now."""
    examinee = news.examinee

    def is_left_out(item_id: str) -> bool:
        sent = _answer(sitting, examinee, item_id)
        if examinee is None:
            return state.rules.rule_out(state.next_number, item_id, sent.seconds, sent.option)
        return why_unusable(state, examinee, item_id, sent) is not None

    return [item_id for item_id in news.scores if not is_left_out(item_id)]


def _answer(sitting: Sitting, examinee: Examinee | None, item_id: str) -> Sent:
    """The file's answer. If it scores a pending one, it keeps that one's time."""
    _, seconds, option = examinee.answers.get(item_id, Sent(None)) if examinee else Sent(None)
    seconds = sitting.seconds.get(item_id) if seconds is None else seconds
    return Sent(sitting.scores[item_id], seconds, sitting.options.get(item_id, option))


def count(state: State, source: str, staged: Staged, lesson: cohorts.Lesson | None) -> None:
    """Make the staged responses count. `lesson` is from the new examinees, if there is one."""
    _require(state, source)
    totals = len(staged.examinees), staged.stored, dict(staged.counted), dict(staged.scored)
    state.record(LoadCounted(source, *totals, staged.options))
    if lesson is not None:
        cohorts.take_in(state, lesson, state.loads.numbers[source])
    if state.random_phase and state.random_phase_is_full:
        state.record(RandomPhaseEnded())


def interrupted() -> Conflict:
    return Conflict(
        "load_interrupted",
        "While the file was loading, one of its examinees changed or another file began to load. "
        "Nothing of it counts: send it again.",
    )


def _require(state: State, source: str) -> None:
    load = state.loads.current
    if load is None or load.source != source or load.dropped:
        raise interrupted()
