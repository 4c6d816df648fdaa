"""Refusing the query parameters and form fields that a write would otherwise ignore.

Ignored, `?dry_run=true` would really run, and a file under a misspelt name would be lost.
"""

from collections.abc import Iterable

from fastapi import Request, params
from fastapi.dependencies.utils import get_flat_params, get_validation_alias
from fastapi.routing import APIRoute

from calibrant.errors import Invalid

_READS = frozenset({"GET", "HEAD"})
_SHOWN_CHARACTERS = 64


def check_query(request: Request, route: APIRoute) -> None:
    if request.scope["query_string"] and request.method not in _READS:
        fields = get_flat_params(route.dependant)
        known = [get_validation_alias(f) for f in fields if isinstance(f.field_info, params.Query)]
        _check("query parameter", (name for name, _ in request.query_params.multi_items()), known)


async def check_form(request: Request) -> None:
    """A dependency, so that FastAPI has parsed the form by now."""
    route: APIRoute = request.scope["route"]
    if route.body_field is not None and isinstance(route.body_field.field_info, params.Form):
        known = [get_validation_alias(field) for field in route.dependant.body_params]
        _check("form field", (name for name, _ in (await request.form()).multi_items()), known)


def _check(kind: str, sent: Iterable[str], known: list[str]) -> None:
    seen = set()
    for name in sent:
        if name not in known:
            shown, takes = name[:_SHOWN_CHARACTERS], ", ".join(known) or "none"
            raise Invalid("invalid_request", f"Unknown {kind} {shown!r}. This route takes {takes}.")
        if name in seen:
            raise Invalid("invalid_request", f"The {kind} {name!r} is sent more than once.")
        seen.add(name)
