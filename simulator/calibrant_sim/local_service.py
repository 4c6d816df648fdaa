"""A throwaway service, run as a process of its own on a free loopback port."""

import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TextIO

from calibrant.client import Client
from calibrant.errors import Unavailable

_START_SECONDS, _STOP_SECONDS = 120, 30


class LocalService:
    """`calibrant serve` with its log, and by default its database, in `folder`."""

    def __init__(
        self,
        folder: Path,
        database_url: str | None = None,
        environment: Mapping[str, str] | None = None,
        key: str | None = None,
    ) -> None:
        self.key = key or secrets.token_hex(16)
        self.database_url = database_url or f"sqlite:///{folder / 'calibrant.db'}"
        self.log = folder / f"service-{secrets.token_hex(4)}.log"
        self.environment = dict(environment or {})
        self.port = 0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def client(self, retry_seconds: float = 30.0) -> Client:
        return Client(self.url, self.key, retry_seconds=retry_seconds)

    def start(self) -> None:
        """Returns once it accepts connections. A restart keeps the port."""
        environment = {
            **os.environ,
            "CALIBRANT_ADMIN_KEY": self.key,
            "CALIBRANT_DATABASE_URL": self.database_url,
            "CALIBRANT_LOG_LEVEL": "info",
            **self.environment,
        }
        command = [sys.executable, "-m", "calibrant", "serve", "--port", str(self.port)]
        with self.log.open("a") as log, self.log.open() as written:
            written.seek(0, os.SEEK_END)
            self.process = subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
            try:
                self.port = self._wait_for_port(written)
            except BaseException:  # an interruption too, which would leave the service running
                self.stop()
                raise

    def _wait_for_port(self, log: TextIO) -> int:
        deadline, text = time.monotonic() + _START_SECONDS, ""
        while not (found := re.search(r'"url": "http://127\.0\.0\.1:(\d+)"', text)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                text += log.read()
                raise Unavailable("no_service", f"The local service did not start: {text}")
            time.sleep(0.02)
            text += log.read()
        return int(found[1])

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


@contextmanager
def local_service(
    database_url: str | None = None,
    environment: Mapping[str, str] | None = None,
    key: str | None = None,
) -> Iterator[LocalService]:
    """A running service in a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="calibrant-") as folder:
        service = LocalService(Path(folder), database_url, environment, key)
        with service:
            yield service


@contextmanager
def connect(url: str | None) -> Iterator[Client]:
    """A client of the service at `url` or, without one, of a throwaway service."""
    if url is not None:
        with Client(url) as client:
            yield client
    else:
        with local_service() as service, service.client() as client:
            yield client
