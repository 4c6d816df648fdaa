"""The technical report."""

from fastapi import Response
from fastapi.responses import HTMLResponse

from calibrant.api.arguments import TheCaller, TheService
from calibrant.api.guard import guarded_router
from calibrant.engine.inputs.fields import Id
from calibrant.operations import exports, report
from calibrant.report.page import POLICY

router = guarded_router("report")

_HEADERS = {"Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'; sandbox"}


@router.get("/calibrations/{calibration_id}/report", response_class=HTMLResponse)
async def read_report(service: TheService, caller: TheCaller, calibration_id: Id) -> Response:
    """The technical report, as one HTML file. It holds nothing of any one examinee."""
    page = await report.read(service, caller, calibration_id)
    return HTMLResponse(page, headers=_HEADERS | exports.saved_as(f"{calibration_id}-report.html"))
