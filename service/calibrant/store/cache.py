"""One calibration in memory, kept in step with the database."""

from collections import OrderedDict, deque
from collections.abc import Collection, Iterable, Iterator
from typing import Any
from weakref import proxy

from sqlalchemy import Connection, Row

from calibrant.engine.corrections.rules import Response
from calibrant.engine.corrections.survey import Scope
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.facts.changes import PlacesGiven, SettingsChanged
from calibrant.engine.facts.corrections import Corrected, Erased, Undone
from calibrant.engine.facts.examinees import Answered, Arrived, Assigned, EvidenceReplaced
from calibrant.engine.facts.loads import LoadCounted
from calibrant.engine.facts.pool import StatusChanged
from calibrant.engine.items.item import PoolItem
from calibrant.engine.state import Fact
from calibrant.store import calibrations, recall
from calibrant.store import tables as t
from calibrant.store.append import THE_SERVICE, Author, append
from calibrant.store.history import History, Numbered
from calibrant.store.load import load
from calibrant.store.past import StoredPast
from calibrant.store.warming import Warming

# In facts: how far behind a cache may be to catch up under the lock, and to catch up at all.
_NEAR = 5_000
_MOST_BEHIND = 200_000
# Final evidence from examinees in mid-test has the items that have just retired refitted.
_CLOSED_ITEMS_KEPT = 16
_FREED_AT_ONCE = 50  # samples
# Seconds to keep an examinee in mid-test, who would be brought back from all that they have sent.
_MID_TEST_KEPT = 600


class Cache:
    """Holds the open items' responses and the examinees with reservations; fetches the rest."""

    def __init__(self, connection: Connection, row: Row[Any]) -> None:
        self.version: int = row.version
        self.history = History(connection, row.number)
        self.calibration, held = load(self.history, row)
        self.calibration.archive = proxy(self)  # no cycle, so that a dropped cache is freed at once
        self.calibration.ledger, self.calibration.defers_refits = None, True
        self.calibration.version = row.version
        self._assignments = deque(held)
        self._touched: set[int] = set()
        self._mid_test: OrderedDict[int, float] = OrderedDict()  # to when they were last heard
        self._closed: dict[PoolItem, None] = {}
        self.warming = Warming(self.history, self.calibration)
        self.warming.begin(self.calibration.items.values())
        self.warming.finish_if_few()
        self.calibration.active.refresh()  # which would otherwise fall to the first examinee

    def can_catch_up(self, row: Row[Any]) -> bool:
        # Under another number, the id now belongs to a new calibration.
        is_same = row.number == self.history.calibration
        return bool(is_same and 0 <= row.version - self.version <= _MOST_BEHIND)

    def is_near(self, row: Row[Any]) -> bool:
        return self.can_catch_up(row) and row.version - self.version <= _NEAR

    def catch_up(self, connection: Connection, row: Row[Any]) -> None:
        """Apply what other replicas wrote. Later reads and writes use this connection too."""
        self.history.use(connection)
        if row.version == self.version:
            return
        facts = self.history.since(self.version)
        named = {fact.examinee for _, fact in facts if hasattr(fact, "examinee")}
        new = {fact.examinee for _, fact in facts if isinstance(fact, Arrived)}
        self.bring_back(named - new)
        for seq, fact in facts:
            self.calibration.version = seq
            fact.apply(self.calibration)
        if any(isinstance(fact, Erased) for _, fact in facts):
            # Some of their facts may have come and gone since this cache last looked.
            self.calibration.tally = calibrations.tally(connection, self.history.calibration)
        self._note(facts)
        self.version = self.calibration.version = row.version

    def fetch(self, examinee_ids: Collection[str], person_ids: Iterable[str] = ()) -> None:
        """Have in memory those of these examinees that exist, and what their persons have met."""
        by_id = self.calibration.by_id
        absent = {examinee_id for examinee_id in examinee_ids if examinee_id not in by_id}
        if absent:
            self._remember(self.history.arrivals_of(absent))
        known = (
            by_id[examinee_id].person_id for examinee_id in examinee_ids if examinee_id in by_id
        )
        persons = {*person_ids, *filter(None, known)}
        if persons:
            self.calibration.met.update(recall.items_met(self.history, persons))

    def flush(self, now: float, author: Author = THE_SERVICE) -> list[Fact]:
        """Store what the engine has recorded, and let go of what is no longer needed."""
        calibration, connection = self.calibration, self.history.connection
        facts, calibration.journal = calibration.journal, []
        if facts:
            number, stored = self.history.calibration, self.version
            self._note(enumerate(facts, stored + 1))
            self.version += len(facts)
            progress = calibrations.progress(calibration, self.version, self._open_since())
            append(connection, number, stored, facts, now, author, progress)
            if any(isinstance(fact, SettingsChanged | Corrected | Undone) for fact in facts):
                calibrations.store_settings(connection, number, calibration)
        self.trim(now)
        return facts

    def _remember(self, arrivals: list[Numbered]) -> None:
        for examinee in recall.examinees(
            self.history, self.calibration.score, arrivals, self.version
        ):
            self.calibration.remember(examinee)
            self._touched.add(examinee.number)

    def sample(self, item: PoolItem) -> Sample:
        self._closed[item] = None
        calibration = self.calibration
        sample = recall.samples(self.history, calibration.score, [item.id])[item.id]
        for fact in calibration.journal:  # not in the tables yet
            if isinstance(fact, Answered | EvidenceReplaced):
                fact.amend(sample, item.id, calibration)
        return sample

    def examinees(self, numbers: Iterable[int]) -> Iterator[Examinee]:
        return StoredPast(self.history, self.calibration.score).examinees(numbers)

    def responses(self, scope: Scope) -> Iterator[Response]:
        return StoredPast(self.history, self.calibration.score).responses(scope)

    def bring_back(self, numbers: Iterable[int]) -> None:
        absent = [number for number in numbers if number not in self.calibration.by_number]
        self._remember(self.history.among(t.examinee, "number", absent))

    def _note(self, facts: Iterable[Numbered]) -> None:
        moved: list[PoolItem] = []
        for seq, fact in facts:
            self.warming.note(fact)
            if isinstance(fact, Assigned):
                self._assignments.append((seq, fact))
            elif isinstance(fact, StatusChanged):
                unit = self.calibration.unit_of(self.calibration.items[fact.item])
                self._closed.update(dict.fromkeys(unit))
                moved.append(self.calibration.items[fact.item])
            elif isinstance(fact, Corrected | Undone):
                moved += self.calibration.items.values()
            elif isinstance(fact, PlacesGiven):
                moved += map(self.calibration.item, fact.counted)
            elif hasattr(fact, "examinee"):
                self._touched.add(fact.examinee)
            elif isinstance(fact, LoadCounted):  # it may have answered anyone's assignment
                self._touched.update(self.calibration.by_number)
                moved += self.calibration.items.values()
        self.warming.begin(moved)

    def _open_since(self) -> int:
        while self._assignments:
            seq, fact = self._assignments[0]
            if (fact.examinee, fact.item) in self.calibration.reservations:
                return seq
            self._assignments.popleft()
        return self.version + 1

    def _forget_examinees(self, now: float) -> None:
        calibration, mid_test = self.calibration, self._mid_test
        for number in self._touched:
            mid_test.pop(number, None)
            examinee = calibration.by_number.get(number)
            if examinee and not examinee.is_final:
                mid_test[number] = now
        while mid_test and next(iter(mid_test.values())) < now - _MID_TEST_KEPT:
            self._touched.add(mid_test.popitem(last=False)[0])
        reservations = calibration.reservations
        for number in self._touched:
            examinee = None if number in mid_test else calibration.by_number.get(number)
            if examinee and not any((number, item) in reservations for item in examinee.assigned):
                calibration.forget(examinee)
        self._touched.clear()

    def trim(self, now: float) -> None:
        calibration = self.calibration
        reservations = calibration.reservations
        self._forget_examinees(now)
        calibration.met.clear()
        del calibration.spent[-_FREED_AT_ONCE:]
        self._open_since()
        excess = len(self._closed) - (_CLOSED_ITEMS_KEPT if reservations else 0)
        for _ in range(min(excess, _FREED_AT_ONCE)):
            item = next(iter(self._closed))
            del self._closed[item]
            # The checks of an open item read the responses of its whole set.
            if not any(each.status.is_open for each in calibration.unit_of(item)):
                item.sample = None
