"""Calling a service's routes and running commands, each under the clock."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from typing import NamedTuple

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.large_store import ID
from benchmarks.processes import cpu_seconds
from calibrant.engine.inputs.arrival import Arrival

QUIET_SECONDS = 0.03  # a service that uses no processor for this long has finished
WARMING_PAUSE = 0.5  # after a start, it reads the stored responses with shorter pauses than this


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

    def note_start(self, began):
        """Time `serve` until an examinee has an item. Its CPU time includes warming up."""
        self.client.arrive(ID, "first", Arrival.model_validate_json(self.programme.cast[0][1]))
        seconds = time.perf_counter() - began
        self._wait_until_quiet(WARMING_PAUSE)
        timing = Timing(seconds, cpu_seconds([self.service.process.pid]))
        self._note("command", "serve", "to the first item", timing)

    def route(self, name, case="", path=None, **request):
        """Call the route with this operation id. `path` fills its path, and httpx gets the rest."""
        method, template = self.routes[name]
        url = template.format_map({"calibration_id": ID, **(path or {})})
        with self.timing("route", name, case):
            reply = self._http.request(method, url, **request)
        if not reply.is_success:
            raise SystemExit(f"{name} failed: {reply.text}")
        return reply

    def command(self, name, *arguments, case="", route=None):
        """Run `calibrant NAME ARGUMENTS` in the sweep's folder.

        A slow `route` need not be called twice: its share of the command is timed by the service.
        """
        line = [sys.executable, "-m", "calibrant", *name.split(), *map(str, arguments)]
        environment = os.environ | {
            "CALIBRANT_URL": self.service.url,
            "CALIBRANT_ADMIN_KEY": self.service.key,
            "CALIBRANT_DATABASE_URL": self.service.database_url,
        }
        before = route and self._spent_on(route)
        with self.timing("command", name, case):
            done = subprocess.run(
                line, cwd=self.folder, env=environment, capture_output=True, text=True
            )
        if done.returncode:
            raise SystemExit(f"{name} failed: {done.stderr}")
        if route:
            seconds, cpu = (
                now - then for now, then in zip(self._spent_on(route), before, strict=True)
            )
            if not seconds:
                raise SystemExit(f"{name} did not call {route}.")
            self._note("route", route, case, Timing(seconds, cpu))

    @contextmanager
    def timing(self, kind, name, case=""):
        self._wait_until_quiet()
        cpu, began = self._cpu_seconds(), time.perf_counter()
        yield
        seconds = time.perf_counter() - began
        self._wait_until_quiet()
        self._note(kind, name, case, Timing(seconds, self._cpu_seconds() - cpu))

    def _note(self, kind, name, case, timing):
        self.timings[kind, f"{name} ({case})" if case else name] = timing
        self.covered.add((kind, name))

    def _spent_on(self, route):
        """The service's seconds on this route so far, and its CPU seconds on anything."""
        method, path = self.routes[route]
        seconds = sum(
            sample.value
            for family in text_string_to_metric_families(self._http.get("/metrics").text)
            for sample in family.samples
            if sample.name == "calibrant_http_request_duration_seconds_sum"
            and (sample.labels["method"].lower(), sample.labels["route"]) == (method, path)
        )
        return seconds, cpu_seconds([self.service.process.pid])

    def _cpu_seconds(self):
        """The service, the commands and the browser all descend from this process."""
        return cpu_seconds([os.getpid()]) - sum(psutil.Process().cpu_times()[:2])

    def _wait_until_quiet(self, seconds=QUIET_SECONDS):
        service, before = psutil.Process(self.service.process.pid), None
        while before != (before := service.cpu_times()):
            time.sleep(seconds)
