"""Java's, Node's and curl's requests, sent directly and through the shipped proxy."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from calibrant.client import Client
from calibrant_sim.local_service import local_service
from tests.api.wire import ARRIVAL, arrival_head, caddy, connect, head, refusal, reply
from tests.programme import ability, request
from tests.servers import require

CLIENTS = Path(__file__).parent / "clients"
CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
OFFER = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk")


@pytest.fixture(scope="module")
def service():
    with local_service() as service:
        yield service


@pytest.fixture(scope="module", params=["direct", "proxied"])
def port(request, service, tmp_path_factory):
    if request.param == "direct":
        yield service.port
        return
    with shipped_proxy(tmp_path_factory.mktemp("caddy"), service) as port:
        yield port


def shipped_proxy(folder, *replicas):
    here = " ".join(f"127.0.0.1:{replica.port}" for replica in replicas)
    return caddy(folder, CADDYFILE.read_text().replace("calibrant-1:8000 calibrant-2:8000", here))


def java(key, requests):
    require(shutil.which("javac"), "a JDK")
    return ["java", CLIENTS / "Put.java", key, *(part for each in requests for part in each)]


def node(key, requests):
    require(shutil.which("node"), "Node")
    return ["node", CLIENTS / "put.mjs", key, *(part for each in requests for part in each)]


def curl(key, requests):
    require(shutil.which("curl"), "curl")
    options = ["--http2", "--noproxy", "*", "-X", "PUT", "-w", r"\n", "--oauth2-bearer", key]
    parts = [part for url, body in requests for part in ["--next", *options, "-d", body, url]]
    return ["curl", "--silent", *parts[1:]]


@pytest.mark.parametrize("command", [java, node, curl])
def test_a_real_client_takes_an_examinee_through(command, service, port, client, name):
    client.create(request(name, 1))
    examinee = f"http://127.0.0.1:{port}/v1/calibrations/{name}/examinees/e"
    answer = (f"{examinee}/responses/new0", '{"score": 1}')
    requests = [(examinee, ARRIVAL.decode()), answer, answer]
    done = subprocess.run(command(service.key, requests), capture_output=True, timeout=120)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each.get("next_item", each) for each in replies] == ["new0", None, None], done.stderr
    assert client.item(name, "new0").responses == 1


@pytest.mark.parametrize(
    "offer",
    [OFFER, ("Connection: upgrade, close", "Upgrade: websocket")],
    ids=["h2c", "websocket and close"],
)
def test_an_offer_to_upgrade_is_ignored_however_the_request_is_split(offer, service, client, name):
    client.create(request(name, 1))
    whole = arrival_head(service.key, name, *offer) + ARRIVAL
    for cut in range(1, len(whole), 3):
        with connect(service.port) as connection:
            connection.sendall(whole[:cut])
            client.calibration(name)  # by now the service has read the first part
            connection.sendall(whole[cut:])
            assert reply(connection) == (200, {"id": "e", "next_item": "new0", "remaining": 5})


def test_a_body_after_an_offer_is_never_taken_for_a_request(service, client, name):
    body = head("GET", "/healthz", service.key)
    with connect(service.port) as connection:
        connection.sendall(arrival_head(service.key, name, *OFFER, length=len(body)))
        client.keys()
        connection.sendall(body)
        assert "Invalid JSON: expected value" in reply(connection)[1]["detail"]
        connection.sendall(head("GET", "/v1/calibrations/none", service.key))
        assert refusal(connection) == (404, "calibration_not_found")


@pytest.mark.long
def test_the_proxy_leaves_a_replica_when_it_dies_and_not_for_a_broken_request(
    service, client, name, start_service, tmp_path
):
    first = start_service(CALIBRANT_ADMIN_KEY=service.key)
    client.create(request(name))  # only on the second, which shows where a request went
    with shipped_proxy(tmp_path, first, service) as port, connect(port) as platform:
        with connect(port) as broken:
            broken.sendall(head("POST", "/v1/keys", service.key, "Transfer-Encoding: chunked"))
            broken.sendall(b"not a size\r\n")
            assert broken.recv(12).startswith(b"HTTP/1.1")
        platform.sendall(arrival_head(service.key, name) + ARRIVAL)
        assert refusal(platform) == (404, "calibration_not_found")

        first.process.kill()
        first.process.wait()
        with Client(f"http://127.0.0.1:{port}", service.key) as repeating:
            assert repeating.arrive(name, "e", ability()).next_item
