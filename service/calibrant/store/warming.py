"""Reading the open items' responses into memory, in steps short enough to fit between exams.

Selection needs only the items' last estimates, so exams begin first. Where the responses are many,
refits wait for them. Only then can a restart make other choices than an unbroken run.
"""

from collections.abc import Iterable

from calibrant.engine.facts.corrections import Corrected, Undone
from calibrant.engine.facts.examinees import EvidenceReplaced
from calibrant.engine.items.item import PoolItem
from calibrant.engine.state import Fact, State
from calibrant.store import recall
from calibrant.store.history import History

# Up to this many responses are read when they are needed, so that no refit is put off.
_FEW_RESPONSES = 20_000
_EXAMINEES_A_STEP = 200


class Warming:
    """Exams go on meanwhile, since choosing an item takes only the last estimates."""

    def __init__(self, history: History, state: State) -> None:
        self._history = history
        self._state = state
        self._items: dict[PoolItem, None] = {}
        self._takers: dict[int, recall.Taker] = {}  # which their items' samples share
        self._unread: list[int] = []  # of the first item's examinees

    @property
    def is_done(self) -> bool:
        return not self._items

    def begin(self, items: Iterable[PoolItem]) -> None:
        """Take on those of these items that are open and lack their responses."""
        cold = [item for item in items if _is_cold(item)]
        if cold:
            self._items.update(dict.fromkeys(cold))
            self._state.is_warming |= sum(item.responses for item in self._items) > _FEW_RESPONSES

    def note(self, fact: Fact) -> None:
        if isinstance(fact, EvidenceReplaced):
            self._takers.pop(fact.examinee, None)
        elif isinstance(fact, Corrected | Undone):  # it may have changed their abilities
            self._takers = {}

    def finish_if_few(self) -> None:
        if not self._state.is_warming:
            self._read(list(self._items))

    def step(self) -> None:
        """The tables must be as memory has them: call this after catching up."""
        item = next(iter(self._items))
        if _is_cold(item) and not self._unread:
            everyone = recall.respondents(self._history, self._state.score, item.id)
            self._unread = [number for number in everyone if number not in self._takers]
        some, self._unread = self._unread[:_EXAMINEES_A_STEP], self._unread[_EXAMINEES_A_STEP:]
        self._takers |= recall.takers(self._history, self._state.score, some)
        if not self._unread:
            self._read([item])

    def _read(self, items: list[PoolItem]) -> None:
        cold = {item.id: item for item in items if _is_cold(item)}
        samples = recall.samples(self._history, self._state.score, cold, self._takers)
        for item_id, item in cold.items():
            item.sample = samples[item_id]
        for item in items:
            del self._items[item]
        if self.is_done:
            self._takers, self._state.is_warming = {}, False


def _is_cold(item: PoolItem) -> bool:
    return item.sample is None and item.status.is_open
