"""Reading items' responses and their examinees' evidence in bulk, for statistics and reports.

A million responses would take most of a minute as facts, so they are read into arrays.
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from math import nan
from sys import intern
from typing import NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray
from sqlalchemy import select

from calibrant.engine.corrections.rulebook import Rulebook
from calibrant.engine.corrections.survey import Scope
from calibrant.engine.examinees.ability import Ability, ScoredAbility, Scorer
from calibrant.engine.items.bank import Bank
from calibrant.errors import Invalid
from calibrant.irt.arrays import Array, Indices
from calibrant.store import recall, responses
from calibrant.store import tables as t
from calibrant.store.history import History

_e, _v = t.examinee.c, t.event.c


class Answers(NamedTuple):
    """The responses that count for one item, by arrival number, and those left out."""

    examinees: Indices
    scores: Indices
    options: list[str | None]
    seconds: Array  # NaN where the time is not known
    left_out: dict[str, list[int]]  # by reason, the arrival numbers


class Takers(NamedTuple):
    """Some examinees' evidence, in order of arrival."""

    numbers: list[int]
    groups: list[str | None]
    teach: list[bool]  # whether each is part of the population
    lengths: list[int]  # how many of `codes` are each one's
    codes: NDArray[np.int32]  # operational responses, as the bank codes them
    reported: dict[int, Ability]  # by arrival number, of those with an estimate in their place


class AnswersReader:
    """Gathers some items' `Answers`, as of the fact `up_to`, over several reads."""

    def __init__(self, item_ids: Iterable[str], rules: Rulebook, up_to: int) -> None:
        self._rules, self._up_to = rules, up_to
        self._columns: dict[str, tuple[array[int], array[int], list[str | None], array[float]]] = {
            item_id: (array("q"), array("b"), [], array("d")) for item_id in item_ids
        }
        self._left_out: dict[str, dict[str, list[int]]] = {key: {} for key in self._columns}

    def read(self, history: History, scope: Scope) -> None:
        """No response may be in two scopes. Those to other items are passed over."""
        rules, columns = self._rules, self._columns
        for each in responses.in_effect(history, scope, self._up_to):
            if each.item not in columns:
                continue
            if (score := rules.counted(each)) is None:
                self._left_out[each.item].setdefault(rules.reason(each), []).append(each.examinee)
                continue
            examinees, scores, options, seconds = columns[each.item]
            examinees.append(each.examinee)
            scores.append(score)
            options.append(each.option and intern(each.option))
            seconds.append(nan if each.seconds is None else each.seconds)

    def answers(self) -> dict[str, Answers]:
        """This uses the reader up."""
        return {item_id: self._take(item_id) for item_id in list(self._columns)}

    def _take(self, item_id: str) -> Answers:
        examinees, scores, options, seconds = self._columns.pop(item_id)
        order = np.argsort(examinees)
        return Answers(
            np.array(examinees, np.intp)[order],
            np.array(scores, np.intp)[order],
            list(map(options.__getitem__, order.tolist())),
            np.array(seconds)[order],
            self._left_out[item_id],
        )


def scores_of(
    history: History, rules: Rulebook, numbers: Sequence[int], up_to: int
) -> list[tuple[int, str, int]]:
    """The examinee, item and score of every response of theirs that counts."""
    found = responses.counted(history, rules, Scope(examinees=numbers), up_to)
    return [(each.examinee, each.item, score) for each, score in found]


def takers(history: History, score: Scorer, numbers: Sequence[int], up_to: int) -> Takers:
    """Those of these examinees who were stored by the fact `up_to`, and have not been erased."""
    db, own, rules = history.connection, history.calibration, score.rules
    eventful = select(_v.examinee).where(_v.calibration == own, _v.examinee.in_(numbers))
    changed = set(db.scalars(eventful.where(_v.kind.in_(("evidence_replaced", "stopped")))))
    query = select(_e.number, _e.seq, _e.source, _e.bank_version, _e.evidence)
    rows = db.execute(query.where(_e.calibration == own, _e.number.in_(numbers))).all()
    found: dict[int, tuple[str | None, bool, list[int]]] = {}
    coders: dict[int, _FirstCodes] = {}
    unusual = []
    for number, seq, source, version, text in rows:
        if seq == t.BLANKED or history.counts_from(seq, source) > up_to:
            continue
        evidence = orjson.loads(text)
        sent = evidence.get("responses")
        if number in changed or sent is None or rules.bank_versions(number, sent):
            unusual.append(number)
            continue
        if version not in coders:
            coders[version] = _FirstCodes(score.bank, version)
        first, sent = coders[version], rules.evidence(number, sent)
        try:
            codes = [first[r["item_id"]] + r["score"] for r in sent if r["score"] is not None]
        except (KeyError, Invalid):  # it has an item that had been removed from the bank
            unusual.append(number)
            continue
        teaches = not evidence.get("provisional") and number not in rules.voided
        found[number] = evidence.get("group"), teaches, codes
    reported = {}
    arrivals = history.among(t.examinee, "number", unusual)
    for each in recall.examinees(history, score, arrivals, up_to, with_turns=False):
        if isinstance(each.ability, ScoredAbility):
            found[each.number] = each.group, each.teaches, each.ability.codes.tolist()
        else:
            found[each.number], reported[each.number] = (each.group, each.teaches, []), each.ability
    order = sorted(found)
    groups, teach = [found[n][0] for n in order], [found[n][1] for n in order]
    vectors = [found[n][2] for n in order]
    flat = np.fromiter(chain.from_iterable(vectors), np.int32)
    return Takers(order, groups, teach, list(map(len, vectors)), flat, reported)


class _FirstCodes(dict[str, int]):
    """By item, the code of a score of 0 under one version of the bank."""

    def __init__(self, bank: Bank, version: int) -> None:
        self._bank, self._version = bank, version

    def __missing__(self, item_id: str) -> int:
        if (code := self._bank.first_code_at(item_id, self._version)) is None:
            raise KeyError(item_id)
        self[item_id] = code
        return code
