"""Connections that are silent, slow, oversized or too many."""

import os
import resource
import socket
import time
from contextlib import ExitStack, suppress

import pytest

from calibrant_sim.local_service import LocalService
from tests.api.wire import ARRIVAL, arrival_head, connect, head, refusal, reply
from tests.programme import ability, request

KB = 1024
CHUNKED = "Transfer-Encoding: chunked"
NO_UVLOOP = "import sys; sys.modules['uvloop'] = None\n"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """Gives a request one second to arrive."""
    environment = {"CALIBRANT_REQUEST_SECONDS": "1"}
    with LocalService(tmp_path_factory.mktemp("http"), None, environment) as service:
        yield service
    assert "Traceback" not in service.log.read_text()


@pytest.fixture
def start_after(start_service, tmp_path):
    """Starts a service whose process first runs the given Python."""

    def start(code):
        (tmp_path / "sitecustomize.py").write_text(code)
        folders = filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")])
        return start_service(PYTHONPATH=os.pathsep.join(folders))

    return start


def open_files(soft, hard):
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))\n"


@pytest.mark.parametrize("loop", ["", NO_UVLOOP], ids=["uvloop", "asyncio"])
@pytest.mark.long
def test_more_silent_connections_than_file_descriptors_stop_no_exam(start_after, loop):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
    service = start_after(open_files(1024, 1024) + loop)
    with service.client() as client, ExitStack() as stack:
        client.create(request("c"))
        platform = stack.enter_context(connect(service.port))
        platform.sendall(arrival_head(service.key, "c") + ARRIVAL)
        assert reply(platform)[0] == 200

        for number, sent in enumerate([b"", b"PUT /v1", arrival_head(service.key, "c")]):
            for _ in range(1030):
                stack.enter_context(connect(service.port)).sendall(sent)
            with service.client(retry_seconds=0) as newcomer:
                assert newcomer.arrive("c", f"e{number}", ability()).next_item
            if not sent:
                platform.sendall(arrival_head(service.key, "c") + ARRIVAL)
                assert reply(platform)[0] == 200
    log = service.log.read_text()
    assert "too_many_connections" in log
    assert "Traceback" not in log


def test_a_low_soft_limit_on_open_files_is_raised(start_after):
    service = start_after(open_files(512, 2048))
    assert resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE) == (2048, 2048)


def test_without_uvloop_a_reply_is_not_held_back_for_an_acknowledgement(start_after):
    report_each_write = """
import socket
from asyncio.selector_events import _SelectorSocketTransport as Transport
write = Transport.write
def reporting(self, data):
    option = self.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    print(f"no delay: {bool(option)}", flush=True)
    write(self, data)
Transport.write = reporting
"""
    service = start_after(NO_UVLOOP + report_each_write)
    with service.client() as client:
        client.keys()
    assert "no delay: True" in service.log.read_text()


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/healthz", ["X: " + "x" * 65 * KB]),
        ("/healthz", ["X: " + "x" * 20 * KB * KB]),
        ("/healthz", ["X: x"] * 20_000),
        ("/healthz?" + "x" * 65 * KB, []),
    ],
    ids=["just over", "huge", "many", "url"],
)
def test_headers_past_the_limit_are_refused(service, path, headers):
    with connect(service.port) as connection:
        connection.sendall(head("GET", path, service.key, *headers))
        assert refusal(connection) == (431, "headers_too_large")
        assert connection.recv(1) == b""


def test_trailers_count_as_headers(service):
    with connect(service.port) as connection:
        connection.sendall(head("POST", "/v1/keys", service.key, CHUNKED) + b"2\r\n{}\r\n0\r\n")
        connection.sendall(b"X: " + b"x" * 200 * KB + b"\r\n\r\n")
        assert refusal(connection) == (431, "headers_too_large")


def test_the_limit_on_headers_is_for_each_request_and_leaves_out_the_body(service, client, name):
    client.create(request(name))
    body = ARRIVAL.ljust(500 * KB)
    with connect(service.port) as connection:
        for _ in range(3):
            cookie = "Cookie: " + "x" * 63 * KB
            connection.sendall(arrival_head(service.key, name, cookie, length=len(body)) + body)
            assert reply(connection)[0] == 200


@pytest.mark.parametrize("sent", [b"\x16\x03\x01", b"CONNECT test:80 HTTP/1.1\r\n\r\n"])
def test_what_is_no_request_for_this_service_gets_a_problem(service, sent):
    with connect(service.port) as connection:
        connection.sendall(sent)
        assert refusal(connection) == (400, "invalid_http")


def test_a_whole_request_is_answered_although_rubbish_follows_it(service):
    with connect(service.port) as connection:
        connection.sendall(head("GET", "/healthz", service.key) + b"}")
        assert reply(connection)[0] == 200
        assert connection.recv(1) == b""


def test_requests_sent_ahead_are_answered_up_to_a_limit(service):
    def replies_to(count):
        health = b"GET /healthz HTTP/1.1\r\n\r\n"
        last = head("GET", "/healthz", service.key, "Connection: close")
        received = b""
        with connect(service.port) as connection, suppress(ConnectionError):
            connection.sendall(health * (count - 1) + last)
            while chunk := connection.recv(KB * KB):
                received += chunk
        return received.count(b"200 OK")

    assert replies_to(1000) == 1000
    assert replies_to(20_000) < 5000


def test_unfinished_requests_are_ended_and_an_idle_connection_is_kept(service, client, name):
    client.create(request(name))
    health, arrival = head("GET", "/healthz", service.key), arrival_head(service.key, name)
    with ExitStack() as stack:
        idle, silent, in_head, in_body, in_second, refused_early = (
            stack.enter_context(connect(service.port)) for _ in range(6)
        )
        for connection in (idle, in_second):
            connection.sendall(health)
            assert reply(connection)[0] == 200
        in_head.sendall(arrival[:20])
        in_body.sendall(arrival + ARRIVAL[:20])
        in_second.sendall(arrival[:20])
        refused_early.sendall(arrival_head("wrong", name))
        assert refusal(refused_early) == (401, "invalid_key")
        refused_early.sendall(ARRIVAL[:20])

        for connection in (in_head, in_body, in_second):
            assert refusal(connection) == (503, "request_unfinished")
        in_body.sendall(ARRIVAL[20:])
        for connection in (silent, in_head, in_body, in_second, refused_early):
            assert connection.recv(1) == b""
        idle.sendall(health)
        assert reply(idle)[0] == 200
    assert client.calibration(name).arrivals == 0
    assert "request_unfinished" in service.log.read_text()


def test_a_steady_upload_outlasts_the_deadline_and_a_trickle_does_not(service, client, name):
    client.create(request(name))
    steps, step = 20, 8 * KB
    with connect(service.port) as steady, connect(service.port) as trickle:
        for connection in (steady, trickle):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.sendall(arrival_head(service.key, name, length=steps * step + len(ARRIVAL)))
        for _ in range(steps):
            steady.sendall(b" " * step)
            trickle.sendall(b" ")
            time.sleep(0.1)
        steady.sendall(ARRIVAL)
        assert reply(steady)[0] == 200
        assert refusal(trickle) == (503, "request_unfinished")
