"""The exam that is sat under load: its calibration, and request bodies encoded beforehand."""

import math
from itertools import islice

import numpy as np
from pydantic_core import to_json

from calibrant.schemas.calibrations import CalibrationCreate
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.items import draw_items
from calibrant_sim.scenario import Scenario

# These take the test again and again under new ids, so that none is simulated during the run.
_CAST = 4096


class Exam:
    """`items` 2PL pretest items, of which `active_items` are given out at a time."""

    def __init__(
        self,
        items: int = 2000,
        active_items: int = 25,
        target_responses: int = 500,
        length: int = 35,
        seed: int = 1,
    ) -> None:
        rng = np.random.default_rng(seed)
        self.active_items = active_items
        self.target_responses = target_responses
        self.seed = seed
        self.bank = draw_items(rng, max(250, 2 * length), "2pl", "op")
        self.pretest = new = draw_items(rng, items, "2pl", "new")
        self._truth = {
            id_: (float(a), float(b)) for id_, a, b in zip(new.ids, new.a, new.b, strict=True)
        }
        # Pretest scores are drawn as items are given, so the scenario needs none of its own.
        unused = draw_items(rng, 0, "2pl", "")
        scenario = Scenario(self.bank, unused, seed, design=CatDesign(length=length))
        self.cast = [
            (examinee.theta or 0.0, to_json({"responses": examinee.arrival.responses}))
            for examinee in islice(scenario.stream(), _CAST)
        ]

    def calibration(self, calibration_id: str, assignment_seconds: float) -> CalibrationCreate:
        return CalibrationCreate(
            id=calibration_id,
            scale=1.0,
            seed=self.seed,
            target_responses=self.target_responses,
            max_items_in_field=self.active_items,
            assignment_seconds=assignment_seconds,
            operational_items=self.bank.as_operational(),
            pretest_items=self.pretest.as_pretest(),
        )

    def chance(self, theta: float, item_id: str) -> float:
        """Of a right answer. For one number, NumPy would cost as much as the request."""
        a, b = self._truth[item_id]
        return 1 / (1 + math.exp(-a * (theta - b)))
