"""The client against a loopback server that answers from a script."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from calibrant.client import ApiError, Client
from calibrant.schemas.calibrations import CalibrationCreate

STATE = {"id": "e", "next_item": "n", "remaining": 4, "added_later": True}
CONFLICT = {"title": "Conflict", "status": 409, "code": "answer_differs", "detail": "It differs."}


@pytest.fixture
def scripted():
    script, seen = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_PUT(self):
            seen.append((self.path, self.rfile.read(int(self.headers["content-length"]))))
            status, body = script.pop(0) if len(script) > 1 else script[0]
            if status is not None:  # otherwise, hang up
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        do_POST = do_PUT

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}", script, seen
        server.shutdown()


def test_the_same_request_is_repeated_after_a_5xx_or_no_answer(scripted):
    url, script, seen = scripted
    script += [(503, "busy"), (None, None), (502, "<html>"), (200, STATE)]
    assert Client(url, "key").answer("a b", "..", "é?", 1).next_item == "n"
    assert (len(seen), len(set(seen))) == (4, 1)
    assert seen[0][0] == "/v1/calibrations/a%20b/examinees/%2E%2E/responses/%C3%A9%3F"


def test_a_refusal_is_raised_at_once(scripted):
    url, script, seen = scripted
    script.append((409, CONFLICT))
    with pytest.raises(ApiError, match="It differs") as raised:
        Client(url, "key").answer("c", "e", "n", 1)
    assert (raised.value.status, raised.value.code, len(seen)) == (409, "answer_differs", 1)


def test_retries_end_and_a_key_is_never_made_twice(scripted):
    url, script, seen = scripted
    script.append((500, "down"))
    with pytest.raises(ApiError, match="500"):
        Client(url, "key").create_key("delivery")
    assert len(seen) == 1
    with pytest.raises(ApiError, match="500"):
        Client(url, "key", retry_seconds=0.2).create(CalibrationCreate(id="c", scale=1))
    assert json.loads(seen[-1][1]) == {"id": "c", "scale": 1}
