"""The route class of the exam-time requests, which calls its endpoint directly.

FastAPI's dependency solver would cost more than the engine does. An endpoint here takes `service`,
ids from the path and, optionally, `body`; its signature still makes the API reference.
"""

from typing import get_type_hints

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError

from calibrant.api.guard import MEGABYTE, Handler, identify, read_body
from calibrant.api.json_shape import ShapeLimits, check_shape
from calibrant.api.parameters import check_query
from calibrant.engine.inputs import Id
from calibrant.errors import Forbidden

_BODY_LIMIT = 2 * MEGABYTE
_SHAPE = ShapeLimits(containers=20_000, fields=1_000)
_IDS = TypeAdapter(dict[str, Id])


class DeliveryRoute(APIRoute):
    def get_route_handler(self) -> Handler:
        endpoint = self.endpoint
        body_model = get_type_hints(endpoint).get("body")

        async def handle(request: Request) -> Response:
            caller = await identify(request)
            ids = request.path_params
            if caller.calibrations is not None and ids["calibration_id"] not in caller.calibrations:
                raise Forbidden("other_calibration", "This key is limited to other calibrations.")
            check_query(request, self)
            try:
                arguments: dict[str, object] = {**_IDS.validate_python(ids)}
                if body_model is not None:
                    body = await read_body(request, _BODY_LIMIT)
                    await identify(request)  # it may have been revoked while the body was sent
                    check_shape(body, _SHAPE)
                    arguments["body"] = body_model.model_validate_json(body)
            except ValidationError as error:
                raise RequestValidationError(error.errors(include_url=False)) from None
            reply = await endpoint(service=request.app.state.service, **arguments)
            return Response(
                reply.model_dump_json(exclude_unset=True), media_type="application/json"
            )

        return handle
