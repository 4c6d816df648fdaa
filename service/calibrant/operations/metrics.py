"""Prometheus metrics. Labels name calibrations and routes, never examinees or items."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)

from calibrant.engine.facts.examinees import Answered, Arrived, Released, Stopped
from calibrant.engine.facts.pool import Estimated, FitFailed
from calibrant.engine.state import Fact
from calibrant.schemas.items import ItemStatus

_COUNTERS = {
    "examinees": "Examinees who arrived.",
    "responses": "Pretest answers stored, whether or not they count.",
    "refits": "Item estimates made.",
    "failed_fits": "Fits that gave no estimate.",
    "expired_assignments": "Assignments that expired unanswered.",
    "no_items": "Examinees who still had turns when no item was left for them.",
}
_COUNTED_AS: dict[type, str] = {
    Arrived: "examinees",
    Answered: "responses",
    Estimated: "refits",
    FitFailed: "failed_fits",
}
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._counters = {
            name: Counter(f"calibrant_{name}", text, ["calibration"], registry=registry)
            for name, text in _COUNTERS.items()
        }
        self._latency = Histogram(
            "calibrant_http_request_duration_seconds",
            "Time to answer a request.",
            ["method", "route", "status"],
            buckets=_BUCKETS,
            registry=registry,
        )
        self._series: dict[tuple[str, str, int], Histogram] = {}
        self._calibrations: set[str] = set()  # those that have series
        self._items = Gauge(
            "calibrant_items",
            "Pretest items by status. Every replica reports the same.",
            ["calibration", "status"],
            registry=registry,
        )
        self.waiting = Gauge(
            "calibrant_waiting_requests", "Requests queued for a commit.", registry=registry
        )
        self.database_up = Gauge(
            "calibrant_database_up", "Whether the database answered this scrape.", registry=registry
        )
        self.database_writable = Gauge(
            "calibrant_database_writable",
            "Whether the database took a write for this scrape.",
            registry=registry,
        )
        self.stuck = Gauge(
            "calibrant_stuck_calibrations",
            "Calibrations whose work hangs, or lately had to be ended.",
            registry=registry,
        )

    def count(self, calibration_id: str, facts: list[Fact]) -> None:
        """Count facts that this replica has committed."""
        counts: dict[str, int] = {}
        for fact in facts:
            name = _COUNTED_AS.get(type(fact))
            if type(fact) is Released and fact.cause == "expired":
                name = "expired_assignments"
            elif type(fact) is Stopped and fact.reason == "no_items":
                name = "no_items"
            if name:
                counts[name] = counts.get(name, 0) + 1
        self._calibrations.add(calibration_id)
        for name, count in counts.items():
            self._counters[name].labels(calibration_id).inc(count)

    def time_request(self, method: str, route: str, status: int, seconds: float) -> None:
        labels = method, route, status
        if labels not in self._series:
            self._series[labels] = self._latency.labels(*labels)
        self._series[labels].observe(seconds)

    def show(self, calibrations: Mapping[str, Mapping[ItemStatus, int]]) -> None:
        """Set every calibration's counts of items, and drop the series of deleted ones."""
        for calibration_id in self._calibrations - calibrations.keys():
            self.forget(calibration_id)
        for calibration_id, statuses in calibrations.items():
            self._calibrations.add(calibration_id)
            for status, count in statuses.items():
                self._items.labels(calibration_id, status).set(count)
            # A counter that starts at zero lets Prometheus see its first rise.
            for counter in self._counters.values():
                counter.labels(calibration_id)

    def forget(self, calibration_id: str) -> None:
        self._calibrations.discard(calibration_id)
        for metric in (self._items, *self._counters.values()):
            metric.remove_by_labels({"calibration": calibration_id})

    def text(self, among: Container[str] | None) -> bytes:
        """In Prometheus's format: everything, or only the series of some calibrations."""
        return generate_latest(self.registry if among is None else _Only(self.registry, among))


class _Only(NamedTuple):
    registry: CollectorRegistry
    calibrations: Container[str]

    def collect(self) -> Iterator[Metric]:
        for metric in self.registry.collect():
            metric.samples = [
                each
                for each in metric.samples
                if each.labels.get("calibration") in self.calibrations
            ]
            if metric.samples:
                yield metric
