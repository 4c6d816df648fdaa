"""An item file, from its bytes to checked items and a list of what was left out."""

import io
import math
import reprlib
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import ValidationError

from calibrant.engine.inputs.items import MAX_ITEMS, Item, OperationalItem, PretestItem
from calibrant.errors import Invalid
from calibrant.formats.items import layouts
from calibrant.formats.items.context import Context, Notes, Purpose
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.reporting_scale import on_theta
from calibrant.formats.limits import Budget, of_item_file
from calibrant.formats.source import bad_file, too_large, unpack
from calibrant.irt.models import MODELS
from calibrant.schemas.files import NO_OPTIONS, FileOptions, Upload
from calibrant.validation import explain

if TYPE_CHECKING:
    from calibrant.schemas.bank import BankChange

MAX_ENEMIES = 10 * MAX_ITEMS  # of all items together

_LISTS = {"enemies": "enemies", "groups": "groups", "requires": "required items"}
_BANK_FIELDS = OperationalItem.model_fields
_Item = TypeVar("_Item", bound=Item)


class ItemFile:
    """Call one of `bank`, `revision` and `pretest`, once. `notes` then says what was left out."""

    def __init__(self, data: bytes, name: str, options: FileOptions = NO_OPTIONS) -> None:
        self._data, self._name, self._options = data, name, options
        self.notes = Notes()
        self.places: dict[str, str] = {}  # by id, the file and the row in which each item stands

    @property
    def warnings(self) -> list[str]:
        return [f"{self._name}: {sentence}" for sentence in self.notes.sentences()]

    def bank(self, scale: float) -> list[OperationalItem]:
        """Operational items. A file that states a D other than `scale` is refused."""
        return self._read(OperationalItem, _stated, "bank", scale=scale)

    def revision(self, scale: float, max_scores: Mapping[str, int]) -> list["BankChange"]:
        """Changes, in only the fields that the file has. `max_scores` are the bank's now."""
        from calibrant.schemas.bank import BankChange  # it brings in much that `fit` never uses

        changes = self._read(BankChange, _sent, "revision", scale=scale, known=max_scores)
        for change in changes:
            _refuse_lost_scores(change, max_scores.get(change.id, 1), self._name)
        return changes

    def pretest(self, units_are_sets: bool = False) -> list[PretestItem]:
        """Items to calibrate. Only their ids are needed."""
        return self._read(PretestItem, _with_max_score, "pretest", units_are_sets=units_are_sets)

    def _read(
        self,
        kind: type[_Item],
        values_of: Callable[[Entry], dict[str, Any]],
        purpose: Purpose,
        **known: Any,
    ) -> list[_Item]:
        name, options, limits = self._name, self._options, of_item_file(len(self._data))
        context = Context(name, options, limits, purpose, self.notes, **known)

        def content() -> io.BufferedReader:
            return unpack(io.BytesIO(self._data), name, limits.unpacked, encoding=options.encoding)

        found = _items(kind, layouts.entries(content, context), context, values_of)
        items, self.places = [item for item, _ in found], {item.id: at for item, at in found}
        if purpose == "pretest" or (options.origin, options.unit) == (0, 1):
            return items
        fields = on_theta([item.model_dump(exclude_unset=True) for item in items], context)
        return [_checked(kind, each, Entry(name, each)) for each in fields]


def read_bank(data: bytes, name: str, scale: float) -> list[OperationalItem]:
    return ItemFile(data, name).bank(scale)


def read_pretest(data: bytes, name: str, units_are_sets: bool = False) -> list[PretestItem]:
    return ItemFile(data, name).pretest(units_are_sets)


def read_files(
    bank: Upload | None, items: Upload | None, scale: float, units_are_sets: bool = False
) -> tuple[list[OperationalItem], list[PretestItem], list[str]]:
    """A bank and pretest items, either of which may be absent, and what was left out of them."""
    of_bank, of_items = (ItemFile(*file) if file else None for file in (bank, items))
    operational = of_bank.bank(scale) if of_bank else []
    pretest = of_items.pretest(units_are_sets) if of_items else []
    return operational, pretest, [w for file in (of_bank, of_items) if file for w in file.warnings]


def _stated(entry: Entry) -> dict[str, Any]:
    return {key: value for key, value in entry.values.items() if value is not None}


def _with_max_score(entry: Entry) -> dict[str, Any]:
    values = _stated(entry)
    if isinstance(values.get("thresholds"), list):
        values.setdefault("max_score", len(values["thresholds"]))
    return values


def _sent(entry: Entry) -> dict[str, Any]:
    """A revision's fields. An empty cell resets its field, but id, a and b have no default."""
    values = _stated(entry)
    for key in (entry.values.keys() - values.keys()) & _BANK_FIELDS.keys():
        if key in ("id", "a", "b"):
            raise entry.refuse(key, "the value is missing")
        values[key] = _BANK_FIELDS[key].get_default(call_default_factory=True)
    return values


def _refuse_lost_scores(change: "BankChange", max_score: int, name: str) -> None:
    """Refuse fewer thresholds than the item has, unless the file shows that this is meant.

    A file with only b1 may be meant to move the first threshold, and not to drop the others.
    """
    sent = change.model_dump(exclude_unset=True)
    is_meant = sent.get("max_score") or (sent.get("model") and not MODELS[sent["model"]].polytomous)
    if 0 < (count := len(sent.get("thresholds") or ())) < max_score and not is_meant:
        cause = (
            f"item {change.id!r} has {max_score} thresholds, and the file gives {count}. "
            "Give them all, or give its new max_score"
        )
        raise bad_file(name, cause)


def _check_scale(entry: Entry, scale: float) -> None:
    own = entry.values.get("scale")
    if own is None or (isinstance(own, int | float) and math.isclose(own, scale, rel_tol=1e-6)):
        return
    stated = reprlib.repr(own)
    cause = (
        f"the file's parameters have D = {stated}, which contradicts the scale {scale:g}. "
        "Give the file's D as the scale"
    )
    raise Invalid("scale_mismatch", entry.refuse("scale", cause).detail)


def _checked(kind: type[_Item], fields: dict[str, Any], entry: Entry) -> _Item:
    try:
        return kind(**fields)
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0]) if first["loc"] else None
        raise entry.refuse(key, explain([first])) from None


def _check_repeat(entry: Entry, item: Item, first: Item, place: str) -> None:
    """Allow an identical repeat in a bank, which may list an item once for each booklet.

    In a mere list of ids, a repeat is more likely a mistake.
    """
    cause = f"item {item.id!r} is already in {place}"
    if vars(first) | {"extra": None} != vars(item) | {"extra": None}:
        raise entry.refuse("id", f"{cause}, with other values. Keep one of the two")
    if {"a", "b"}.isdisjoint([*entry.values, *entry.columns]):
        raise entry.refuse("id", cause)


def _items(
    kind: type[_Item],
    entries: Iterator[Entry],
    context: Context,
    values_of: Callable[[Entry], dict[str, Any]],
) -> list[tuple[_Item, str]]:
    """Each with its place."""
    name, fields = context.name, kind.model_fields.keys()
    found: dict[str, tuple[_Item, str]] = {}
    budgets = {key: Budget(name, MAX_ENEMIES, _LISTS[key]) for key in _LISTS.keys() & fields}
    rows = Budget(name, 2 * MAX_ITEMS, "rows of items, repeated ones included")
    for entry in entries:
        if context.purpose != "pretest":
            _check_scale(entry, context.scale)
        values = values_of(entry)
        item = _checked(kind, {key: values[key] for key in fields & values.keys()}, entry)
        rows.spend(1)
        for key, budget in budgets.items():
            budget.spend(len(values.get(key, ())))
        first, place = found.setdefault(item.id, (item, entry.place))
        if len(found) > MAX_ITEMS:
            raise too_large(name, f"{MAX_ITEMS:,} items")
        if first is not item:
            _check_repeat(entry, item, first, place.removeprefix(f"{name}, "))
            context.notes.left_out_rows["as repeats of an earlier row"].append(item.id)
    if not found:
        raise bad_file(name, " ".join(["the file holds no items.", *context.notes.sentences()]))
    return list(found.values())
