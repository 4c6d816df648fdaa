"""Every error as RFC 9457 problem+json."""

from http import HTTPStatus
from typing import Any

import structlog
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from calibrant import errors
from calibrant.schemas.base import Problem
from calibrant.validation import explain

MEDIA_TYPE = "application/problem+json"

_STATUS: dict[type, int] = {
    errors.Unauthorized: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.Invalid: 422,
    errors.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}

# For a router's `responses`. The app's schema moves each to the right media type.
DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": HTTPStatus(status).phrase}
    for status in _STATUS.values()
}
# Python 3.13 renamed these two, and the schema must not depend on the Python version.
DOCUMENTED[413]["description"], DOCUMENTED[422]["description"] = "Too Large", "Invalid"


def problem(status: int, code: str, detail: str, headers: Any = None) -> Response:
    body = Problem(title=HTTPStatus(status).phrase, status=status, code=code, detail=detail)
    return Response(body.model_dump_json(), status, headers or _HEADERS.get(status), MEDIA_TYPE)


def for_refusal(request: Request, error: errors.Refusal) -> Response:
    status = next(_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS)
    return _noted(request, status, error.code, error.detail)


def install(app: FastAPI) -> None:
    @app.exception_handler(errors.Refusal)
    async def refused(request: Request, error: errors.Refusal) -> Response:
        return for_refusal(request, error)

    # FastAPI's own handler echoes the input, and so fails on NaN and lone surrogates.
    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        causes = [{**each, "loc": _without_source(each["loc"])} for each in error.errors()]
        return _noted(request, 422, "invalid_request", explain(causes))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        status, detail = error.status_code, str(error.detail)
        if status == 404 and b"%2f" in request.scope["raw_path"].lower():
            return _noted(request, 422, "invalid_request", "An id may not contain '/'.")
        if status == 400:
            return _noted(request, 422, "invalid_request", detail)
        code = {404: "no_such_route", 405: "method_not_allowed"}.get(status, "bad_request")
        return _noted(request, status, code, detail, error.headers)


def failure() -> Response:
    """Log the exception in hand, and reply without any of its text."""
    structlog.get_logger().exception("request_failed")
    return problem(500, "internal_error", "The service failed. The request is safe to repeat.")


def _without_source(location: tuple[Any, ...]) -> tuple[Any, ...]:
    """A message names a field of the body as `items.0.id`, not as `body.items.0.id`."""
    return location[1:] if location[:1] == ("body",) and location[1:] else location


def _noted(request: Request, status: int, code: str, detail: str, headers: Any = None) -> Response:
    """A problem whose code the request's log line will show."""
    request.scope["calibrant.code"] = code
    return problem(status, code, detail, headers)
