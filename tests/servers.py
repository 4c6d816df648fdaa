"""Finding, waiting for and reaching the servers that tests start."""

import os
import time
from contextlib import contextmanager

import httpx
import pytest
from sqlalchemy import NullPool, create_engine, text

PATIENCE = 120  # seconds; it only keeps a broken test from hanging


def require(found, what):
    """Skip where a program is missing, except in CI, which installs them all."""
    if not found:
        (pytest.fail if os.environ.get("CALIBRANT_TEST_NO_SKIPS") else pytest.skip)(f"needs {what}")


def wait_for(condition, what, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return found


@contextmanager
def connection_to(url):
    url = url.replace("postgresql://", "postgresql+psycopg://")
    with create_engine(url, poolclass=NullPool).connect() as connection:
        yield connection


@contextmanager
def locked(url, calibration):
    """Hold the lock that the calibration's writer needs. On SQLite that is the whole file's."""
    with connection_to(url) as connection:
        lock = text("UPDATE calibration SET version = version WHERE id = :id")
        assert connection.execute(lock, {"id": calibration}).rowcount == 1
        yield


def plain_http(service, key=None):
    """A client that never retries."""
    headers = {"Authorization": f"Bearer {key or service.key}"}
    return httpx.Client(base_url=service.url, headers=headers, timeout=PATIENCE)


def assert_try_again(response):
    assert response.status_code == 503, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert int(response.headers["retry-after"]) >= 1


def kill(service):
    service.process.kill()
    service.process.wait()
