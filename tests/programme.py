"""A small testing programme, and examinees who take its items."""

import random
from typing import NamedTuple

import numpy as np

from calibrant.engine.calibration import Calibration
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.settings import Settings
from calibrant.schemas.calibrations import CalibrationCreate

BANK = [
    OperationalItem(id=f"op{n}", a=1.0 + n % 3 / 2, b=float(b))
    for n, b in enumerate(np.linspace(-2.5, 2.5, 30))
]
# The same bank, misread from a file of intercepts.
EASINESS = [item.model_copy(update={"b": -item.a * item.b}) for item in BANK]


def pretest(count, first=0, **fields):
    return [PretestItem(id=f"new{n}", **fields) for n in range(first, first + count)]


def create(items=8, bank=BANK, **settings):
    items = pretest(items) if isinstance(items, int) else items
    return Calibration.create(Settings(**{"scale": 1, "seed": 1, **settings}), bank, items)


def request(name, items=8, **settings):
    items = pretest(items) if isinstance(items, int) else items
    defaults = {"scale": 1, "seed": 1, "operational_items": BANK, "pretest_items": items}
    return CalibrationCreate(id=name, **{**defaults, **settings})


def draw(rng, theta, a, b):
    return int(rng.random() < 1 / (1 + np.exp(-a * (theta - b))))


def vector(rng, theta, bank=BANK, **fields):
    responses = [{"item_id": item.id, "score": draw(rng, theta, item.a, item.b)} for item in bank]
    return Arrival(responses=responses, **fields)


def ability(theta=0.0, **fields):
    return Arrival(ability={"theta": theta, "se": 0.3, "method": "wle"}, **fields)


def true_b(item_id):
    return int(item_id.removeprefix("new")) % 5 / 2 - 1


class Person(NamedTuple):
    """Examinee `number`, the same whatever they are asked and in whatever order."""

    number: int

    @property
    def id(self):
        return f"e{self.number}"

    @property
    def theta(self):
        return random.Random(self.number).gauss(0, 1)

    def arrival(self, **fields):
        return vector(random.Random(f"vector {self.number}"), self.theta, **fields)

    def score(self, item_id):
        return draw(random.Random(f"{self.number} {item_id}"), self.theta, 1.2, true_b(item_id))


def seat(calibration, numbers, score=Person.score, **fields):
    """Take examinees through the engine. Returns the items that each was given."""
    given = []
    for person in map(Person, numbers):
        examinee = calibration.arrive(person.id, person.arrival(**fields), 0.0)
        while examinee.assigned:
            item_id = examinee.assigned[0]
            calibration.answer(examinee, item_id, score(person, item_id), 0.0)
        given.append(examinee.given)
    return given


def sit(client, name, numbers, score=Person.score, **fields):
    """The same, through a service."""
    given = []
    for person in map(Person, numbers):
        state, items = client.arrive(name, person.id, person.arrival(**fields)), []
        while state.next_item is not None:
            items.append(state.next_item)
            state = client.answer(name, person.id, items[-1], score(person, items[-1]))
        given.append(items)
    return given
