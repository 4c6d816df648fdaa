"""The corrections in force, and the scores that count under them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from calibrant.engine.corrections.rules import (
    NOW,
    Correction,
    ItemRule,
    OperationalKey,
    RapidGuesses,
    Rekey,
    Response,
    Unrevised,
    Void,
)
from calibrant.engine.inputs.arrival import OperationalResponse


@dataclass(frozen=True)
class Rulebook:
    """Immutable, so that another thread can go on reading with the one that it was given."""

    first_limit: float = 0.0  # `min_response_seconds` before any correction of it
    corrections: tuple[Correction, ...] = ()  # oldest first, the undone ones too
    undone: frozenset[int] = frozenset()
    # Responses that came when their item was full count after all if N is raised. By item, this is
    # the seq of the last such response that got a place.
    placed: Mapping[str, int] = field(default_factory=dict)

    def adding(self, correction: Correction) -> Self:
        first_limit = self.first_limit
        if isinstance(correction.rule, RapidGuesses) and not any(
            isinstance(each.rule, RapidGuesses) for each in self.corrections
        ):
            # The settings have only the latest limit, so the first correction records the original.
            first_limit = correction.rule.previous
        return replace(self, first_limit=first_limit, corrections=(*self.corrections, correction))

    def undoing(self, correction_id: int) -> Self:
        return replace(self, undone=self.undone | {correction_id})

    def placing(self, up_to: Mapping[str, int]) -> Self:
        return replace(self, placed={**self.placed, **up_to})

    def lacks_place(self, response: Response) -> bool:
        return response.left_out == "no_place" and response.seq > self.placed.get(response.item, 0)

    def __getitem__(self, correction_id: int) -> Correction:
        return self.corrections[bisect_left(self.corrections, correction_id, key=lambda c: c.id)]

    @cached_property
    def in_force(self) -> list[Correction]:
        return [each for each in self.corrections if each.id not in self.undone]

    @cached_property
    def voided(self) -> frozenset[int]:
        """The numbers of the examinees who are voided or erased."""
        return self._examinees("void", "erase")

    @cached_property
    def erased(self) -> frozenset[int]:
        return self._examinees("erase")

    @cached_property
    def operational(self) -> dict[str, list[OperationalKey]]:
        """The rules that rescore bank items, by item id."""
        found = defaultdict(list)
        for each in self.in_force:
            if isinstance(each.rule, OperationalKey):
                found[each.rule.item].append(each.rule)
        return dict(found)

    @cached_property
    def unrevised(self) -> list[Unrevised]:
        return [each.rule for each in self.in_force if isinstance(each.rule, Unrevised)]

    @property
    def change_evidence(self) -> bool:
        return bool(self.operational or self.unrevised)

    def rescored_items(self, other: Self) -> set[str]:
        """The bank items that the two rulebooks score differently."""
        both = self.operational | other.operational
        rekeyed = {key for key in both if self.operational.get(key) != other.operational.get(key)}
        return rekeyed.union(*(rule.items for rule in {*self.unrevised} ^ {*other.unrevised}))

    def bank_versions(
        self, examinee: int, responses: Sequence[OperationalResponse]
    ) -> dict[str, int]:
        """By item, the bank version to score by where the one on arrival has been undone."""
        found: dict[str, int] = {}
        for rule in self.unrevised:
            if rule.first <= examinee < rule.arrivals:
                for item_id in rule.items.intersection(each["item_id"] for each in responses):
                    found[item_id] = min(rule.bank_version, found.get(item_id, rule.bank_version))
        return found

    @property
    def limits(self) -> list[float]:
        """The seconds under which a response is a rapid guess, for each stretch of time.

        The first is for responses before any correction of the limit, and one follows for each
        correction. A higher limit also holds for earlier responses, but a lower one doesn't.
        """
        return self._limits[1]

    def counted(self, response: Response) -> int | None:
        """The score that counts, or None."""
        seq, examinee, item, _, score, seconds, _, _, left_out = response
        if (left_out and self._stays_out(response)) or examinee in self.voided:
            return None
        since, limits = self._limits
        if seconds is not None and seconds < limits[bisect_left(since, seq)]:
            return None
        for correction, rule in self._by_item.get(item, ()):
            is_later = seq > correction.id
            is_doubtful = is_later and examinee < correction.in_flight and not rule.mends(response)
            if score is None or is_doubtful:
                return None
            score = rule.counted(response, score, is_later)
        return score

    def key(self, item: str) -> tuple[str, ...]:
        """The key that a correction has given the item, or () if there is none."""
        keys = [rule.key for _, rule in self._by_item.get(item, ()) if isinstance(rule, Rekey)]
        return keys[-1] if keys else ()

    def reason(self, response: Response) -> str:
        """The reason why a response doesn't count."""
        if response.left_out and self._stays_out(response):
            return response.left_out
        if response.examinee in self.voided:
            return "voided"
        return "wrong_key" if self.counted(response._replace(seconds=None)) is None else "rapid"

    def rule_out(self, examinee: int, item: str, seconds: float | None, option: str | None) -> bool:
        """Whether an answer that comes now is left out, whatever its score."""
        return (
            self.counted(Response(NOW, examinee, item, 0, 0, seconds, option, None, None)) is None
        )

    def evidence(
        self, examinee: int, responses: Sequence[OperationalResponse]
    ) -> Sequence[OperationalResponse]:
        """An examinee's operational responses as corrected, in the same order."""
        if not self.operational:
            return responses
        corrected = list(responses)
        for at, response in enumerate(responses):
            item_id, sent = response["item_id"], response["score"]
            if item_id in self.operational and sent is not None:
                score: int | None = sent
                for rule in self.operational[item_id]:
                    score = rule.counted(examinee, sent, score)
                corrected[at] = {"item_id": item_id, "score": score}
        return corrected

    def _stays_out(self, response: Response) -> bool:
        """Whether a response that was left out on arrival stays out under any correction."""
        return response.left_out not in ("ruled_out", "no_place") or self.lacks_place(response)

    def _examinees(self, *kinds: str) -> frozenset[int]:
        rules = (each.rule for each in self.in_force)
        lists = (rule.examinees for rule in rules if isinstance(rule, Void) and rule.kind in kinds)
        return frozenset[int]().union(*lists)

    @cached_property
    def _by_item(self) -> dict[str, list[tuple[Correction, ItemRule]]]:
        found: dict[str, list[tuple[Correction, ItemRule]]] = defaultdict(list)
        for each in self.in_force:
            if isinstance(each.rule, ItemRule):
                found[each.rule.item].append((each, each.rule))
        return dict(found)

    @cached_property
    def _limits(self) -> tuple[list[int], list[float]]:
        """The seq at which each new limit was set, and the `limits`."""
        new = {c.id: c.rule.seconds for c in self.in_force if isinstance(c.rule, RapidGuesses)}
        limits = [self.first_limit, *new.values()]
        return list(new), [max(limits[at:]) for at in range(len(limits))]
