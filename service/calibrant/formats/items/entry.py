"""One item as a file states it, whatever the layout."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from calibrant.errors import Invalid
from calibrant.formats.cells import number
from calibrant.formats.model_names import model_named
from calibrant.formats.source import bad_file
from calibrant.irt.models import MAX_SCORE, MODELS, ResponseModel

_SHORT = 32  # characters
cached_number = lru_cache(1024)(number)  # a small compressed file can repeat a number very often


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
            return cached_number(cell) if len(cell) <= _SHORT else number(cell)
        except ValueError as error:
            raise self.refuse(key, str(error)) from None

    def count(self, key: str, cell: str, lowest: int) -> int:
        """A highest score, for which `lowest` is 1, or a number of categories, from 2."""
        count, highest = self.number(key, cell), lowest + MAX_SCORE - 1
        if not (count.is_integer() and lowest <= count <= highest):
            cause = f"{cell.strip()!r:.64} is not a whole number from {lowest} to {highest}"
            raise self.refuse(key, cause)
        return int(count)

    @property
    def model(self) -> ResponseModel | None:
        return MODELS.get(self.values.get("model", ""))

    def set_model(self, name: str) -> None:
        try:
            self.values["model"] = model_named(name).name
        except ValueError as error:
            raise self.refuse("model", str(error)) from None

    def imply_model(self, implied: str, said: str | None) -> None:
        """Set the model that the headings imply, or one of its family that is named."""
        model = self.model or MODELS[said or implied]
        if model.curve != MODELS[implied].curve:
            cause = (
                f"the thresholds' headings are a {implied.upper()}'s, not a {model.name.upper()}'s"
            )
            raise self.refuse("model", cause)
        self.values["model"] = model.name

    def set_thresholds(self, thresholds: list[float], model: str) -> None:
        """With one threshold every model gives the 2PL's curve, so the item is left a 0/1 item."""
        if len(thresholds) == 1:
            self.values.update(b=thresholds[0], c=self.values.get("c") or 0.0)
        else:
            self.values.update(thresholds=thresholds, model=model, max_score=len(thresholds), c=0.0)

    def move(self, source: str, target: str) -> None:
        """Read a value as another field. Messages still point to where it stands."""
        self.values[target] = self.values.pop(source)
        self.columns[target] = self.columns.get(source, "")

    def threshold_at(self, intercept: float) -> float:
        """The threshold for an intercept of the form a·θ + intercept, which has D = 1."""
        slope: float | None = self.values.get("a")
        if slope is None:
            raise self.refuse("a", "an intercept needs its slope, which is missing")
        if slope == 0:
            raise self.refuse("a", "a slope of 0 leaves the difficulty undefined")
        self.values.setdefault("scale", 1.0)
        return -intercept / slope
