"""Steady exams in a process of their own, which notes the longest wait and every failure."""

import multiprocessing
import random
import threading
import time
from contextlib import contextmanager
from itertools import count, cycle

from calibrant.client import ApiError, Client
from calibrant.engine.inputs.arrival import Arrival

SEATS = 8
THINKING_SECONDS = 0.05


class Watch:
    def __init__(self):
        self._longest = multiprocessing.Value("d")
        self._requests = multiprocessing.Value("q")
        self._failures = multiprocessing.Value("q")

    def note(self, seconds, failed):
        with self._longest.get_lock():
            self._longest.value = max(self._longest.value, seconds)
            self._requests.value += 1
            self._failures.value += failed

    def take(self):
        """The requests, the failures and the longest wait since the last call."""
        with self._longest.get_lock():
            found = self._requests.value, self._failures.value, self._longest.value
            self._requests.value = self._failures.value = self._longest.value = 0
        return found


@contextmanager
def exams(urls, key, calibrations, exam):
    """Each request goes to the next of `urls`, and each seat keeps to one of `calibrations`."""
    watch = Watch()
    process = multiprocessing.get_context("fork").Process(
        target=_run, args=(urls, key, calibrations, exam, watch)
    )
    process.start()
    try:
        yield watch
    finally:
        process.terminate()
        process.join()


def _run(urls, key, calibrations, exam, watch):
    # Made before anyone is timed, since making one holds up this process's other threads.
    seats = [cycle([Client(url, key, retry_seconds=0) for url in urls]) for _ in range(SEATS)]
    for seat, (clients, calibration) in enumerate(zip(seats, cycle(calibrations))):
        threading.Thread(target=_sit, args=(clients, calibration, seat, exam, watch)).start()
    threading.Event().wait()


def _sit(clients, calibration, seat, exam, watch):
    def timed(call, *arguments):
        time.sleep(THINKING_SECONDS)
        began, state = time.perf_counter(), None
        try:
            state = call(next(clients), calibration, *arguments)
        except ApiError as error:
            print(f"An exam request failed: {error}", flush=True)
        watch.note(time.perf_counter() - began, state is None)
        return state

    for number in count():
        theta, body = random.choice(exam.cast)
        examinee = f"seat{seat}-{number}"
        state = timed(Client.arrive, examinee, Arrival.model_validate_json(body))
        while state and (item := state.next_item):
            known = item in exam.pretest.ids
            score = exam.scores.draw(theta, item, random.random()) if known else random.randrange(2)
            state = timed(Client.answer, examinee, item, score)
