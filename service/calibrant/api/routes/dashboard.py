"""The dashboard's files. They hold no data, and so need no key."""

from fastapi import APIRouter, Request, Response

from calibrant.dashboard.assets import asset

router = APIRouter(include_in_schema=False)

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    # Kept, but checked by ETag at each use, so that an upgrade shows at once.
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
}


# Neither is async, so that reading and compressing happen off the event loop.
@router.api_route("/", methods=["GET", "HEAD"])
def dashboard(request: Request) -> Response:
    return dashboard_file(request, "index.html")


@router.get("/dashboard/{name:path}")
def dashboard_file(request: Request, name: str) -> Response:
    file = asset(name)
    headers = {**_HEADERS, "ETag": file.etag}
    if file.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(file.gzipped, 200, headers | {"Content-Encoding": "gzip"}, file.media_type)
    return Response(file.plain, 200, headers, file.media_type)
