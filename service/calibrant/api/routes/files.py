"""Files of items and responses in, and exports out."""

from typing import Annotated, Any

from fastapi import File, Form, Query, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import ConfigDict, ValidationError
from pydantic_core import from_json

from calibrant.api.arguments import DryRun, Limit, TheCaller, TheService
from calibrant.api.guard import guarded_router
from calibrant.engine.inputs.fields import Id
from calibrant.errors import Invalid
from calibrant.formats.exports.results import FORMATS
from calibrant.operations import exports, files, loading
from calibrant.schemas.bank import BankRevisionAccepted
from calibrant.schemas.calibrations import CalibrationState
from calibrant.schemas.events import Note
from calibrant.schemas.files import (
    FileKind,
    FileOptions,
    ItemChoice,
    ItemFormat,
    ResponseLayout,
    Upload,
)
from calibrant.schemas.inspection import Inspection, Outline
from calibrant.schemas.items import ItemsAccepted
from calibrant.schemas.loads import ResponsesLoaded
from calibrant.schemas.views import ItemView
from calibrant.validation import explain

router = guarded_router("files")
_FILES = "/calibrations/{calibration_id}/files"

_OPTIONS = "\n".join(
    f"- `{name}`: {field.description}" for name, field in FileOptions.model_fields.items()
)

Which = Annotated[FileKind, Form(description="A `bank`, pretest `items` or `responses`.")]
NoteField = Annotated[Note | None, Form(description="Why, for the history.")]
Options = Annotated[
    str,
    Form(
        description=f"How to read the file, as a JSON object with any of these:\n\n{_OPTIONS}",
        examples=['{"columns": {"item_id": "NAEPid"}}'],
    ),
]


class _BankExport(ItemView):
    model_config = ConfigDict(extra="ignore")

    format: ItemFormat = "csv"
    """`csv`, `xlsx` and `json` have every field. The rest are other programs' formats."""


class _Export(_BankExport, ItemChoice):
    """The table's filters, and what another program's format does with unusable items."""


def _sends(*formats: str) -> dict[str, Any]:
    content: dict[str, Any] = {FORMATS[name].media_type: {} for name in formats}
    return {"response_class": StreamingResponse, "responses": {200: {"content": content}}}


async def _upload(file: UploadFile, options: str) -> Upload:
    try:
        checked = FileOptions.model_validate_json(options)
    except ValidationError as error:
        raise Invalid("invalid_request", f"options: {explain(error.errors())}") from None
    return Upload(await file.read(), (file.filename or "the file")[:128], checked)


@router.post(
    "/files/calibrations",
    status_code=201,
    responses={200: {"model": CalibrationState, "description": "It already exists."}},
)
async def create_calibration_from_files(
    service: TheService,
    caller: TheCaller,
    response: Response,
    settings: Annotated[
        str,
        Form(description="A create's fields, as JSON.", examples=['{"id": "math", "scale": 1}']),
    ],
    bank: Annotated[UploadFile | None, File(description="The operational items.")] = None,
    items: Annotated[UploadFile | None, File(description="The pretest items.")] = None,
    bank_options: Options = "{}",
    items_options: Options = "{}",
) -> CalibrationState:
    """Create a calibration from files. A repeat gives 200; another with that id, 409."""
    try:
        fields = from_json(settings)
    except ValueError as error:
        raise Invalid("invalid_request", f"settings: Invalid JSON: {error}") from None
    given = (bank, bank_options), (items, items_options)
    uploads = [await _upload(file, options) if file else None for file, options in given]
    state, created = await files.create(service, caller, fields, *uploads)
    response.status_code = 201 if created else 200
    return state


@router.post("/files/inspect")
async def inspect_file(
    file: UploadFile,
    scale: Annotated[
        float | None, Form(ge=0.1, le=10, description="The constant D, which a bank needs.")
    ] = None,
    which: Which = "bank",
    options: Options = "{}",
    limit: Limit = 100,
) -> Inspection:
    """How a file would be read, and what would be left out. Nothing is stored."""
    return await files.inspect(await _upload(file, options), which, scale, limit)


@router.post("/files/outline")
async def outline_file(file: UploadFile, which: Which = "bank", options: Options = "{}") -> Outline:
    """A file's columns and what each is read as, even if it would be refused. Nothing is stored."""
    return await files.outline(await _upload(file, options), which)


@router.post(_FILES + "/items")
async def upload_items(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    file: UploadFile,
    options: Options = "{}",
    note: NoteField = None,
    dry_run: DryRun = False,
) -> ItemsAccepted:
    """Add the pretest items in a file. Safe to repeat."""
    upload = await _upload(file, options)
    return await files.add_items(service, caller, calibration_id, upload, note, dry_run)


@router.post(_FILES + "/bank")
async def upload_bank(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    file: UploadFile,
    options: Options = "{}",
    note: NoteField = None,
    dry_run: DryRun = False,
) -> BankRevisionAccepted:
    """Add operational items, or change the columns in the file, on the calibration's scale."""
    upload = await _upload(file, options)
    return await files.revise_bank(service, caller, calibration_id, upload, note, dry_run)


@router.post(_FILES + "/responses")
async def upload_responses(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    file: UploadFile,
    options: Options = "{}",
    note: NoteField = None,
    dry_run: DryRun = False,
) -> ResponsesLoaded:
    """Count responses gathered elsewhere, all of them or none. Safe to repeat."""
    upload = await _upload(file, options)
    return await loading.load(service, caller.author(note), calibration_id, upload, dry_run)


@router.get(_FILES + "/items", **_sends(*FORMATS))
async def export_items(
    service: TheService, caller: TheCaller, calibration_id: Id, query: Annotated[_Export, Query()]
) -> Response:
    """The pretest items' estimates, with standard errors, counts and flags.

    Another program's format leaves out unusable items, which the header Calibrant-Left-Out names.
    """
    download = await exports.export_items(
        service, caller, calibration_id, "items", query.format, query, query
    )
    return StreamingResponse(**download._asdict())


@router.get(_FILES + "/bank", **_sends(*FORMATS))
async def export_bank(
    service: TheService,
    caller: TheCaller,
    calibration_id: Id,
    query: Annotated[_BankExport, Query()],
) -> Response:
    """The operational items as they now stand, approved ones among them."""
    download = await exports.export_items(
        service, caller, calibration_id, "bank", query.format, ItemChoice(), query
    )
    return StreamingResponse(**download._asdict())


@router.get(_FILES + "/dif", **_sends("csv"))
async def export_dif(service: TheService, caller: TheCaller, calibration_id: Id) -> Response:
    """Each pretest item's DIF, with a row for each level against its reference."""
    download = await exports.export_dif(service, caller, calibration_id)
    return StreamingResponse(**download._asdict())


@router.get(_FILES + "/responses", **_sends("csv"))
async def export_responses(
    service: TheService, caller: TheCaller, calibration_id: Id, layout: ResponseLayout = "long"
) -> Response:
    """Operational and pretest responses, streamed, in a form that `calibrant fit` reads.

    The `wide` layout has only the responses that count. The `long` one has all, with the columns
    `examinee_id`, `item_id`, `score` (after any correction), `role` (`operational` or `pretest`),
    `counted` (0 or 1), `sent_score`, `seconds`, `group` and `ability_*`. Where they are in use, it
    also has the first 50 `attributes.*`, `pending`, `source` (`file-1` and so on) and `response`.
    """
    download = await exports.export_responses(service, caller, calibration_id, layout)
    return StreamingResponse(**download._asdict())
