"""Telling whether a response file holds scores or options, and scoring options by the keys."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.inputs import OperationalItem, PretestItem
from calibrant.engine.items.keys import options_of
from calibrant.formats.cells import text
from calibrant.formats.response_cells import NONE, Answers, NoScore, Numbers, compared, score_in
from calibrant.formats.source import bad_file
from calibrant.formats.table import Table

Keys = Mapping[str, Sequence[str]]  # the right options, by item id

NO_KEY = "-"
# Scored 0 or 1, keyed items have other cells only by mistake. As options, half or more are others.
_LEAST_OTHERS = 0.1


class Entries(NamedTuple):
    """A column for each thing known of a response."""

    row: Numbers
    examinee: Numbers
    item: Numbers
    answer: NDArray[np.int16]


def keys_of(items: Sequence[OperationalItem | PretestItem]) -> Keys:
    """A key tells right from wrong, so it scores no item with more scores than that."""
    keyed = (item for item in items if item.key)
    return {item.id: options_of(item.key) for item in keyed if _highest_score(item) == 1}


def _highest_score(item: OperationalItem | PretestItem) -> int:
    return len(item.steps) if isinstance(item, OperationalItem) else item.max_score


def listed_keys(key: Sequence[str], items: Sequence[str], name: str) -> Keys:
    """From a key for each item in turn."""
    if len(key) != len(items):
        advice = "" if items else "; name them with --item-ids"
        raise bad_file(name, f"--key has {len(key):,} keys, for {len(items):,} items{advice}")
    pairs = zip(items, key, strict=True)
    return {item: [] if own == NO_KEY else text(own).split("|") for item, own in pairs}


def scored(
    entries: Entries, items: list[str], answers: Answers, keys: Keys, held: str | None, table: Table
) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """Each response's score, and which items' cells are options. `held` is what the user says."""
    score = answers.scores()[entries.answer]
    right = [{compared(option) for option in keys.get(item, ())} for item in items]
    by_key = np.array(list(map(bool, right)))
    if by_key.any():
        by_key &= _hold_options(entries, score, right, held, table)
    if by_key.any():
        spelled = [None if each in answers.wrong else compared(each) for each in answers.numbers]
        numbers = {option: k for k, option in enumerate(spelled) if option is not None}
        pairs = [
            item * len(spelled) + numbers[option]
            for item, own in enumerate(right)
            for option in own & numbers.keys()
        ]
        option = np.array([numbers.get(each or "", k) for k, each in enumerate(spelled)])
        at = np.flatnonzero(by_key[entries.item])
        chosen = entries.item[at].astype(np.int64) * len(spelled) + option[entries.answer[at]]
        score[at] = np.isin(chosen, pairs)
        if not score[at].any():
            cause = "no response is its item's key. If the file holds scores, give --cells scores"
            raise bad_file(table.name, cause)
    if (unscored := np.flatnonzero(score == NONE)).size:
        at = unscored[entries.row[unscored].argmin()]
        item, cell = items[entries.item[at]], list(answers.numbers)[entries.answer[at]]
        cause = NoScore(cell).about(f"item {item!r:.64}")
        if keys.get(item):
            cause = (
                f"item {item!r:.64} has {cell!r:.64} among scores. If that is a code, name it with "
                "--missing or --wrong; if all are options, give --cells options"
            )
        raise table.refuse(int(entries.row[at]), None, cause)
    return score, by_key


def _hold_options(
    entries: Entries, score: NDArray[np.int8], right: list[set[str]], held: str | None, table: Table
) -> NDArray[np.bool_] | bool:
    """For each item, if it has a key."""
    if held:
        return held == "options"
    keyed = np.array(list(map(bool, right)))
    counts = np.bincount(entries.item, minlength=len(right))
    others = np.bincount(entries.item[(score != 0) & (score != 1)], minlength=len(right))
    like_scores = [{score_in(option) for option in own} for own in right]
    if others[keyed].sum() > _LEAST_OTHERS * counts[keyed].sum():
        # Among letters, an item with nothing but 0 and 1 has been scored already.
        return np.asarray((others > 0) | [own != {NONE} for own in like_scores])
    if any(0 in own for own, count in zip(like_scores, counts, strict=True) if count):
        cause = (
            "a key is 0 or false, so the cells could be scores or options; say which with --cells"
        )
        raise bad_file(table.name, cause)
    return False
