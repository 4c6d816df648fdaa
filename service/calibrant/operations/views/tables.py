"""The pretest items and the bank as tables: filtered, sorted and cut to a page."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from calibrant.engine.estimation.estimate import Estimate, Finding
from calibrant.engine.inputs import MAX_ITEMS, Item, OperationalItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.items.status import Status
from calibrant.engine.quality.drift import Drift
from calibrant.irt.models import ResponseModel
from calibrant.operations.service import Service
from calibrant.schemas.views import Table, TableQuery, TableRow
from calibrant.store.commit import Transaction

_STATUS_ORDER = {status: rank for rank, status in enumerate((*Status, None))}


class _Row(NamedTuple):
    definition: Item
    model: ResponseModel
    status: Status | None
    responses: int
    target: int | None
    estimate: Estimate | OperationalItem | None
    all_findings: tuple[Finding, ...]
    needs_decision: bool = False

    @property
    def is_settled(self) -> bool:
        return self.status is not None and self.status.is_settled


async def of_pretest_items(service: Service, calibration_id: str, query: TableQuery) -> Table:
    def work(transaction: Transaction) -> list[tuple[Any, ...]]:
        return list(map(attrgetter(*_Row._fields), transaction.calibration.items.values()))

    copied = await service.writer.submit(calibration_id, work)
    return await asyncio.to_thread(lambda: _table(list(map(_Row._make, copied)), query))


async def of_bank(service: Service, calibration_id: str, query: TableQuery) -> Table:
    def work(transaction: Transaction) -> tuple[Bank, Drift]:
        return transaction.calibration.bank.snapshot(), transaction.calibration.drift

    bank, drift = await service.writer.submit(calibration_id, work)
    return await asyncio.to_thread(lambda: _table(_bank_rows(bank, drift), query))


def _bank_rows(bank: Bank, drift: Drift) -> list[_Row]:
    responses = drift.responses(bank)
    findings = {item_id: (finding,) for item_id, finding in drift.findings(bank).items()}
    return [
        _Row(
            item,
            item.response_model(bank.scale),
            None,
            responses[item.id],
            None,
            item,
            findings.get(item.id, ()),
        )
        for item in bank.items
    ]


def _table(rows: Sequence[_Row], query: TableQuery) -> Table:
    matching = _sorted(_filtered(rows, query), query)
    return Table(
        rows=[_shown(row) for row in matching[query.offset : query.offset + query.limit]],
        matching=len(matching),
        total=len(rows),
        flags=Counter(finding.flag for row in rows for finding in row.all_findings),
    )


def _filtered(rows: Sequence[_Row], query: TableQuery) -> Sequence[_Row]:
    if query.status:
        rows = [row for row in rows if row.status and row.status.shown == query.status]
    if query.flag in ("any", "none"):
        rows = [row for row in rows if bool(row.all_findings) == (query.flag == "any")]
    elif query.flag == "open":
        rows = [row for row in rows if row.all_findings and not row.is_settled]
    elif query.flag:
        rows = [row for row in rows if any(each.flag == query.flag for each in row.all_findings)]
    if search := query.search.strip().casefold():
        rows = [row for row in rows if search in _text(row.definition)]
    return rows


def _text(item: Item) -> str:
    return f"{item.id}\n{item.label or ''}\n{item.content or ''}".casefold()


def _sorted(rows: Sequence[_Row], query: TableQuery) -> list[_Row]:
    """Ties keep the order in which items were added, and rows without a value come last."""
    keys: dict[str, Callable[[_Row], Any]] = {
        "flags": lambda row: row.is_settled if row.all_findings else 2,
        "id": lambda row: _natural(row.definition.id),
        "status": lambda row: _STATUS_ORDER[row.status],
        "responses": attrgetter("responses"),
    }
    key = keys.setdefault(query.sort, lambda row: getattr(row.estimate, query.sort, None))
    valued = [row for row in rows if key(row) is not None]
    valued.sort(key=key, reverse=query.descending)
    return valued + [row for row in rows if key(row) is None]


@lru_cache(MAX_ITEMS)
def _natural(item_id: str) -> str:
    """Sorts item2 before item10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), item_id.casefold())


def _shown(row: _Row) -> TableRow:
    return TableRow.model_validate(
        {
            **vars(row.definition),
            **(row.estimate.reported() if row.estimate else {}),
            "model": row.model.name,
            "max_score": row.model.max_score,
            "status": row.status and row.status.shown,
            "actions": row.status.actions if row.status else [],
            "needs_decision": row.needs_decision,
            "queued": row.status is Status.QUEUED,
            "responses": row.responses,
            "target_responses": row.target,
            "findings": [finding._asdict() for finding in row.all_findings],
        }
    )
