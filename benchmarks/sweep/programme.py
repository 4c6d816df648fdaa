"""The testing programme that the sweep works on, at any multiple of the usual size."""

import random

import numpy as np
from pydantic_core import to_json

from calibrant.schemas.calibrations import CalibrationCreate
from calibrant_sim.items import draw_items, with_polytomous
from calibrant_sim.load.scores import ScoreTable

PRETEST_ITEMS, BANK_ITEMS = 500, 2_000
RETIRED_SHARE = 0.33  # the others stand evenly between 0 and N, so that the mean is 100 responses
TARGET_RESPONSES = 150
TEST_LENGTH = 30
POLYTOMOUS_SHARE = 0.1
KEY, DISTRACTORS = "A", "BCD"
GROUPS = "en", "fr"
DISTINCT_EXAMINEES = 2_000  # who arrive again and again, under new ids
SCALE = 1.0


class Programme:
    """It has what `large_store.lay_down` needs of an exam."""

    target_responses = TARGET_RESPONSES

    def __init__(self, times):
        rng = np.random.default_rng(1)

        def draw(count, prefix):
            items = draw_items(rng, count * times, "2pl", prefix)
            return with_polytomous(rng, items, "gpcm", POLYTOMOUS_SHARE)

        self.times = times
        self.bank, self.pretest = draw(BANK_ITEMS, "op"), draw(PRETEST_ITEMS, "new")
        self.retired = round(RETIRED_SHARE * len(self.pretest))
        self.active_items = len(self.pretest) - self.retired
        self.scores, operational = ScoreTable(self.pretest, SCALE), ScoreTable(self.bank, SCALE)
        abilities = rng.normal(size=DISTINCT_EXAMINEES * times).tolist()
        self.cast = [(theta, to_json(self._arrival(theta, operational))) for theta in abilities]

    def _arrival(self, theta, scores):
        responses = [
            {"item_id": item, "score": scores.draw(theta, item, random.random())}
            for item in random.sample(self.bank.ids, TEST_LENGTH)
        ]
        attributes = {"sex": random.choice("fm")}
        return {"responses": responses, "group": random.choice(GROUPS), "attributes": attributes}

    def option_for(self, item, score):
        if item in self.pretest.polytomous:
            return None
        return KEY if score else random.choice(DISTRACTORS)

    def calibration(self, calibration_id, assignment_seconds=1800):
        pretest = [
            item if item.max_score > 1 else item.model_copy(update={"key": KEY})
            for item in self.pretest.as_pretest()
        ]
        return CalibrationCreate(
            id=calibration_id,
            scale=SCALE,
            seed=1,
            target_responses=TARGET_RESPONSES,
            assignment_seconds=assignment_seconds,
            criteria={"min_a": 0.5, "min_b": -2.5, "max_b": 2.5},
            operational_items=self.bank.as_operational(),
            pretest_items=pretest,
        )
