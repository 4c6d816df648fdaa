"""Every route with every kind of key. The routes come from the schema, so new ones are covered."""

import uuid

import pytest

from calibrant.api.app import create_app
from calibrant.client import ApiError, Client
from tests.programme import ability, request, sit
from tests.servers import plain_http

ROUTES = [
    (method.upper(), path)
    for path, operations in create_app(None).openapi()["paths"].items()
    for method in operations
    if path.startswith("/v1/")
]
# No calibration is in their path. The tests below the walk hold each of them to a key's limits.
KEEP_TO_LIMITS = {
    ("POST", "/v1/files/inspect"),
    ("POST", "/v1/files/outline"),
    ("GET", "/v1/calibrations"),
    ("POST", "/v1/calibrations"),
    ("POST", "/v1/files/calibrations"),
    ("POST", "/v1/erasures"),
    ("GET", "/v1/me"),
    ("GET", "/v1/keys"),
    ("POST", "/v1/keys"),
    ("DELETE", "/v1/keys/{key_id}"),
    ("GET", "/v1/audit"),
}
EXAMINEE, PERSON = "secret-examinee", "secret-person"


@pytest.fixture(scope="module")
def names(service):
    """Two calibrations in which one person has sat, and been voided."""
    names = [f"{which}-{uuid.uuid4().hex[:8]}" for which in ("ours", "theirs")]
    with service.client() as client:
        for name in names:
            client.create(request(name, 2))
            sit(client, name, range(12))
            item = client.arrive(name, EXAMINEE, ability(person_id=PERSON)).next_item
            client.answer(name, EXAMINEE, item, 1)
            client.void(name, [EXAMINEE])
    return names


def is_for(role, method, path):
    if path == "/v1/me":
        return True
    if "/examinees/" in path:
        return role != "viewer"
    is_a_read = method == "GET" and path.startswith("/v1/calibrations")
    return role == "admin" or (role == "viewer" and is_a_read and "files/responses" not in path)


@pytest.mark.parametrize("limited", [False, True])
@pytest.mark.parametrize("role", ["admin", "viewer", "delivery"])
def test_every_route_keeps_to_the_role_and_the_limits(service, client, names, role, limited):
    ours, theirs = names
    key = client.create_key(role, [ours] if limited else None).key
    with plain_http(service, key) as http:
        for method, path in ROUTES:
            for name in names:
                ids = {"calibration_id": name, "examinee_id": EXAMINEE, "item_id": "new0"}
                url = "/".join(
                    ids.get(part[1:-1], "1") if "{" in part else part for part in path.split("/")
                )
                reply = http.request(method, url)  # with no body, so that nothing changes
                is_in_reach = name == ours if name in url else (method, path) in KEEP_TO_LIMITS
                allowed = is_for(role, method, path) and (is_in_reach or not limited)
                assert (reply.status_code != 403) == allowed, (method, url, reply.text)
                assert reply.status_code < 500
                if role == "viewer":
                    assert "secret-" not in reply.text, url
                if limited and theirs not in url:
                    assert theirs not in reply.text, url


def refusal(call, *arguments):
    with pytest.raises(ApiError) as caught:
        call(*arguments)
    return caught.value.status


def test_a_limited_admin_reaches_no_further_than_their_calibrations(service, client, names, name):
    ours, theirs = names
    wider = client.create_key("delivery", names)
    own = client.create_key("admin", [ours, name])
    with Client(service.url, own.key) as limited:
        assert refusal(limited.create_key, "viewer") == 403
        assert refusal(limited.create_key, "delivery", names) == 403
        narrower = limited.create_key("admin", [name])
        listed = {key.id for key in limited.keys()}  # noqa: SIM118
        assert {own.id, narrower.id} <= listed
        assert wider.id not in listed
        assert refusal(limited.revoke_key, wider.id) == 404
        limited.revoke_key(narrower.id)

        assert refusal(limited.create, request(name + "-other")) == 403
        assert refusal(limited.create_from_files, {"id": theirs, "scale": 1}) == 403
        limited.create(request(name))
        assert {each.id for each in limited.calibrations()} == {ours, name}
        assert {entry.calibration for entry in limited.audit()} == {ours, name}
        assert refusal(limited.audit, theirs) == 403
        metrics = limited.send("GET", "/metrics").text
        assert (ours in metrics, theirs in metrics) == (True, False)

        for each in names:
            client.arrive(each, name, ability(person_id=name))
        assert limited.erase_person(name).examinees == 1
    assert client.examinee(theirs, name).id == name
