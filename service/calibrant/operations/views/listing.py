"""Which items a table or an export holds, and in what order."""

import asyncio
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.inputs.items import MAX_ITEMS, Item, OperationalItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.items.item import awaits_review
from calibrant.engine.items.status import Status
from calibrant.engine.quality.dif_classes import Comparison, worst_class
from calibrant.engine.quality.drift import Drift
from calibrant.operations import verdicts
from calibrant.operations.reach import Offer
from calibrant.operations.service import Service
from calibrant.operations.views import figures
from calibrant.schemas.views import Figures, ItemView
from calibrant.store.commit import Transaction

_STATUS_ORDER = {status: rank for rank, status in enumerate((*Status, None))}
_VERDICT_ORDER = {"fail": 0, "undecided": 1, "pass": 2}


class Entry(NamedTuple):
    """As much of an item as is quick to copy. The names are a `PoolItem`'s."""

    id: str
    definition: Item
    status: Status | None
    responses: int
    estimate: Estimate | OperationalItem | None
    all_findings: tuple[Finding, ...]
    dif: Sequence[Comparison] = ()

    @property
    def set(self) -> str | None:
        return getattr(self.definition, "set", None)

    @property
    def groups(self) -> Sequence[str]:
        return getattr(self.definition, "groups", ())

    @property
    def awaits_review(self) -> bool:
        return awaits_review(self.status, self.all_findings)


class Listing(NamedTuple):
    every: list[Entry]
    matching: list[Entry]  # in order

    @property
    def ids(self) -> list[str]:
        return [entry.id for entry in self.matching]


class _Costly(NamedTuple):
    """What is worked out, by item, only where the view filters or sorts by it."""

    verdicts: Mapping[str, str] = {}
    starved: Collection[str] = ()
    sort_values: Mapping[str, float | None] = {}


async def of_pool(
    service: Service, calibration_id: str, view: ItemView, including: str | None = None
) -> Listing:
    """`including` is an item to list whether or not it passes the filters."""

    def copy(transaction: Transaction) -> tuple[list[tuple[Any, ...]], Offer]:
        pool = transaction.calibration.items.values()
        offer = Offer.of(transaction, pool if view.starved else ())
        return list(map(attrgetter(*Entry._fields), pool)), offer

    copied, offer = await service.writer.submit(calibration_id, copy)
    costly = _Costly()
    if view.starved:
        costly = costly._replace(starved=set((await offer.reach(service)).starved))
    if view.verdict or view.sort == "verdict":
        costly = costly._replace(verdicts=await verdicts.of_every_item(service, calibration_id))
    every = await asyncio.to_thread(lambda: list(map(Entry._make, copied)))
    matching = await asyncio.to_thread(_filtered, every, view, costly, including)
    if view.sort in Figures.model_fields:
        found = await figures.read(service, calibration_id, [entry.id for entry in matching])
        values = {item_id: getattr(each, view.sort) for item_id, each in found.items()}
        costly = costly._replace(sort_values=values)
    return Listing(every, await asyncio.to_thread(_sorted, matching, view, costly))


def of_bank(bank: Bank, drift: Drift, view: ItemView, including: str | None = None) -> Listing:
    responses = drift.responses(bank)
    findings = {item_id: (finding,) for item_id, finding in drift.findings(bank).items()}
    every = [
        Entry(item.id, item, None, responses[item.id], item, findings.get(item.id, ()))
        for item in bank.items
    ]
    drifts = drift.statistics(bank) if view.sort == "shift" else {}
    costly = _Costly(sort_values={item_id: each.shift for item_id, each in drifts.items()})
    return Listing(every, _sorted(_filtered(every, view, costly, including), view, costly))


def _filtered(
    entries: list[Entry], view: ItemView, costly: _Costly, including: str | None
) -> list[Entry]:
    search = view.search.strip().casefold()
    tests: list[tuple[object, Callable[[Entry], object]]] = [
        (view.status, lambda entry: entry.status and entry.status.shown in view.status),
        (view.flag, lambda entry: _has_flag(entry, view.flag)),
        (view.verdict, lambda entry: costly.verdicts.get(entry.id) in view.verdict),
        (view.set, lambda entry: entry.set == view.set),
        (view.group, lambda entry: view.group in entry.groups),
        (view.starved, lambda entry: entry.id in costly.starved),
        (search, lambda entry: search in _text(entry)),
    ]
    for is_asked, passes in tests:
        if is_asked:
            entries = [entry for entry in entries if passes(entry) or entry.id == including]
    return entries


def _has_flag(entry: Entry, flag: str | None) -> bool:
    if flag in ("any", "none"):
        return bool(entry.all_findings) == (flag == "any")
    if flag == "open":
        return entry.awaits_review
    return any(finding.flag == flag for finding in entry.all_findings)


def _text(entry: Entry) -> str:
    item = entry.definition
    return f"{item.id}\n{item.label or ''}\n{item.content or ''}\n{entry.set or ''}".casefold()


def _sorted(entries: list[Entry], view: ItemView, costly: _Costly) -> list[Entry]:
    """Ties keep the order in which items were added, and items without a value come last."""
    if view.sort == "added":
        return entries[:: -1 if view.descending else 1]
    keys: dict[str, Callable[[Entry], Any]] = {
        "flags": lambda entry: not entry.awaits_review if entry.all_findings else 2,
        "id": lambda entry: _natural(entry.id),
        "set": lambda entry: entry.set and _natural(entry.set),
        "status": lambda entry: _STATUS_ORDER[entry.status],
        "responses": attrgetter("responses"),
        "verdict": lambda entry: _VERDICT_ORDER.get(costly.verdicts.get(entry.id, "")),
        "dif_class": lambda entry: worst_class(entry.dif),
    }
    if view.sort in (*Figures.model_fields, "shift"):
        keys[view.sort] = lambda entry: costly.sort_values.get(entry.id)
    key = keys.setdefault(view.sort, lambda entry: getattr(entry.estimate, view.sort, None))
    valued = [entry for entry in entries if key(entry) is not None]
    valued.sort(key=key, reverse=view.descending)
    return valued + [entry for entry in entries if key(entry) is None]


@lru_cache(MAX_ITEMS)
def _natural(name: str) -> str:
    """Sorts item2 before item10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())
