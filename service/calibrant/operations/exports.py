"""Estimates, the bank and raw responses, as files to download."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from calibrant.engine.items.bank import Bank
from calibrant.engine.quality.dif_classes import Comparison
from calibrant.engine.quality.drift import Drift
from calibrant.engine.refitting.mark import still_refitting
from calibrant.engine.review.cases import ItemCopies
from calibrant.formats.exports.choosing import chosen
from calibrant.formats.exports.reported import Report, ReportedItem, bank_with_drift
from calibrant.formats.exports.response_log import Long, Wide
from calibrant.formats.exports.results import FORMATS, csv_bytes
from calibrant.formats.exports.review_columns import dif_table
from calibrant.operations import bank, statistics
from calibrant.operations.keyring import Caller
from calibrant.operations.service import Service
from calibrant.operations.views import listing
from calibrant.schemas.files import (
    LEFT_OUT,
    ItemChoice,
    ItemFormat,
    ItemSet,
    ResponseLayout,
)
from calibrant.schemas.views import ItemView
from calibrant.store import audit, exports
from calibrant.store.commit import Transaction
from calibrant.store.moment import Moment

_HEADER_CHARACTERS = 300
_FILTER_CHARACTERS = 60  # in a file's name
_PATIENCE = 10.0  # seconds that an export waits for refits


class Download(NamedTuple):
    """The arguments of a StreamingResponse: `StreamingResponse(**download._asdict())`."""

    content: AsyncIterator[bytes]
    media_type: str
    headers: dict[str, str]


async def export_items(
    service: Service,
    caller: Caller,
    calibration_id: str,
    which: ItemSet,
    layout: ItemFormat,
    choice: ItemChoice,
    view: ItemView,
) -> Download:
    """The pretest items with their estimates, or the operational bank as it now stands."""

    write, suffix, media_type, is_bank = FORMATS[layout]

    def record(transaction: Transaction) -> None:
        detail = {"what": which, "format": layout}
        audit.record(transaction.connection, caller.key_id, "export", calibration_id, **detail)

    def copy_pool(transaction: Transaction) -> tuple[ItemCopies, statistics.Snapshot]:
        calibration = transaction.calibration
        copies = ItemCopies(calibration, map(calibration.item, item_ids))
        return copies, statistics.Snapshot.of(transaction, item_ids)

    if which == "bank":
        operational, drift = await service.writer.submit(calibration_id, bank.copy)
        reported = await asyncio.to_thread(_operational, operational, drift, view)
        order = _every_item(operational, ())
        report, left_out = Report(calibration_id, operational.scale, reported, order), list[str]()
    else:
        if late := await service.refitter.finish(calibration_id, _PATIENCE):
            raise still_refitting(sorted(late))
        item_ids = (await listing.of_pool(service, calibration_id, view)).ids
        copies, snapshot = await service.writer.submit(calibration_id, copy_pool)
        reported = await asyncio.to_thread(_pretest, copies)
        found = await statistics.read(service, snapshot) if not is_bank else {}
        reported = [item._replace(statistics=found.get(item.id)) for item in reported]
        operational = snapshot.score.bank
        order = _every_item(operational, snapshot.sizes)
        report = Report(calibration_id, operational.scale, reported, order)
        report, left_out = await asyncio.to_thread(chosen, report, choice, is_bank)
    data = await asyncio.to_thread(write, report)  # which may refuse, and then nothing has left
    await service.writer.submit(calibration_id, record)
    download = _whole(
        data, media_type, f"{calibration_id}-{which}{_filters_in_words(view)}{suffix}"
    )
    if left_out:  # proxies refuse long headers
        download.headers[LEFT_OUT] = quote(" ".join(left_out)[:_HEADER_CHARACTERS], safe=" ,.:")
    return download


async def export_dif(service: Service, caller: Caller, calibration_id: str) -> Download:
    def work(transaction: Transaction) -> dict[str, Sequence[Comparison]]:
        audit.record(transaction.connection, caller.key_id, "export", calibration_id, what="dif")
        return {item.id: item.dif for item in transaction.calibration.items.values()}

    if late := await service.refitter.finish(calibration_id, _PATIENCE):
        raise still_refitting(sorted(late))
    by_item = await service.writer.submit(calibration_id, work)
    data = await asyncio.to_thread(lambda: csv_bytes(dif_table(by_item)))
    return _whole(data, FORMATS["csv"].media_type, f"{calibration_id}-dif.csv")


async def export_responses(
    service: Service, caller: Caller, calibration_id: str, layout: ResponseLayout
) -> Download:
    """The responses stored when it was called, less any that are erased meanwhile."""

    def work(transaction: Transaction) -> tuple[Long | Wide, Moment]:
        calibration = transaction.calibration
        every_item = _every_item(calibration.bank, calibration.items)
        tally = calibration.tally
        from_files = tally.examinees_from_files + tally.responses_from_files
        long = Long(
            shows_pending=tally.late_answers > 0,
            shows_source=from_files > 0,
            shows_option=tally.options > 0,
            factors=tuple(tally.factors),
        )
        writer = Wide(every_item, tuple(tally.factors)) if layout == "wide" else long
        detail = {"what": "responses", "format": layout}
        audit.record(transaction.connection, caller.key_id, "export", calibration_id, **detail)
        return writer, Moment.of(transaction)

    writer, moment = await service.writer.submit(calibration_id, work)

    async def content() -> AsyncIterator[bytes]:
        yield writer.header
        after: int | None = -1
        while after is not None:
            page, after = await service.database.read(
                partial(exports.examinees_after, moment=moment, after=after)
            )
            yield writer.rows(page)

    headers = saved_as(f"{calibration_id}-responses-{layout}.csv")
    return Download(content(), FORMATS["csv"].media_type, headers)


def _every_item(operational: Bank, pretest: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*operational.row_of, *operational.removed, *pretest]))


def _filters_in_words(view: ItemView) -> str:
    """For a file's name, such as `-retired-flagged`."""
    flag = {"any": "flagged", "open": "flagged", "none": "unflagged"}.get(
        view.flag or "", view.flag
    )
    starved = "starved" if view.starved else None
    words = (*view.status, flag, *view.verdict, view.set, view.group, starved, view.search.strip())
    return "".join("-" + re.sub(r"\W+", "_", word) for word in words if word)[:_FILTER_CHARACTERS]


def _operational(operational: Bank, drift: Drift, view: ItemView) -> list[ReportedItem]:
    by_id = {item.id: item for item in bank_with_drift(operational, drift)}
    return [by_id[item_id] for item_id in listing.of_bank(operational, drift, view).ids]


def _pretest(copies: ItemCopies) -> list[ReportedItem]:
    return [
        ReportedItem.estimated(
            item.id, item.model, item.responses, item.estimate, item.all_findings, review
        )
        .described(item.described)
        ._replace(status=item.status.shown)
        for item, review in copies.judged()
    ]


def _whole(data: bytes, media_type: str, name: str) -> Download:
    async def content() -> AsyncIterator[bytes]:
        yield data

    return Download(content(), media_type, saved_as(name))


def saved_as(name: str) -> dict[str, str]:
    plain = re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)
    encoded = quote(name, safe="")
    return {"Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"}
