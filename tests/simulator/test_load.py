import json
import re
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from calibrant_sim.load.exam import Exam
from calibrant_sim.load.ledger import Ledger
from calibrant_sim.load.run import new_calibrations
from calibrant_sim.load.traffic import Pace, Traffic
from tests.curves import chances_of
from tests.postgres import free_port
from tests.simulator.commands import refusal, simulate


@pytest.fixture(scope="module")
def exam():
    return Exam(items=20, active_items=10, target_responses=20, length=12)


@pytest.fixture(scope="module")
def mixed():
    return Exam(items=6, target_responses=15, length=12, polytomous_share=0.5, sends_options=True)


@pytest.fixture
def scripted():
    """Starts servers that give each request the status `script()`, or hang up for None."""
    servers = []

    def start(script=lambda: 200):
        seen = []

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_PUT(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                seen.append((self.path, json.loads(body), time.perf_counter()))
                status = script()
                self.close_connection = status is None
                if status:
                    reply = b'{"next_item": "new01", "remaining": 5}'
                    self.send_response(status)
                    self.send_header("Retry-After", "1")
                    self.send_header("Content-Length", str(len(reply)))
                    self.end_headers()
                    self.wfile.write(reply)

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=servers[-1].serve_forever, args=[0.01]).start()
        return f"http://127.0.0.1:{servers[-1].server_port}", seen

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def run(exam, *urls, **pace):
    ledger = Ledger("c")
    return Traffic(urls, "key", [ledger], exam, Pace(**{"seconds": 100, **pace})).run(), ledger


def figures(output):
    return dict(re.findall(r"^(\S.*?)  +([\d,.%]+) *$", output, re.MULTILINE))


def test_the_command_reports_what_the_service_then_holds(url, client):
    options = {"examinees": 60, "seconds": 100, "think": 0.01, "drop_out": 0.3, "items": 40}
    done = simulate("load", f"--url={url}", url=url, calibrations=2, **options)
    shown = figures(done.stdout)
    states = [client.calibration(name) for name in re.findall(r"load-\w+", done.stdout)]
    assert [state.arrivals for state in states] == [30, 30]
    assert (shown["Examinees"], shown["Failed attempts"]) == ("60", "0")
    assert 200 < int(shown["Answers"]) == sum(state.answers for state in states) < 300
    keys = client.keys()
    assert [key.revoked_at is None for key in keys if key.label == "load test"] == [False]


@pytest.mark.long
def test_without_a_url_it_starts_a_service_and_outlasts_the_items():
    pool = {"items": 5, "target_responses": 10, "polytomous_share": 0.4}
    done = simulate("load", examinees=30, seconds=100, connections=1, **pool)
    shown = figures(done.stdout)
    assert (shown["Answers"], shown["Examinees given no item"]) == ("50", "20")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rate": 0}, "rate"),
        ({"drop_out": 30}, "drop_out"),
        ({"polytomous_share": "nan"}, "polytomous-share"),
        ({"url": "{dead}"}, "No answer"),
    ],
)
def test_a_bad_option_is_named(options, words, monkeypatch):
    monkeypatch.setenv("CALIBRANT_ADMIN_KEY", "k" * 16)
    dead = f"http://127.0.0.1:{free_port()}"
    options = {name: str(value).format(dead=dead) for name, value in options.items()}
    assert words in refusal("load", **options)


def test_the_check_finds_an_answer_lost_or_counted_twice(service, client, exam):
    pace = Pace(seconds=100, examinees=8, connections=2)
    [ledger] = new_calibrations(client, exam, pace)
    Traffic([service.url], service.key, [ledger], exam, pace).run()
    assert ledger.discrepancies(client) == []
    ledger.late_answers.clear()

    _, item, _ = last = ledger.answers.pop()
    total, of_item = ledger.discrepancies(client)
    assert total.endswith("has 40 answers, not 39")
    assert f"responses to {item}" in of_item
    ledger.unsure_answers[item] += 1
    assert ledger.discrepancies(client) == []

    ledger.answers += [last, last]
    assert len(ledger.discrepancies(client)) == 2


def test_scores_follow_the_true_curves(mixed):
    lucks = (np.arange(1000) + 0.5) / 1000
    for item in mixed.pretest.as_operational():
        for theta in (-1.3, 0.8):
            scores = [mixed.scores.draw(theta, item.id, luck) for luck in lucks]
            shares = np.bincount(scores, minlength=len(item.steps) + 1) / len(lucks)
            assert shares == pytest.approx(chances_of(item, [theta])[0], abs=0.0011)
        assert mixed.scores.draw(9.0, item.id, 0.0) == len(item.steps)


def test_scores_above_1_are_sent_and_counted(service, client, mixed):
    pace = Pace(seconds=100, examinees=20, connections=2)
    [ledger] = new_calibrations(client, mixed, pace)
    measures = Traffic([service.url], service.key, [ledger], mixed, pace).run()
    assert {score for *_, score in ledger.answers} == {0, 1, 2, 3}
    assert (measures.errors, ledger.discrepancies(client)) == ({}, [])


def test_requests_take_turns_among_the_urls(scripted, exam):
    (one, first), (other, second) = scripted(), scripted()
    measures, ledger = run(exam, one, f"{other}/behind/a/proxy/", examinees=4, connections=1)
    assert (len(first), len(second), len(measures.latencies)) == (12, 12, 24)
    assert len(first[0][1]["responses"]) == 12
    examinee, item, score = ledger.answers[0]
    url = f"/behind/a/proxy/v1/calibrations/c/examinees/{examinee}/responses/{item}"
    assert second[0][:2] == (url, {"score": score})


def test_failures_are_counted_and_the_same_request_is_repeated(scripted, exam):
    script = iter([None, 503])
    url, seen = scripted(lambda: next(script, 200))
    measures, ledger = run(exam, url, examinees=1)
    assert measures.errors == {"ConnectionResetError": 1, "HTTP 503": 1}
    assert seen[0][:2] == seen[1][:2] == seen[2][:2]
    assert seen[2][2] - seen[1][2] > 0.99  # Retry-After
    assert (len(ledger.arrivals), len(ledger.answers), measures.abandoned) == (1, 5, 0)


def test_a_refusal_is_not_repeated_and_silence_is_given_up_on(scripted, exam):
    script = iter([200, 409])
    measures, ledger = run(exam, scripted(script.__next__)[0], examinees=1)
    assert (measures.abandoned, ledger.unsure_answers) == (1, Counter(new01=1))

    silent, _ = scripted(lambda: time.sleep(1))
    measures, ledger = run(exam, silent, examinees=1, timeout=0.1, retry_seconds=0.3)
    assert (set(measures.errors), ledger.unsure_arrivals) == ({"TimeoutError"}, 1)


def test_at_a_fixed_rate_a_stall_counts_against_everyone_who_was_due(scripted, exam):
    stalls = iter([1.0])
    url, _ = scripted(lambda: time.sleep(next(stalls, 0)) or 200)
    measures, ledger = run(exam, url, rate=40, seconds=0.5, connections=1, drop_out=1)
    assert len(ledger.arrivals) == 20
    assert sum(seconds > 0.5 for seconds in measures.latencies) >= 20
