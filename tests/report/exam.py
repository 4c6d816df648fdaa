"""A mixed exam, with a fault of each kind that a report has to show."""

import random

import numpy as np

from calibrant.engine.inputs.items import PretestItem
from tests.programme import BANK, draw, request, vector

ITEMS = [
    PretestItem(id="sound", key="B", label="Adding fractions", content="number"),
    PretestItem(id="guessable", key="A", model="3pl"),
    PretestItem(id="wrong-key", key="A"),
    PretestItem(id="unfair"),
    PretestItem(id="flat"),
    PretestItem(id="essay", max_score=3),
    PretestItem(id="graded", max_score=2, model="grm"),
]
CRITERIA = {"min_a": 0.5, "min_b": -3, "max_b": 3, "max_dif_class": "B"}
# One operational item has become much easier than the bank says.
TRUE_BANK = [item.model_copy(update={"b": -1.5}) if item.id == "op15" else item for item in BANK]
RAPID, OMITTING = 25, 40  # every so many examinees answer `sound` too quickly, or not at all


def answer(rng, number, theta, group, item_id):
    """The score, the seconds, and the option chosen."""
    if item_id in ("essay", "graded"):
        steps = (-1, 0, 1) if item_id == "essay" else (-0.5, 0.8)
        latent = theta + np.log(1 / rng.random() - 1) / 1.5
        return sum(latent > step for step in steps), 200.0, None
    if item_id in ("unfair", "flat"):
        a, b = (0.05, 0) if item_id == "flat" else (1.2, 1.0 if group == "fr" else -0.5)
        return draw(rng, theta, a, b), 30.0, None
    if item_id == "sound" and number % OMITTING == 1:
        return None, 30.0, None
    right = {"sound": "B", "guessable": "A", "wrong-key": "C"}[item_id]
    option = right if draw(rng, theta, 1.6, 0.2) else rng.choice("ABCD")
    key = next(item.key for item in ITEMS if item.id == item_id)
    seconds = 1.0 if item_id == "sound" and number % RAPID == 0 else rng.uniform(20, 60)
    return int(option == key), seconds, option


def sit(client, name, numbers):
    for number in numbers:
        rng, examinee = random.Random(number), f"examinee-{number}"
        group = "fr" if number % 3 == 0 else "en"
        theta = rng.gauss(-0.5 if group == "fr" else 0.2, 1)
        about = {"group": group, "attributes": {"sex": rng.choice("fm")}}
        arrival = vector(rng, theta, TRUE_BANK, person_id=f"person-{number}", **about)
        item_id = client.arrive(name, examinee, arrival).next_item
        while item_id:
            score, seconds, option = answer(rng, number, theta, group, item_id)
            state = client.answer(name, examinee, item_id, score, seconds, response=option)
            item_id = state.next_item


def run(client, name, target=300):
    settings = {"items_per_examinee": 7, "min_response_seconds": 3, "criteria": CRITERIA}
    client.create(request(name, ITEMS, target_responses=target, **settings))
    sit(client, name, range(target + target // 10))
