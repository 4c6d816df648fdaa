"""flexMIRT's parameter file (`-prm.txt`): tabs, no header, slopes and intercepts with D = 1."""

import re
from collections.abc import Iterable, Iterator

from scipy.special import expit

from calibrant.formats.entry import Entry

# Row type, label, group, dimensions and model.
START = re.compile(rb"(\xef\xbb\xbf)?\s*[01]\t[^\t\n]*(\t *\d+ *){3}\t")

_LEADING = ("type", "id", "group", "dimensions", "model", "categories")
_PARAMETERS = {1: ("c", "b", "a"), 2: ("b", "a")}  # as logit c, intercept and slope


def entries(lines: Iterable[str], name: str) -> Iterator[Entry]:
    for row, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        if cells[0] not in ("", "0"):  # type 0 describes a group of examinees
            yield _entry(Entry(f"{name}, row {row}"), cells)


def _entry(entry: Entry, cells: list[str]) -> Entry:
    def read(key: str, column: int) -> float:
        entry.columns[key] = f"column {column + 1}"
        return entry.number(key, cells[column] if column < len(cells) else "")

    if cells[0] != "1" or len(cells) < len(_LEADING):
        raise entry.refuse(None, "this is neither an item (type 1) nor a group (type 0)")
    entry.values["id"], entry.columns["id"] = cells[1], "column 2"
    leading = {key: read(key, k) for k, key in enumerate(_LEADING) if key != "id"}
    if leading["dimensions"] != 1:
        raise entry.refuse("dimensions", "only one dimension is supported")
    if leading["categories"] != 2:
        cause = (
            f"an item of {cells[5]} categories is polytomous, and those are not read from "
            "flexMIRT's files. Give it in a table, with model, a, b1, b2 and so on"
        )
        raise entry.refuse("categories", cause)
    keys = _PARAMETERS.get(int(leading["model"])) if leading["model"] in _PARAMETERS else None
    if keys is None:
        raise entry.refuse("model", "the model must be 1 (3PL) or 2 (graded, with 2 categories)")
    if len(cells) > len(_LEADING) + len(keys):
        raise entry.refuse("model", f"model {cells[4]} has only {len(keys)} parameters")
    found = {key: read(key, k) for k, key in enumerate(keys, len(_LEADING))}
    entry.values.update(a=found["a"], c=float(expit(found["c"])) if "c" in found else 0.0)
    entry.values["b"] = entry.threshold_at(found["b"])
    return entry
