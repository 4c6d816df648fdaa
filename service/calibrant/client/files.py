"""The calls that send and fetch files. They take an admin key."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from typing import Any
from urllib.parse import unquote

import httpx

from calibrant.client.connection import PATIENT, ApiError, Connection, path, waiting
from calibrant.schemas.bank import BankRevisionAccepted
from calibrant.schemas.calibrations import CalibrationState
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
from calibrant.schemas.items import ItemsAccepted
from calibrant.schemas.loads import ResponsesLoaded


def _form(file: Upload, field: str = "file", options_field: str = "options") -> dict[str, Any]:
    options = file.options.model_dump(mode="json", exclude_defaults=True)
    data = {options_field: json.dumps(options)} if options else {}
    return {"files": {field: (file.name, file.data)}, "data": data}


def _change(file: Upload, note: str | None, dry_run: bool) -> dict[str, Any]:
    form = _form(file) | {"params": {"dry_run": dry_run}}
    form["data"] |= {"note": note} if note else {}
    return form


class Files(Connection):
    def create_from_files(
        self, settings: Mapping[str, Any], bank: Upload | None = None, items: Upload | None = None
    ) -> CalibrationState:
        """`settings` are the fields of a create, with `id` and `scale` among them."""
        given = {"bank": bank, "items": items}
        form: dict[str, Any] = {"data": {"settings": json.dumps(settings)}, "files": {}}
        for field, file in given.items():
            if file:
                for part, values in _form(file, field, f"{field}_options").items():
                    form[part] |= values
        return self.call(CalibrationState, "POST", path("files", "calibrations"), None, **form)

    def upload(
        self,
        calibration: str,
        which: ItemSet,
        file: Upload,
        note: str | None = None,
        dry_run: bool = False,
    ) -> ItemsAccepted:
        """Add pretest `items`, or add to and revise the `bank`."""
        url = path("calibrations", calibration, "files", which)
        return self.call(ItemsAccepted, "POST", url, None, **_change(file, note, dry_run))

    def upload_bank(
        self, calibration: str, file: Upload, note: str | None = None, dry_run: bool = False
    ) -> BankRevisionAccepted:
        """Add to and revise the bank. The reply lists the changes."""
        url = path("calibrations", calibration, "files", "bank")
        return self.call(BankRevisionAccepted, "POST", url, None, **_change(file, note, dry_run))

    def inspect(
        self, file: Upload, scale: float | None = None, which: FileKind = "bank", limit: int = 100
    ) -> Inspection:
        """How the file would be read, with its first `limit` entries. Nothing is stored."""
        form = _form(file)
        form["data"] |= {"which": which} | ({} if scale is None else {"scale": str(scale)})
        return self.call(
            Inspection, "POST", path("files", "inspect"), params={"limit": limit}, **form
        )

    def upload_responses(
        self,
        calibration: str,
        file: Upload,
        timeout: float = 900.0,
        note: str | None = None,
        dry_run: bool = False,
    ) -> ResponsesLoaded:
        """Returns once they count and their items are estimated, or after `timeout` seconds."""
        url = path("calibrations", calibration, "files", "responses")
        form = _change(file, note, dry_run) | {"timeout": waiting(timeout)}
        return self.call(ResponsesLoaded, "POST", url, None, **form)

    def export_items(
        self,
        calibration: str,
        layout: ItemFormat = "csv",
        which: ItemSet = "items",
        choice: ItemChoice | None = None,
        on_left_out: Callable[[str], object] | None = None,
    ) -> bytes:
        """`on_left_out` is told which items another program's format can't use."""
        url = path("calibrations", calibration, "files", which)
        query = {"format": layout, **(choice.model_dump(exclude_defaults=True) if choice else {})}
        response = self.send("GET", url, query, timeout=PATIENT)
        if on_left_out and LEFT_OUT in response.headers:
            on_left_out(unquote(response.headers[LEFT_OUT]))
        return response.content

    def export_dif(self, calibration: str) -> bytes:
        """CSV, with a row for each comparison of each item."""
        return self.send("GET", path("calibrations", calibration, "files", "dif")).content

    def report(self, calibration: str, timeout: float = 600.0) -> bytes:
        """The technical report, as HTML. A viewer's key will do."""
        url = path("calibrations", calibration, "report")
        return self.send("GET", url, timeout=waiting(timeout)).content

    def export_responses(
        self, calibration: str, layout: ResponseLayout = "long"
    ) -> Iterator[bytes]:
        """Pieces of CSV. If the stream breaks off this raises ApiError: discard what came."""
        url = path("calibrations", calibration, "files", "responses")
        with closing(self.send("GET", url, {"layout": layout}, stream=True)) as response:
            try:
                yield from response.iter_bytes()
            except httpx.TransportError as error:
                raise ApiError(
                    "export_interrupted",
                    "The export broke off: the connection was lost, or responses were corrected "
                    "meanwhile. Export again.",
                ) from error
