"""A revoked key does nothing more, even in a request that began before."""

import httpx
import pytest

from tests.api.wire import ARRIVAL, arrival_head, connect, head, refusal
from tests.programme import request

WAIT = "Expect: 100-continue"


def finish_after_revoking(service, client, key, request_head, body):
    with connect(service.port) as connection:
        connection.sendall(request_head)
        # The service asks for the body only when it has accepted the key.
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(body[:5])
        client.revoke_key(key.id)
        connection.sendall(body[5:])
        return refusal(connection)


def test_an_admin_key_revoked_in_mid_request_changes_nothing(service, client, name):
    client.create(request(name, 1))
    for path, body in [
        ("/v1/keys", b'{"role": "admin"}'),
        (f"/v1/calibrations/{name}/item-actions", b'{"action": "withdraw", "items": ["new0"]}'),
    ]:
        key = client.create_key("admin")
        sent = head("POST", path, key.key, WAIT, f"Content-Length: {len(body)}")
        assert finish_after_revoking(service, client, key, sent, body) == (401, "invalid_key")
        assert key.id not in {entry.key_id for entry in client.audit()}


def test_a_delivery_key_revoked_in_mid_request_stores_nothing(service, client, name):
    client.create(request(name))
    key = client.create_key("delivery")
    sent = arrival_head(key.key, name, WAIT)
    assert finish_after_revoking(service, client, key, sent, ARRIVAL) == (401, "invalid_key")
    assert client.calibration(name).arrivals == 0


@pytest.mark.long
def test_a_replica_that_has_not_heard_of_a_revocation_changes_no_key(postgres, start_service):
    database = postgres.new_database()
    first, second = start_service(database), start_service(database)
    with first.client() as client:
        stolen, other = client.create_key("admin"), client.create_key("admin")
        headers = {"Authorization": f"Bearer {stolen.key}"}
        with httpx.Client(base_url=second.url, headers=headers, timeout=60) as thief:
            assert thief.get("/v1/keys").status_code == 200
            client.revoke_key(stolen.id)
            assert thief.post("/v1/keys", json={"role": "admin"}).status_code == 401
            assert thief.delete(f"/v1/keys/{other.id}").status_code == 401
        listed = client.keys()
        assert [key.id for key in listed if not key.revoked_at] == [other.id]
