"""One item as a file states it, whatever the layout."""

from dataclasses import dataclass, field
from typing import Any

from calibrant.errors import Invalid
from calibrant.formats.cells import number
from calibrant.formats.model_names import model_named
from calibrant.formats.source import bad_file
from calibrant.irt.models import ResponseModel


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

    def number(self, key: str, cell: str) -> float:
        try:
            return number(cell)
        except ValueError as error:
            raise self.refuse(key, str(error)) from None

    def set_model(self, name: str) -> ResponseModel:
        try:
            model = model_named(name)
        except ValueError as error:
            raise self.refuse("model", str(error)) from None
        self.values["model"] = model.name
        return model

    def threshold_at(self, intercept: float) -> float:
        """From the slope-intercept form a·θ + intercept, which has D = 1."""
        slope: float = self.values.setdefault("a", 1.0)
        if slope == 0:
            raise self.refuse("a", "a slope of 0 leaves the difficulty undefined")
        self.values["scale"] = 1.0
        return -intercept / slope
