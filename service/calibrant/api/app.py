"""The FastAPI application."""

import importlib
import pkgutil
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from calibrant.api import problems, routes
from calibrant.api.delivery_route import DeliveryShortcut
from calibrant.api.observe import Observe
from calibrant.api.routes import examinees
from calibrant.operations.service import Service


def create_app(service: Service | None) -> FastAPI:
    """Without a service, the app is good only for its schema."""
    app: FastAPI = FastAPIOffline(
        title="Calibrant",
        summary="Live online calibration of pretest items for computerized adaptive testing.",
        description=files(__package__).joinpath("reference.md").read_text(encoding="utf-8"),
        version=version("calibrant"),
        docs_url=None,  # routes/reference.py serves it
        redoc_url=None,
        static_url="/docs/static",
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=(lambda _: service.running()) if service else None,
        # Traces would carry the ids in paths to wherever OpenTelemetry is pointed.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.service = service
    problems.install(app)
    app.add_middleware(DeliveryShortcut, examinees.router.routes)
    app.add_middleware(Observe)  # added last, it runs first
    names = [module.name for module in pkgutil.iter_modules(routes.__path__)]
    # The examinee routes come first in the API reference.
    for name in sorted(names, key=lambda name: name != "examinees"):
        app.include_router(importlib.import_module(f"{routes.__name__}.{name}").router)
    _mark_problems(app.openapi())
    return app


def _mark_problems(schema: dict[str, Any]) -> None:
    """FastAPI documents every error as application/json, and has no setting for another type."""
    for path in schema["paths"].values():
        for operation in path.values():
            for status, response in operation["responses"].items():
                if int(status) >= 400:
                    reference = {"$ref": "#/components/schemas/Problem"}
                    response["content"] = {problems.MEDIA_TYPE: {"schema": reference}}
