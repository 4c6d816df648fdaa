"""Winsteps' SFILE: the Andrich thresholds, which are added to each item's measure."""

import re
from collections import defaultdict
from collections.abc import Mapping

from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.source import bad_file
from calibrant.irt.models import MAX_SCORE

_NAME = "the SFILE"
_EVERY_ITEM = ""
_OWN_SCALE = "0"  # the grouping of items that share thresholds with no other


class Thresholds:
    """`groupings` has each item's Winsteps grouping, by its entry number.

    The SFILE lists a grouping's thresholds under just one of its items.
    """

    def __init__(self, context: Context, groupings: Mapping[str, str]) -> None:
        self._groupings = groupings
        self._of_item = _read(context.options.sfile or "")
        if context.options.sfile is not None and not self._of_item:
            raise bad_file(_NAME, "it holds no thresholds")
        for position in self._of_item.keys() - {_EVERY_ITEM, *groupings}:
            context.notes.left_out_rows["in the SFILE, of entries that the file lacks"] += [
                position
            ]
        self._of_grouping = {groupings.get(k): found for k, found in self._of_item.items()}
        self._of_grouping.pop(_OWN_SCALE, None)

    def of(self, position: str) -> list[float]:
        return (
            self._of_item.get(position)
            or self._of_grouping.get(self._groupings[position])
            or self._of_item.get(_EVERY_ITEM, [])
        )


def _read(text: str) -> dict[str, list[float]]:
    """Rows are `category threshold`, or `item category threshold`."""
    scales: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
    for row, line in enumerate(text.splitlines(), 1):
        cells = re.findall(r'[^\s,"]+', line.partition(";")[0])
        if not cells or (not scales and cells[0][0].isalpha()):  # a comment or a heading
            continue
        entry = Entry(f"{_NAME}, row {row}")
        if len(cells) not in (2, 3) or not all(re.fullmatch(r"\d{1,9}", c) for c in cells[:-1]):
            raise entry.refuse(None, "expected an item's number, a category and a threshold")
        scale = scales[cells[0].lstrip("0") if len(cells) == 3 else _EVERY_ITEM]
        category = int(cells[-2])
        if scale and category != scale[-1][0] + 1:
            raise entry.refuse(None, f"category {category} doesn't follow {scale[-1][0]}")
        if len(scale) > MAX_SCORE:
            raise entry.refuse(None, f"an item has at most {MAX_SCORE} thresholds")
        scale.append((category, entry.number("threshold", cells[-1])))
    # Winsteps lists the lowest category with a 0, and a file typed by hand may leave it out.
    return {
        position: [value for _, value in (scale[1:] if 0 in scale[0] else scale)]
        for position, scale in scales.items()
    }
