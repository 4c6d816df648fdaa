"""The exam that is sat under load: its calibration, and request bodies encoded beforehand."""

from itertools import islice

import numpy as np
from pydantic_core import to_json

from calibrant.schemas.calibrations import CalibrationCreate
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.items import draw_items, with_polytomous
from calibrant_sim.load.scores import ScoreTable
from calibrant_sim.scenario import Scenario

# These take the test again and again under new ids, so that none is simulated during the run.
_CAST = 4096
_SCALE = 1.0


class Exam:
    """`items` pretest items, of which `active_items` are given out at a time.

    They and the bank follow the 2PL, but for a `polytomous_share` that follows the GPCM.
    """

    def __init__(
        self,
        items: int = 2000,
        active_items: int = 25,
        target_responses: int = 500,
        length: int = 35,
        seed: int = 1,
        polytomous_share: float = 0.0,
    ) -> None:
        rng = np.random.default_rng(seed)
        self.active_items = active_items
        self.target_responses = target_responses
        self.seed = seed
        bank = draw_items(rng, max(250, 2 * length), "2pl", "op")
        pretest = draw_items(rng, items, "2pl", "new")
        self.bank = with_polytomous(rng, bank, "gpcm", polytomous_share)
        self.pretest = with_polytomous(rng, pretest, "gpcm", polytomous_share)
        self.scores = ScoreTable(self.pretest, _SCALE)
        # Pretest scores are drawn as items are given, so the scenario needs none of its own.
        unused = draw_items(rng, 0, "2pl", "")
        scenario = Scenario(self.bank, unused, seed, _SCALE, design=CatDesign(length=length))
        self.cast = [
            (examinee.theta or 0.0, to_json({"responses": examinee.arrival.responses}))
            for examinee in islice(scenario.stream(), _CAST)
        ]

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
