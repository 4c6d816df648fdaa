"""The interactive API reference. Its links are relative, so that it works behind a path prefix."""

from fastapi import APIRouter, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import JSONResponse

router = APIRouter(include_in_schema=False)


@router.get("/docs")
async def reference(request: Request) -> Response:
    return get_swagger_ui_html(
        title=f"{request.app.title} API",
        openapi_url="docs/openapi.json",
        swagger_js_url="docs/static/swagger-ui-bundle.js",
        swagger_css_url="docs/static/swagger-ui.css",
        swagger_favicon_url="docs/static/favicon.png",
        swagger_ui_parameters={"validatorUrl": None},
    )


@router.get("/docs/openapi.json")
async def reference_schema(request: Request) -> Response:
    """The schema, with the address to which "Try it out" sends: one level up from this file."""
    return JSONResponse(request.app.openapi() | {"servers": [{"url": ".."}]})
