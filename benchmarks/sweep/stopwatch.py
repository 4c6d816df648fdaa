"""Calling a service's routes and running commands, each under the clock."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from typing import NamedTuple

import httpx
import psutil

from benchmarks.large_store import ID
from benchmarks.loading import cpu_seconds

QUIET_SECONDS = 0.03  # a service that uses no processor for this long has finished


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    """Of the service and of the command or browser, with the work that follows a reply."""


class Stopwatch:
    """Keeps the timings of one size, by name, and notes which routes and commands have run."""

    def __init__(self, service, programme, folder):
        self.service, self.programme, self.folder = service, programme, folder
        self.client = service.client()  # for what is not timed
        headers = {"Authorization": f"Bearer {service.key}"}
        self._http = httpx.Client(base_url=service.url, headers=headers, timeout=600)
        self.routes = {
            operation["operationId"]: (method, path)
            for path, operations in self._http.get("/openapi.json").json()["paths"].items()
            for method, operation in operations.items()
        }
        self.timings, self.covered = {}, set()

    def route(self, name, case="", path=None, **request):
        """Call the route with this operation id. `path` fills its path, and httpx gets the rest."""
        method, template = self.routes[name]
        url = template.format_map({"calibration_id": ID, **(path or {})})
        with self.timing("route", name, case):
            reply = self._http.request(method, url, **request)
        if not reply.is_success:
            raise SystemExit(f"{name} failed: {reply.text}")
        return reply

    def command(self, name, *arguments, case=""):
        """Run `calibrant NAME ARGUMENTS` in the sweep's folder, and return what it printed."""
        line = [sys.executable, "-m", "calibrant", *name.split(), *map(str, arguments)]
        environment = os.environ | {
            "CALIBRANT_URL": self.service.url,
            "CALIBRANT_ADMIN_KEY": self.service.key,
            "CALIBRANT_DATABASE_URL": self.service.database_url,
        }
        with self.timing("command", name, case):
            done = subprocess.run(
                line, cwd=self.folder, env=environment, capture_output=True, text=True
            )
        if done.returncode:
            raise SystemExit(f"{name} failed: {done.stderr}")
        return done.stdout

    @contextmanager
    def timing(self, kind, name, case=""):
        self._wait_until_quiet()
        cpu, began = self._cpu_seconds(), time.perf_counter()
        yield
        seconds = time.perf_counter() - began
        self._wait_until_quiet()
        label = kind, f"{name} ({case})" if case else name
        self.timings[label] = Timing(seconds, self._cpu_seconds() - cpu)
        self.covered.add((kind, name))

    def _cpu_seconds(self):
        """The service, the commands and the browser all descend from this process."""
        return cpu_seconds([os.getpid()]) - sum(os.times()[:2])

    def _wait_until_quiet(self):
        service, before = psutil.Process(self.service.process.pid), None
        while before != (before := service.cpu_times()):
            time.sleep(QUIET_SECONDS)
