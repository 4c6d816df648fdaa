"""A delivery platform's side of pretesting, with a made-up examinee.

Run it against the calibration of the README, with CALIBRANT_ADMIN_KEY set.
"""

import random
import uuid

from calibrant.client import ApiError, Client
from calibrant.engine.inputs.arrival import Arrival

CALIBRATION = "math-2027"
undelivered = []  # a real platform keeps this in its own database


def present(item_id: str) -> int:
    score = random.choice([0, 1])
    print(f"{item_id}: {score}")
    return score


def pretest(client: Client, test_id: str, arrival: Arrival) -> None:
    """Never fails the exam: without an answer from the service, pretesting just ends."""
    try:
        state = client.arrive(CALIBRATION, test_id, arrival)
    except ApiError as error:
        print(f"No pretest items: {error}")
        return
    while (item_id := state.next_item) is not None:
        score = present(item_id)
        try:
            state = client.answer(CALIBRATION, test_id, item_id, score)
        except ApiError as error:
            print(f"Pretesting ends early: {error}")
            if error.is_transient:
                undelivered.append((test_id, item_id, score))
            return


# Short limits, since an examinee is waiting.
with Client(timeout=2, retry_seconds=4) as client:
    pretest(client, uuid.uuid4().hex, Arrival(responses=[{"item_id": "op1", "score": 1}]))

# Later, and patiently. An answer that did arrive the first time counts once.
with Client() as client:
    for test_id, item_id, score in undelivered:
        client.answer(CALIBRATION, test_id, item_id, score)
