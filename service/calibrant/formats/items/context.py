"""What a reader is told about its file, and what it tells the user in return."""

import shlex
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Literal

from calibrant.formats.limits import Limits
from calibrant.formats.tables.table import FoundColumns
from calibrant.schemas.files import FileOptions
from calibrant.wording import some

Purpose = Literal["bank", "revision", "pretest"]


@dataclass
class Notes:
    layout: str = ""
    found: FoundColumns | None = None
    left_out_columns: list[str] = field(default_factory=list)
    extra_columns: list[str] = field(default_factory=list)  # kept as text beside the items
    # By the reason: each row's item, or else its place.
    left_out_rows: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: list[str] = field(default_factory=list)

    def remark(self, sentence: str) -> None:
        if sentence not in self.remarks:
            self.remarks.append(sentence)

    def sentences(self, every_row: bool = False) -> list[str]:
        listed = {
            "Columns left out": ", ".join(self.left_out_columns),
            "Columns left out of the curves, and kept as text": ", ".join(self.extra_columns),
        }
        for reason, rows in self.left_out_rows.items():
            listed[f"Rows left out, {reason}"] = ", ".join(rows) if every_row else some(rows)
        found = [f"{what}: {names}." for what, names in listed.items() if names] + self.remarks
        # These names were never checked, and a terminal would obey a control character.
        return [each if each.isprintable() else repr(each)[1:-1] for each in found]


@dataclass
class Context:
    name: str
    options: FileOptions
    limits: Limits
    purpose: Purpose
    notes: Notes
    scale: float = 1.0
    known: Container[str] = ()  # the ids in the bank that the file revises
    units_are_sets: bool = False

    def is_whole(self, item_id: str) -> bool:
        """Whether the file must give all of this item's parameters."""
        return self.purpose != "pretest" and item_id not in self.known

    def to_ignore(self, title: str) -> str:
        """The option that ignores a column.

        It names the file, or it would also drop an item with that heading from a response file.
        """
        file = "items" if self.purpose == "pretest" else "bank"
        return f"--ignore {shlex.quote(f'{file}:{title}')}"


def to_map(field: str, title: str) -> str:
    return f"--column {shlex.quote(f'{field}={title}')}"
