"""Finding what a correction, or the undoing of one, would change. Nothing here changes anything."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from calibrant.engine.corrections.rulebook import Rulebook
from calibrant.engine.corrections.rules import (
    Correction,
    ItemRule,
    OperationalKey,
    RapidGuesses,
    Response,
    Unrevised,
    Void,
)
from calibrant.engine.examinees.examinee import Examinee


class Scope(NamedTuple):
    """Which responses to read. A reader may ignore `quicker_than` and `only_no_place`."""

    items: Collection[str] | None = None
    examinees: Collection[int] | None = None
    quicker_than: float | None = None
    after: int = 0  # a seq
    only_no_place: bool = False


class Past(Protocol):
    """A view of what was stored up to some fact."""

    def responses(self, scope: Scope) -> Iterable[Response]:
        """This includes the responses of files that don't count yet."""

    def examinees(self, numbers: Iterable[int]) -> Iterable[Examinee]:
        """Those that exist, in the order asked for, with their evidence but no answers."""


@dataclass
class Survey:
    """Compares stored responses under the `old` rules and the `new`, and counts the changes."""

    correction: Correction
    old: Rulebook
    new: Rulebook
    uncounted_files: Collection[str]

    # By item, the responses that change. 0 where only the abilities behind them do.
    changed: Counter[str] = field(default_factory=Counter)
    gained: Counter[str] = field(default_factory=Counter)  # by item, how many more count
    operational: int = 0  # changed responses to a bank item
    estimates_only: int = 0  # examinees with no operational responses to correct
    files: set[str] = field(default_factory=set)  # the uncounted files in which a response changes
    _rescored: set[int] = field(default_factory=set)  # examinees whose ability may change

    @property
    def is_undo(self) -> bool:
        return self.correction.id in self.new.undone

    @property
    def responses(self) -> int:
        return self.changed.total() + self.operational

    def begin(self, past: Past) -> None:
        rule = self.correction.rule
        match rule:
            case ItemRule():
                scope = Scope(items=[rule.item])
            case Void():
                scope = Scope(examinees=rule.examinees)
            case RapidGuesses():
                scope = Scope(quicker_than=max(*self.old.limits, *self.new.limits))
            case OperationalKey():
                self._compare_evidence(
                    past.examinees(range(rule.arrivals) if rule.scores is None else rule.scores)
                )
                scope = Scope(examinees=self._rescored)
            case Unrevised():
                self._compare_evidence(past.examinees(range(rule.first, rule.arrivals)))
                scope = Scope(examinees=self._rescored)
        self._compare(past.responses(scope))

    def catch_up(self, past: Past, after: int) -> None:
        """Take in the responses that came after the fact that the survey had reached."""
        self._compare(past.responses(Scope(after=after)))

    def _compare(self, responses: Iterable[Response]) -> None:
        for response in responses:
            was, now = self.old.counted(response), self.new.counted(response)
            if response.source in self.uncounted_files:
                if was != now:
                    self.files.add(str(response.source))
            elif was != now:
                self.changed[response.item] += 1
                self.gained[response.item] += (was is None) - (now is None)
            elif now is not None and response.examinee in self._rescored:
                self.changed.setdefault(response.item, 0)

    def _compare_evidence(self, examinees: Iterable[Examinee]) -> None:
        for examinee in examinees:
            number, sent = examinee.number, examinee.arrivals[-1].responses or []
            differs = self.old.evidence(number, sent) != self.new.evidence(number, sent)
            differs |= self.old.bank_versions(number, sent) != self.new.bank_versions(number, sent)
            self.operational += differs and examinee.stopped != "staged"
            self.estimates_only += not sent and not examinee.voided
            # One in mid-test may meet the item before the correction is made.
            if differs or not examinee.is_final:
                self._rescored.add(number)
