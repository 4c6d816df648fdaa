"""The exam-time requests, which go straight to their endpoints.

FastAPI's router, inner middleware and dependency solver would cost more than the engine does. An
endpoint here takes `service`, ids from the path and, optionally, `body`; its signature still makes
the API reference.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import get_type_hints

import orjson
from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from calibrant.api import problems
from calibrant.api.access import check_delivery_route
from calibrant.api.guard import MEGABYTE, Handler, key_of, read_body, service_of
from calibrant.api.json_shape import ShapeLimits, check_shape
from calibrant.api.parameters import check_query
from calibrant.engine.inputs.fields import Id
from calibrant.errors import Invalid, Refusal
from calibrant.validation import explain

_BODY_LIMIT = 2 * MEGABYTE
_SHAPE = ShapeLimits(containers=20_000, fields=1_000)
_IDS = TypeAdapter(dict[str, Id]).validator


class DeliveryRoute(APIRoute):
    def get_route_handler(self) -> Handler:
        return self.answer

    @cached_property
    def _body_model(self) -> SchemaValidator | None:
        model = get_type_hints(self.endpoint).get("body")
        return None if model is None else model.__pydantic_validator__

    async def answer(self, request: Request) -> Response:
        service, key = service_of(request), key_of(request)
        check_delivery_route(await service.keyring.identify(key), request)
        check_query(request, self)
        try:
            arguments = _IDS.validate_python(request.scope["path_params"])
            if self._body_model is not None:
                body = await read_body(request, _BODY_LIMIT)
                # The key may have been revoked or narrowed while the body was on its way.
                check_delivery_route(await service.keyring.identify(key), request)
                check_shape(body, _SHAPE)
                arguments["body"] = self._body_model.validate_json(body)
        except ValidationError as error:
            raise Invalid("invalid_request", explain(error.errors(include_url=False))) from None
        reply = await self.endpoint(service=service, **arguments)
        return Response(orjson.dumps(reply), media_type="application/json")


class DeliveryShortcut:
    """Middleware that answers the delivery routes' requests, and passes on all others."""

    def __init__(self, app: ASGIApp, routes: Sequence[BaseRoute]) -> None:
        self._app = app
        self._routes = [route for route in routes if isinstance(route, DeliveryRoute)]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for route in self._routes:
            takes_method = scope.get("method") in (route.methods or ())
            if takes_method and (match := route.path_regex.match(scope["path"])):
                scope["route"], scope["path_params"] = route, match.groupdict()
                request = Request(scope, receive)
                try:
                    response = await route.answer(request)
                except Refusal as refusal:
                    response = problems.for_refusal(request, refusal)
                return await response(scope, receive, send)
        await self._app(scope, receive, send)
