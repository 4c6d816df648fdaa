"""Reading an item file, whose layout is recognised from its content."""

import codecs
import io
import math
import re
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from calibrant.engine.inputs import MAX_ITEMS, Item, OperationalItem, PretestItem
from calibrant.errors import Invalid
from calibrant.formats import flexmirt, layouts, qti
from calibrant.formats.entry import Entry
from calibrant.formats.limits import Budget, Limits, of_item_file
from calibrant.formats.markup import Markup
from calibrant.formats.report import ReportedItem
from calibrant.formats.source import bad_file, too_large, unpack
from calibrant.formats.table import Shape, Table, open_table, text_lines
from calibrant.irt.models import MODELS
from calibrant.schemas.bank import BankChange
from calibrant.schemas.files import NO_OPTIONS, FileOptions, Upload
from calibrant.validation import explain

MAX_ENEMIES = 10 * MAX_ITEMS  # of all items together
MAX_JSON_CONTAINERS = 6 * MAX_ITEMS  # an item has a few lists

_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[{\]])')
_JSON_FIELDS = {*ReportedItem._fields, *PretestItem.model_fields, "item_id", "scale"}
_LISTS = {"enemies": "enemies", "groups": "groups", "requires": "required items"}
_BANK_FIELDS = OperationalItem.model_fields
_Item = TypeVar("_Item", bound=Item)


class ItemFile:
    def __init__(self, data: bytes, name: str, options: FileOptions = NO_OPTIONS) -> None:
        self._file = data, name, options
        self._name = name
        self.notes: list[str] = []

    def bank(self, scale: float) -> list[OperationalItem]:
        """Operational items. A file that states a D other than `scale` is refused."""
        entries = _entries(*self._file, layouts.BANK, layouts.bank_entries)
        return _items(OperationalItem, (_on_scale(e, scale) for e in entries), self._name, _stated)

    def revision(self, scale: float, max_scores: Mapping[str, int]) -> list[BankChange]:
        """Changes to operational items, in only the fields that the file has."""
        of_table = partial(layouts.bank_entries, revised=max_scores)
        entries = _entries(*self._file, layouts.REVISION, of_table, whole=False)
        changes = _items(BankChange, (_on_scale(e, scale) for e in entries), self._name, _sent)
        for change in changes:
            _refuse_lost_scores(change, max_scores.get(change.id, 1), self._name)
        return changes

    def pretest(self, units_are_sets: bool = False) -> list[PretestItem]:
        """Items to calibrate. Only their ids are needed."""
        of_table = partial(layouts.pretest_entries, units_are_sets=units_are_sets)
        entries = _entries(*self._file, layouts.PRETEST, of_table)
        return _items(PretestItem, map(_with_max_score, entries), self._name, _stated)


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
    return operational, pretest, [n for file in (of_bank, of_items) if file for n in file.notes]


def _refuse_lost_scores(change: BankChange, max_score: int, name: str) -> None:
    """A file with only b1 may be meant to move the first threshold, and not to drop the others."""
    sent = change.model_dump(exclude_unset=True)
    is_meant = sent.get("max_score") or (sent.get("model") and not MODELS[sent["model"]].polytomous)
    if 0 < (count := len(sent.get("thresholds") or ())) < max_score and not is_meant:
        cause = (
            f"item {change.id!r} has {max_score} thresholds, and the file gives {count}. "
            "Give them all, or give its new max_score"
        )
        raise bad_file(name, cause)


def _with_max_score(entry: Entry) -> Entry:
    thresholds = entry.values.get("thresholds")
    if isinstance(thresholds, list) and entry.values.get("max_score") is None:
        entry.values["max_score"] = len(thresholds)
    return entry


def _stated(entry: Entry) -> dict[str, Any]:
    return {key: value for key, value in entry.values.items() if value is not None}


def _sent(entry: Entry) -> dict[str, Any]:
    """An empty place resets its field, as it would in a new item. A slope is never guessed."""
    values = _stated(entry)
    for key in (entry.values.keys() - values.keys()) & _BANK_FIELDS.keys():
        if key in ("id", "a", "b"):
            raise entry.refuse(key, "the value is missing")
        values[key] = _BANK_FIELDS[key].get_default()
    return values


def _entries(
    data: bytes,
    name: str,
    options: FileOptions,
    shape: Shape,
    of_table: Callable[[Table], Iterator[Entry]],
    whole: bool = True,
) -> Iterator[Entry]:
    limits = of_item_file(len(data))
    content = unpack(io.BytesIO(data), name, limits.unpacked, encoding=options.encoding)
    start = content.peek()
    if qti.START.match(start):
        return qti.entries(Markup(name, limits).elements(content), name, whole)
    if flexmirt.START.match(start):
        return flexmirt.entries(text_lines(content, name, limits), name)
    if _JSON.match(start):
        return _json_entries(_json(content.read(), name, limits), name)
    return of_table(open_table(content, name, shape, limits, options))


def _json(data: bytes, name: str, limits: Limits) -> Any:
    """Values are counted first, since each takes far more room once it is parsed."""
    Budget(name, MAX_JSON_CONTAINERS, "objects and lists").spend(sum(map(data.count, b"{[")))
    Budget(name, limits.cells, "values").spend(data.count(b","))
    try:
        return from_json(data.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise bad_file(name, f"this is not valid JSON in UTF-8: {error}") from None


def _json_entries(document: Any, name: str) -> Iterator[Entry]:
    """A list of items with the API's field names, alone or as `items` beside `scale`."""
    if isinstance(document, list):
        document = {"items": document}
    items = document.get("items")
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise bad_file(name, 'expected a list of objects, alone or under "items"')
    for position, item in enumerate(items, 1):
        values = {"scale": document.get("scale"), "id": item.get("item_id"), **item}
        unknown = min(values.keys() - _JSON_FIELDS, default=None)
        places = {k: f"field {k[:64]!r}" for k in (values if unknown is None else [unknown])}
        entry = Entry(f"{name}, entry {position}", values, places)
        if unknown is not None:
            raise entry.refuse(unknown, "unknown field")
        if isinstance(values.get("model"), str):
            entry.set_model(values["model"])
        yield entry


def _on_scale(entry: Entry, scale: float) -> Entry:
    own = entry.values.get("scale")
    if own is None:
        return entry
    if not isinstance(own, int | float) or not math.isclose(own, scale, rel_tol=1e-6):
        stated = reprlib.repr(own)
        cause = f"the file's parameters have D = {stated}, which contradicts the scale {scale:g}"
        raise Invalid("scale_mismatch", entry.refuse("scale", cause).detail)
    return entry


def _items(
    kind: type[_Item],
    entries: Iterable[Entry],
    name: str,
    values_of: Callable[[Entry], dict[str, Any]],
) -> list[_Item]:
    items: list[_Item] = []
    places: dict[str, str] = {}
    fields = kind.model_fields.keys()
    budgets = {
        key: Budget(name, MAX_ENEMIES, what) for key, what in _LISTS.items() if key in fields
    }
    for entry in entries:
        values = values_of(entry)
        try:
            item = kind(**{key: values[key] for key in fields & values.keys()})
        except ValidationError as error:
            first = error.errors()[0]
            raise entry.refuse(
                str(first["loc"][0]) if first["loc"] else None, explain([first])
            ) from None
        if item.id in places:
            earlier = places[item.id].removeprefix(f"{name}, ")
            raise entry.refuse("id", f"item {item.id!r} is already in {earlier}")
        if len(items) == MAX_ITEMS:
            raise too_large(name, f"{MAX_ITEMS:,} items")
        for key, budget in budgets.items():
            budget.spend(len(values.get(key, ())))
        places[item.id] = entry.place
        items.append(item)
    if not items:
        raise bad_file(name, "the file holds no items")
    return items
