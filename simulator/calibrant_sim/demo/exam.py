"""A simulated exam, and its examinees arriving at a service in real time."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple, NoReturn

import numpy as np

from calibrant.client import Client
from calibrant.schemas.calibrations import CalibrationCreate
from calibrant_sim.over_http import sit
from calibrant_sim.scenario import Examinee


class Exam(NamedTuple):
    request: CalibrationCreate
    examinees: Iterator[Examinee]
    description: str
    """What to look for in the dashboard."""


def stream(client: Client, exams: Sequence[Exam], rate: float) -> NoReturn:
    """Seat about `rate` examinees a second in each exam, whenever it takes any."""
    rng = np.random.default_rng()
    while True:
        start = time.monotonic()
        # The user may close or delete a calibration in the dashboard.
        running = {
            each.id
            for each in client.calibrations()
            if each.items_by_status["active"] and not each.closed
        }
        for exam in exams:
            if exam.request.id in running:
                for _ in range(rng.poisson(rate)):
                    sit(client, exam.request.id, next(exam.examinees))
        time.sleep(max(start + 1 - time.monotonic(), 0))
