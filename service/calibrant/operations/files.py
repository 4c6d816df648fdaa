"""Item files in, and estimates and raw responses out."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

from pydantic import ValidationError

from calibrant.engine.items.bank import Bank
from calibrant.engine.quality.dif_classes import Comparison
from calibrant.engine.quality.drift import Drift
from calibrant.engine.refitting.mark import still_refitting
from calibrant.engine.review.cases import ItemCopies
from calibrant.errors import Invalid
from calibrant.formats.exports.choosing import chosen
from calibrant.formats.exports.reported import Report, ReportedItem, bank_with_drift
from calibrant.formats.exports.response_log import Long, Wide
from calibrant.formats.exports.results import FORMATS, csv_bytes
from calibrant.formats.exports.review_columns import dif_table
from calibrant.formats.items import ItemFile, inspection, read_files
from calibrant.formats.responses import inspection as response_inspection
from calibrant.formats.responses.upload import ResponseUpload
from calibrant.operations import adding, calibrations, revising, statistics
from calibrant.operations.correcting import Call
from calibrant.operations.keyring import Caller
from calibrant.operations.reading import in_turn
from calibrant.operations.service import Service
from calibrant.schemas.bank import BankRevision, BankRevisionAccepted
from calibrant.schemas.calibrations import CalibrationCreate, CalibrationState
from calibrant.schemas.files import (
    LEFT_OUT,
    FileKind,
    ItemChoice,
    ItemFormat,
    ItemSet,
    ResponseLayout,
    Upload,
)
from calibrant.schemas.inspection import Inspection
from calibrant.schemas.items import ItemsAccepted, NewItems
from calibrant.store import audit, exports
from calibrant.store.commit import Transaction
from calibrant.store.moment import Moment
from calibrant.validation import explain

_Warned = TypeVar("_Warned", CalibrationState, ItemsAccepted, BankRevisionAccepted)

_HEADER_CHARACTERS = 300
_PATIENCE = 10.0  # seconds that an export waits for refits


class Download(NamedTuple):
    """The arguments of a StreamingResponse: `StreamingResponse(**download._asdict())`."""

    content: AsyncIterator[bytes]
    media_type: str
    headers: dict[str, str]


async def create(
    service: Service,
    caller: Caller,
    settings: Mapping[str, Any],
    bank_file: Upload | None,
    items_file: Upload | None,
) -> tuple[CalibrationState, bool]:
    """`settings` are the fields of a create. Either everything is stored or nothing is."""

    def read() -> tuple[CalibrationCreate, list[str]]:
        try:
            checked = CalibrationCreate.model_validate(settings)
        except ValidationError as error:
            raise Invalid("invalid_request", explain(error.errors())) from None
        operational, pretest, notes = read_files(bank_file, items_file, checked.scale)
        every_item = {
            "operational_items": checked.operational_items + operational,
            "pretest_items": checked.pretest_items + pretest,
        }
        return checked.model_copy(update=every_item), notes

    request, notes = await in_turn(read)
    state, created = await calibrations.create(service, caller, request)
    return _with_notes(state, notes), created


async def add_items(
    service: Service,
    caller: Caller,
    calibration_id: str,
    file: Upload,
    note: str | None,
    dry_run: bool,
) -> ItemsAccepted:
    source = ItemFile(*file)
    request = await in_turn(lambda: NewItems(items=source.pretest(), note=note))
    accepted = await adding.add(service, caller, calibration_id, request, dry_run)
    return _with_notes(accepted, source.warnings)


async def revise_bank(
    service: Service,
    caller: Caller,
    calibration_id: str,
    file: Upload,
    note: str | None,
    dry_run: bool,
) -> BankRevisionAccepted:
    scale = (await calibrations.read(service, calibration_id)).scale
    known = await service.writer.submit(calibration_id, lambda t: t.calibration.bank.snapshot())
    source = ItemFile(*file)

    def read() -> BankRevision:
        max_scores = {item_id: known.max_score(item_id) for item_id in known.row_of}
        return BankRevision(items=source.revision(scale, max_scores), note=note)

    call = Call(service, caller, calibration_id, dry_run, note)
    accepted = await revising.revise(call, await in_turn(read))
    return _with_notes(accepted, source.warnings)


async def inspect(file: Upload, which: FileKind, scale: float | None, limit: int) -> Inspection:
    if which == "bank" and scale is None:
        raise Invalid("invalid_request", "scale: A bank needs its constant D.")

    def read() -> Inspection:
        if which == "responses":
            return response_inspection.inspect(ResponseUpload(*file).file, limit)
        found = inspection.inspect(file, which, scale or 1.0)
        del found.operational_items[limit:], found.pretest_items[limit:]
        return found

    return await in_turn(read)


def _with_notes(reply: _Warned, notes: list[str]) -> _Warned:
    return reply.model_copy(update={"warnings": notes + reply.warnings})


async def export_items(
    service: Service,
    caller: Caller,
    calibration_id: str,
    which: ItemSet,
    layout: ItemFormat,
    choice: ItemChoice,
) -> Download:
    """The pretest items with their estimates, or the operational bank as it now stands."""

    write, suffix, media_type, is_bank = FORMATS[layout]

    def record(transaction: Transaction) -> None:
        detail = {"what": which, "format": layout}
        audit.record(transaction.connection, caller.key_id, "export", calibration_id, **detail)

    def copy_bank(transaction: Transaction) -> tuple[Bank, Drift]:
        calibration = transaction.calibration
        return calibration.bank.snapshot(), calibration.drift

    def copy_pool(transaction: Transaction) -> tuple[ItemCopies, statistics.Snapshot]:
        calibration = transaction.calibration
        copies = ItemCopies(calibration, calibration.items.values())
        return copies, statistics.Snapshot.of(transaction, calibration.items)

    if which == "bank":
        operational, drift = await service.writer.submit(calibration_id, copy_bank)
        reported = await asyncio.to_thread(bank_with_drift, operational, drift)
        order = _every_item(operational, ())
        report, left_out = Report(calibration_id, operational.scale, reported, order), list[str]()
    else:
        if late := await service.refitter.finish(calibration_id, _PATIENCE):
            raise still_refitting(sorted(late))
        copies, snapshot = await service.writer.submit(calibration_id, copy_pool)
        reported = await asyncio.to_thread(_pretest, copies)
        found = await statistics.read(service, snapshot) if not is_bank else {}
        reported = [item._replace(statistics=found.get(item.id)) for item in reported]
        operational = snapshot.score.bank
        order = _every_item(operational, (item.id for item in reported))
        report = Report(calibration_id, operational.scale, reported, order)
        report, left_out = await asyncio.to_thread(chosen, report, choice, is_bank)
    data = await asyncio.to_thread(write, report)  # which may refuse, and then nothing has left
    await service.writer.submit(calibration_id, record)
    download = _whole(data, media_type, f"{calibration_id}-{which}{suffix}")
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

    headers = saved_as(f"{calibration_id}-responses.csv")
    return Download(content(), FORMATS["csv"].media_type, headers)


def _every_item(operational: Bank, pretest: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*operational.row_of, *operational.removed, *pretest]))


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
