"""The archive of a calibration that has no store, such as the simulator's."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING
from weakref import proxy

from calibrant.engine.corrections.rules import Response
from calibrant.engine.corrections.survey import Scope
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.items.item import PoolItem

if TYPE_CHECKING:
    from calibrant.engine.state import State


class Ledger:
    def __init__(self, state: "State") -> None:
        self._state: State = proxy(state)  # no cycle, so that a dropped state is freed at once
        self._responses: dict[str, list[Response]] = defaultdict(list)  # by item
        self._counted_at: dict[str, int] = {}  # the seq at which each file came to count

    def keep(self, response: Response) -> None:
        self._responses[response.item].append(response)

    def count(self, source: str) -> None:
        self._counted_at[source] = self._state.version

    def responses(self, scope: Scope) -> Iterator[Response]:
        lists = map(self._responses.__getitem__, scope.items or self._responses)
        stored: Container[int] = self._state.by_number
        if scope.examinees is not None:
            stored = self._state.by_number.keys() & {*scope.examinees}
        return (r for r in chain(*lists) if r.seq > scope.after and r.examinee in stored)

    def sample(self, item: PoolItem) -> Sample:
        since = {
            response: self._counted_at[response.source] if response.source else response.seq
            for response in self.responses(Scope([item.id]))
            if response.source not in self._state.loads.uncounted
        }
        sample = Sample()
        for response in sorted(since, key=since.__getitem__):
            if (score := self._state.rules.counted(response)) is not None:
                sample.add_response(
                    self._state.by_number[response.examinee], score, response.option
                )
        return sample

    def examinees(self, numbers: Iterable[int]) -> Iterator[Examinee]:
        return filter(None, map(self._state.by_number.get, numbers))

    def bring_back(self, numbers: Iterable[int]) -> None:
        """No examinee ever leaves memory."""
