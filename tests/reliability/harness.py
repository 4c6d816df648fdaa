"""Retrying examinees in the background, and a check of the database's rows against their ledger."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from sqlalchemy import text

from calibrant_sim.load.exam import Exam
from calibrant_sim.load.run import new_calibrations
from calibrant_sim.load.traffic import Pace, Traffic
from tests.servers import PATIENCE, connection_to, wait_for

N = 100


@cache
def exam():
    """Items retire all through a test, and never run out."""
    return Exam(items=2000, active_items=10, target_responses=N)


class Load:
    """Examinees on a calibration of their own, from `with` until they have finished their tests."""

    def __init__(self, *services, connections=32):
        pace = Pace(seconds=900, connections=connections, retry_seconds=PATIENCE, timeout=8)
        with services[0].client() as client:
            [self.ledger] = new_calibrations(client, exam(), pace)
            self.key = client.create_key("delivery").key
        urls = [service.url for service in services]
        self._traffic = Traffic(urls, self.key, [self.ledger], exam(), pace)
        self.errors = self._traffic.measures.errors

    def __enter__(self):
        self._thread = ThreadPoolExecutor(1)
        self._running = self._thread.submit(self._traffic.run)
        return self

    def __exit__(self, *_):
        self._traffic.stop()
        self._thread.shutdown()
        self._running.result()

    def advance(self, answers=300):
        goal = len(self.ledger.answers) + answers
        wait_for(lambda: len(self.ledger.answers) >= goal, f"{answers} more answers")

    def retire_some(self):
        self.advance(N * (exam().active_items + 2))

    def verify(self, service):
        """The rows hold exactly what was acknowledged, and the service counts what they hold."""
        ledger = self.ledger
        assert self._traffic.measures.abandoned == 0
        assert {cause for cause in self.errors if cause.startswith("HTTP")} <= {"HTTP 503"}
        arrivals, answers, counted = stored(service.database_url, ledger.calibration)
        assert sorted(arrivals) == sorted(ledger.arrivals)
        assert sorted(answers) == sorted(ledger.answers)
        with service.client() as client:
            assert ledger.discrepancies(client) == []
            assert_items_match(client, ledger.calibration, counted)


def stored(url, calibration):
    """Straight from the tables: examinee ids, their answers, and how many count for each item."""
    query = text("""
        SELECT e.id, r.item, r.score, r.corrected_score, r.left_out
        FROM calibration c JOIN examinee e ON e.calibration = c.number
        LEFT JOIN response r ON r.calibration = c.number AND r.examinee = e.number
        WHERE c.id = :id
    """)
    with connection_to(url) as connection:
        rows = connection.execute(query, {"id": calibration}).all()
    assert all(row.corrected_score is None for row in rows)
    return (
        {row.id for row in rows},
        [(row.id, row.item, row.score) for row in rows if row.item],
        Counter(row.item for row in rows if row.item and not row.left_out),
    )


def assert_items_match(client, calibration, counted):
    items = client.items(calibration)
    assert {item.id: item.responses for item in items if item.responses} == counted
    retired = [item.id for item in items if item.status == "retired"]
    assert {counted[item] for item in retired} == {N}
    assert all(item.responses < N for item in items if item.status == "active")
    # The last fit counts the responses in memory, where one could have been added twice.
    for item in retired[:: 1 + len(retired) // 50]:
        assert client.estimates(calibration, item)[-1].responses == N
