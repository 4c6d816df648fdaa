"""BILOG-MG's `.PAR`: two titles, the counts of items, then a row of fixed fields for each item."""

import math
import re
from collections.abc import Iterable, Iterator

from calibrant.formats.cells import text
from calibrant.formats.items import records
from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry

# An item's name and its subtest's, then ten numbers with five decimals.
SIGNATURE = re.compile(r"^.{16}([ \d-]{4}\.\d{5}){10}", re.MULTILINE)

_TITLES = 2
_ROUNDED = 0.01


def entries(lines: Iterable[str], context: Context) -> Iterator[Entry]:
    records.scale_remark("BILOG-MG", context)
    subtests, count, expected = set(), 0, None
    for row, line in enumerate(lines, 1):
        if not line.strip() or (row <= _TITLES and not SIGNATURE.match(line)):
            continue
        if not count and line.replace(" ", "").strip().isdecimal():
            if row == _TITLES + 1:
                expected = Entry(f"{context.name}, row {row}").number("count", line[4:8])
            continue
        entry, count = Entry(f"{context.name}, row {row}"), count + 1
        records.name_item(entry, line[:8], "characters 1 to 8")
        intercept, _, a, se_a, b, se_b, _, _, c = records.fixed_numbers(entry, line, 16, 9)
        if a == 0 and context.purpose != "pretest":
            context.notes.left_out_rows["with no parameters"].append(entry.values["id"])
            continue
        if not math.isclose(intercept, -a * b, rel_tol=_ROUNDED, abs_tol=_ROUNDED):
            raise entry.refuse(None, "the intercept is not −slope × threshold, as BILOG-MG's is")
        entry.values.update(a=a, b=b, c=c, se_a=se_a or None, se_b=se_b or None)
        subtests.add(text(line[8:16]))
        yield entry
    records.check_count(count, expected, context)
    if len(subtests) > 1:
        context.notes.remark("The subtests, which BILOG-MG scales apart, are read as one bank.")
