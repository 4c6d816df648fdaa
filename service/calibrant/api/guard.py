"""Route classes that check the key, and then the body's size and syntax, before anything else."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope, Send

from calibrant.api.access import check_admin_route
from calibrant.api.json_shape import ShapeLimits, check_shape
from calibrant.api.parameters import check_form, check_query
from calibrant.api.problems import DOCUMENTED
from calibrant.errors import Invalid, TooLarge, Unauthorized
from calibrant.operations.keyring import Caller
from calibrant.operations.reading import in_turn
from calibrant.operations.service import Service
from calibrant.store import keys
from calibrant.store.pauses import short_pauses
from calibrant.validation import explain

Handler = Callable[[Request], Coroutine[Any, Any, Response]]
MEGABYTE = 2**20
_JSON = "application/json"
_LARGE_BODY = 2**16  # bytes; checked on the event loop, a larger one would hold up exams
# Room for 100,000 items with a few lists each, and for the `scores` of a rescore.
_ADMIN_SHAPE = ShapeLimits(containers=500_000, fields=100_000)


def service_of(request: Request) -> Service:
    service: Service = request.scope["app"].state.service
    return service


def key_of(request: Request) -> str:
    """The digest of the key that the request came with."""
    scheme, _, key = _header(request, b"authorization").partition(b" ")
    if scheme.lower() != b"bearer" or not key.strip():
        raise Unauthorized("missing_key", "Send a key in the header `Authorization: Bearer KEY`.")
    return keys.digest(key.strip())


async def identify(request: Request) -> Caller:
    return await service_of(request).keyring.identify(key_of(request))


async def read_body(request: Request, limit: int) -> bytes:
    """The body, refused as soon as it is known to be over `limit`."""
    declared, size, chunks = int(_header(request, b"content-length") or 0), 0, []
    while max(declared, size) <= limit:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        chunks.append(message["body"])
        size += len(message["body"])
        if size <= limit and not message["more_body"]:
            return b"".join(chunks)
    raise TooLarge("body_too_large", f"The body may be at most {limit // MEGABYTE} MB.")


def _header(request: Request, name: bytes) -> bytes:
    """As `request.headers` has it, at a fraction of the cost."""
    for each, value in request.scope["headers"]:
        if each == name:
            return bytes(value)
    return b""


def _checked_json(body: bytes, model: TypeAdapter[Any]) -> object:
    check_shape(body, _ADMIN_SHAPE)
    try:
        # Unlike the standard library's, this parser limits nesting and refuses surrogates.
        value = from_json(body)
    except ValueError as error:
        raise Invalid("invalid_request", f"Invalid JSON: {error}") from None
    try:
        return model.validate_python(value)
    except ValidationError as error:
        raise Invalid("invalid_request", explain(error.errors(include_url=False))) from None


class _Parsed(Request):
    """A request whose body has been read, and parsed if it is JSON."""

    def __init__(self, request: Request, body: bytes, value: object) -> None:
        self._unread: list[Message] = [{"type": "http.request", "body": body}]
        self._original, self._value = request, value
        super().__init__(request.scope, self._replay)

    async def json(self) -> Any:
        return self._value

    async def _replay(self) -> Message:
        return self._unread.pop() if self._unread else await self._original.receive()


class AdminRoute(APIRoute):
    body_limit = 32 * MEGABYTE

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        with short_pauses():
            await super().handle(scope, receive, send)

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()
        field = self.body_field
        is_json = field is not None and getattr(field.field_info, "media_type", "") == _JSON
        kind: Any = field.field_info.annotation if field and is_json else None
        model = kind and TypeAdapter(kind)

        async def guarded(request: Request) -> Response:
            check_admin_route(await identify(request), self, request)
            check_query(request, self)
            body = await read_body(request, self.body_limit)
            value = None
            if model and body:
                # Read it as JSON whatever the header says, since curl's default is a form. Another
                # site can't forge such a request, because it lacks the key.
                MutableHeaders(scope=request.scope)["content-type"] = _JSON
                check = partial(_checked_json, body, model)
                value = check() if len(body) < _LARGE_BODY else await in_turn(check)
            # The key may have been revoked or narrowed while the body was on its way.
            request.state.caller = await identify(request)
            check_admin_route(request.state.caller, self, request)
            return await handle(_Parsed(request, body, value))

        return guarded


def guarded_router(tag: str, route_class: type[APIRoute] = AdminRoute) -> APIRouter:
    # The route class checks the key; this dependency only puts it in the API reference.
    documented = Depends(HTTPBearer(auto_error=False, scheme_name="key"))
    return APIRouter(
        prefix="/v1",
        tags=[tag],
        route_class=route_class,
        dependencies=[documented, Depends(check_form)],
        responses=DOCUMENTED,
    )
