"""One item as a file states it, whatever the layout."""

from dataclasses import dataclass, field
from typing import Any

from calibrant.errors import Invalid
from calibrant.formats.source import bad_file


@dataclass
class Entry:
    place: str
    # The fields of an item, and `scale` where the file states D. None is a place left empty.
    values: dict[str, Any] = field(default_factory=dict)
    # Where each field stands within `place`, for messages.
    columns: dict[str, str] = field(default_factory=dict)

    def refuse(self, key: str | None, cause: str) -> Invalid:
        column = self.columns.get(key or "")
        named = self.values.get("id")
        item = f" (item {named[:64]!r})" if key != "id" and isinstance(named, str) else ""
        return bad_file(f"{self.place}, {column}{item}" if column else self.place + item, cause)

    def polytomous(self, key: str, what: str) -> Invalid:
        return self.refuse(key, f"{what} is polytomous, and only items scored 0 or 1 are supported")

    def set_intercept(self, intercept: float) -> None:
        """Take b from the slope-intercept form a·θ + intercept, which has D = 1."""
        if self.values["a"] == 0:
            raise self.refuse("a", "a slope of 0 leaves the difficulty undefined")
        self.values.update(b=-intercept / self.values["a"], scale=1.0)
