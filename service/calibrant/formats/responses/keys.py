"""Telling whether a response file holds scores or options, and scoring options by the keys."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items.keys import folded, options_of
from calibrant.formats.cells import Codes, is_missing, text
from calibrant.formats.responses.cells import NONE, Answers, NoScore, score_in
from calibrant.formats.responses.columns import KEY_ROWS, Columns
from calibrant.formats.responses.entries import Entries
from calibrant.formats.source import bad_file
from calibrant.formats.tables.chunks import Row
from calibrant.formats.tables.table import Table
from calibrant.schemas.files import FileOptions
from calibrant.wording import some

Keys = Mapping[str, Sequence[str]]  # the right options, by item id

NO_KEY = "-"
# The keyed items' cells are taken for options if more than this share is neither 0 nor 1. Among
# scores only mistakes are, and among options half or more.
_LEAST_OTHERS = 0.1


def keys_of(items: Sequence[OperationalItem | PretestItem]) -> Keys:
    """The keys of the items scored 0 or 1. A key can't give partial credit."""
    keyed = (item for item in items if item.key)
    return {item.id: options_of(item.key) for item in keyed if _highest_score(item) == 1}


def _highest_score(item: OperationalItem | PretestItem) -> int:
    return len(item.steps) if isinstance(item, OperationalItem) else item.max_score


class Scoring:
    """An item's key comes from `--key`, else from the item files, else from a row of keys."""

    def __init__(self, columns: Columns, options: FileOptions, keys: Keys) -> None:
        self._columns, self._options, self._keys = columns, options, keys
        self._table, self._row = columns.table, _take_row_of_keys(columns)
        listed = (*options.key, *_keys_in(self._row, columns))
        right = {folded(each) for own in listed for each in own.split("|")}
        right |= {folded(each) for own in keys.values() for each in own}
        self.answers = Answers(columns.table.missing, Codes(options.wrong), right)
        self.notes: list[str] = []

    def scores(
        self, entries: Entries, items: list[str], in_file_order: list[str]
    ) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """Each response's score, and which items' cells are options."""
        keys = self._all_keys(in_file_order)
        return _scored(entries, items, self.answers, keys, self._held(keys), self._table)

    def _all_keys(self, items: list[str]) -> Keys:
        if self._columns.item is not None:
            items = list(map(text, self._options.item_ids))
        given = self._listed(self._options.key, items, "--key")
        in_row = self._listed(_keys_in(self._row, self._columns), items, "the row of keys")
        keys = {**in_row, **self._keys, **given}
        if in_row:
            self.notes.append(f"row {self._table.header_row + 1} holds keys, and is no examinee")
        for source, own in ("that row", in_row), ("the item files", self._keys):
            overruled = [i for i in own if own[i] and _folded(own[i]) != _folded(keys[i])]
            if overruled:
                self.notes.append(f"keys in {source} that others overrule: {some(overruled)}")
        return keys

    def _listed(self, key: Sequence[str], items: Sequence[str], source: str) -> Keys:
        """Pair a list of keys with the items, in order."""
        if key and len(key) != len(items):
            advice = "" if items else "; name them with --item-ids"
            cause = f"{source} has {len(key):,} keys, for {len(items):,} items{advice}"
            raise bad_file(self._table.name, cause)
        pairs = zip(items, key, strict=False)
        return {item: [] if own == NO_KEY else text(own).split("|") for item, own in pairs}

    def _held(self, keys: Keys) -> str | None:
        """`options` or `scores`, where the user or the columns say what keyed items' cells hold."""
        columns, options = self._columns, self._options
        if columns.score is not None and columns.option is not None:
            if options.key:
                cause = f"to score by --key, --ignore the {self._table.place(columns.score)}"
                raise bad_file(self._table.name, cause)
            return "scores"
        held = options.cells or ("options" if options.key or columns.option is not None else None)
        if held == "options" and not keys:
            raise bad_file(self._table.name, "options can't be scored, since no item has a key")
        return held


def _take_row_of_keys(columns: Columns) -> Row:
    """Scanners and teachers put the keys in the first row, with KEY for its examinee."""
    table, named = columns.table, columns.examinee
    if named is None or columns.item is not None or table.is_export:
        return []
    for row in table.first_rows()[:1]:
        if text(row[named]).casefold() in KEY_ROWS:
            table.skip_first_row()
            return row
    return []


def _keys_in(row: Row, columns: Columns) -> list[str]:
    if not row:
        return []
    if columns.strings is not None:
        keys = list(row[columns.strings])
    else:
        keys = [
            row[k] for k in columns.free if columns.table.header[k] or not columns.table.header_row
        ]
    return [NO_KEY if is_missing(key) else key for key in keys]


def _folded(key: Sequence[str]) -> set[str]:
    return set(map(folded, key))


def _scored(
    entries: Entries, items: list[str], answers: Answers, keys: Keys, held: str | None, table: Table
) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    score = answers.scores()[entries.answer]
    right = [_folded(keys.get(item, ())) for item in items]
    by_key = np.array(list(map(bool, right)))
    if by_key.any():
        by_key &= _hold_options(entries, score, right, held, table)
    if by_key.any():
        spelled = [None if each in answers.wrong else folded(each) for each in answers.numbers]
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
    """For each keyed item, whether its cells are options. One answer may stand for all."""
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
