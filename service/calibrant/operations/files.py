"""Creating a calibration from item files, adding to it from one, and inspecting a file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import ValidationError

from calibrant.errors import Invalid, Refusal
from calibrant.formats import outline as outlining
from calibrant.formats.items import ItemFile, inspection
from calibrant.formats.responses import inspection as response_inspection
from calibrant.formats.responses.upload import ResponseUpload
from calibrant.operations import adding, calibrations, revising
from calibrant.operations.correcting import Call
from calibrant.operations.keyring import Caller
from calibrant.operations.reading import in_turn
from calibrant.operations.service import Service
from calibrant.schemas.bank import BankRevision, BankRevisionAccepted
from calibrant.schemas.calibrations import CalibrationCreate, CalibrationState
from calibrant.schemas.files import (
    FileKind,
    Upload,
)
from calibrant.schemas.inspection import Inspection, Outline
from calibrant.schemas.items import ItemsAccepted, NewItems
from calibrant.validation import explain

_Warned = TypeVar("_Warned", CalibrationState, ItemsAccepted, BankRevisionAccepted)


async def create(
    service: Service,
    caller: Caller,
    settings: Mapping[str, Any],
    bank_file: Upload | None,
    items_file: Upload | None,
) -> tuple[CalibrationState, bool]:
    """`settings` are the fields of a create. Either everything is stored or nothing is."""

    of_bank, of_items = (file and ItemFile(*file) for file in (bank_file, items_file))

    def read() -> CalibrationCreate:
        try:
            checked = CalibrationCreate.model_validate(settings)
        except ValidationError as error:
            raise Invalid("invalid_request", explain(error.errors())) from None
        operational = of_bank.bank(checked.scale) if of_bank else []
        pretest = of_items.pretest() if of_items else []
        every_item = {
            "operational_items": checked.operational_items + operational,
            "pretest_items": checked.pretest_items + pretest,
        }
        return checked.model_copy(update=every_item)

    request = await in_turn(read)
    with _naming_the_row(of_items):
        state, created = await calibrations.create(service, caller, request)
    notes = [note for file in (of_bank, of_items) if file for note in file.warnings]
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
    with _naming_the_row(source):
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


async def outline(file: Upload, which: FileKind) -> Outline:
    return await in_turn(lambda: outlining.outline(file, which))


@contextmanager
def _naming_the_row(source: ItemFile | None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if source is None or refusal.item_id not in source.places:
            raise
        raise type(refusal)(refusal.code, f"{source.places[refusal.item_id]}: {refusal}") from None


def _with_notes(reply: _Warned, notes: list[str]) -> _Warned:
    return reply.model_copy(update={"warnings": notes + reply.warnings})
