"""The exam that is sat under load: its calibration, and request bodies encoded beforehand."""

from itertools import islice

import numpy as np
from pydantic_core import to_json

from calibrant.irt.models import MAX_SCORE
from calibrant.schemas.calibrations import CalibrationCreate
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.items import draw_items, with_polytomous
from calibrant_sim.load.scores import ScoreTable
from calibrant_sim.scenario import Scenario

# Examinees, who take the test again and again under new ids, so none is simulated during the run.
_CAST_SIZE = 4096
_SCALE = 1.0
_SCORES = [to_json({"score": score}) for score in range(MAX_SCORE + 1)]
_RIGHT = to_json({"score": 1, "response": "A"})
_WRONG = [to_json({"score": 0, "response": option}) for option in "BCD"]


class Exam:
    """`items` pretest items, of which `active_items` are given out at a time.

    They and the bank follow the 2PL, except a `polytomous_share`, which follows the GPCM.
    """

    def __init__(
        self,
        items: int = 2000,
        active_items: int = 25,
        target_responses: int = 500,
        length: int = 35,
        seed: int = 1,
        polytomous_share: float = 0.0,
        sends_options: bool = False,
    ) -> None:
        rng = np.random.default_rng(seed)
        self.active_items = active_items
        self.target_responses = target_responses
        self.seed = seed
        self.sends_options = sends_options
        bank = draw_items(rng, max(250, 2 * length), "2pl", "op")
        pretest = draw_items(rng, items, "2pl", "new")
        self.bank = with_polytomous(rng, bank, "gpcm", polytomous_share)
        self.pretest = with_polytomous(rng, pretest, "gpcm", polytomous_share)
        self.scores = ScoreTable(self.pretest, _SCALE)
        # Pretest scores are drawn as items are given, so the scenario needs none of its own.
        unused = draw_items(rng, 0, "2pl", "")
        scenario = Scenario(self.bank, unused, seed, _SCALE, design=CatDesign(length=length))
        # Each examinee's true ability, and the body of their arrival.
        self.cast = [
            (examinee.theta or 0.0, to_json({"responses": examinee.arrival.responses}))
            for examinee in islice(scenario.stream(), _CAST_SIZE)
        ]

    def answer(self, item_id: str, score: int, luck: float) -> bytes:
        """A request's body. With options, A is right, and a wrong answer is any of three others."""
        if not self.sends_options or item_id in self.pretest.polytomous:
            return _SCORES[score]
        return _RIGHT if score else _WRONG[int(luck * len(_WRONG))]

    def calibration(self, calibration_id: str, assignment_seconds: float) -> CalibrationCreate:
        return CalibrationCreate(
            id=calibration_id,
            scale=_SCALE,
            seed=self.seed,
            target_responses=self.target_responses,
            max_items_in_field=self.active_items,
            assignment_seconds=assignment_seconds,
            operational_items=self.bank.as_operational(),
            pretest_items=self.pretest.as_pretest(),
        )
