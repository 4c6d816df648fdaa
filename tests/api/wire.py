"""HTTP written by hand, and a real Caddy, for what an ordinary client would hide."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from http.client import HTTPResponse

import httpx
from tenacity import Retrying, stop_after_delay, wait_fixed

from tests.servers import require

PATIENCE = 20
ARRIVAL = b'{"ability": {"theta": 0, "se": 0.3, "method": "wle"}}'


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)


def head(method, path, key, *headers):
    lines = [f"{method} {path} HTTP/1.1", "Host: test", f"Authorization: Bearer {key}", *headers]
    return "\r\n".join([*lines, "\r\n"]).encode()


def arrival_head(key, name, *headers, examinee="e", length=None):
    path = f"/v1/calibrations/{name}/examinees/{examinee}"
    return head("PUT", path, key, f"Content-Length: {length or len(ARRIVAL)}", *headers)


def reply(connection):
    """The next reply's status and JSON body."""
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.loads(response.read())


def refusal(connection):
    status, problem = reply(connection)
    return status, problem.get("code")


@contextmanager
def caddy(folder, caddyfile):
    """Runs a Caddyfile, with its site `:8000` moved to a free loopback port, which it gives."""
    require(shutil.which("caddy"), "Caddy")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "Caddyfile").write_text(
        caddyfile.replace(":8000 {", f":{port} {{\nbind 127.0.0.1", 1)
    )
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    with subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | homes) as process:
        try:
            for attempt in Retrying(stop=stop_after_delay(PATIENCE), wait=wait_fixed(0.05)):
                with attempt:
                    httpx.get(f"http://127.0.0.1:{port}/healthz").raise_for_status()
            yield port
        finally:
            process.kill()
