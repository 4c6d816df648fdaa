"""Which keys may call which routes. The routes are named by their functions."""

from fastapi import Request
from fastapi.routing import APIRoute

from calibrant.errors import Forbidden
from calibrant.operations.keyring import Caller

# A viewer may call every GET but these.
_NOT_FOR_VIEWERS = frozenset({"export_responses", "list_keys", "list_audit"})
# A key that is limited to some calibrations may call a route with no calibration in its path only
# if it is one of these, which apply the limit themselves.
_KEEP_TO_LIMITS = frozenset(
    {
        "create_calibration",
        "create_calibration_from_files",
        "inspect_file",
        "outline_file",
        "list_calibrations",
        "erase_person",
        "create_key",
        "list_keys",
        "revoke_key",
        "list_audit",
    }
)


def check_admin_route(caller: Caller, route: APIRoute, request: Request) -> None:
    if route.name == "read_own_key":
        return
    may_view = request.method == "GET" and route.name not in _NOT_FOR_VIEWERS
    if caller.role != "admin" and not (caller.role == "viewer" and may_view):
        whose = "an admin or a viewer" if may_view else "an admin"
        raise Forbidden("admin_only", f"This takes {whose} key.")
    if route.name not in _KEEP_TO_LIMITS:
        caller.require(request.path_params.get("calibration_id"))


def check_delivery_route(caller: Caller, request: Request) -> None:
    if caller.role == "viewer":
        raise Forbidden("not_for_viewers", "This takes a delivery or an admin key.")
    caller.require(request.path_params["calibration_id"])
