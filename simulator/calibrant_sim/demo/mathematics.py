"""A plain exam: multiple-choice items under the 3PL, with no fault planted."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from calibrant.engine.review.criteria import Criteria
from calibrant.schemas.calibrations import CalibrationCreate
from calibrant_sim.demo.exam import Exam
from calibrant_sim.multiple_choice import MultipleChoice
from calibrant_sim.scenario import Scenario

_ITEMS = 20
_AREAS = ("Algebra", "Geometry", "Statistics", "Functions")


def mathematics(seed: int) -> Exam:
    scenario = replace(
        Scenario.generated("3pl", (seed, 3), pretest_size=_ITEMS),
        multiple_choice=MultipleChoice.drawn(np.random.default_rng((seed, 4)), _ITEMS),
    )
    items = zip(scenario.pretest_items(), cycle(_AREAS), strict=False)
    request = CalibrationCreate(
        id="mathematics",
        scale=1,
        seed=seed,
        target_responses=1000,
        items_per_examinee=2,
        criteria=Criteria(min_a=0.5, min_b=-3, max_b=3),
        operational_items=scenario.bank.as_operational(),
        pretest_items=[item.model_copy(update={"content": area}) for item, area in items],
    )
    description = "`mathematics` is a multiple-choice exam under the 3PL, with no fault planted."
    return Exam(request, scenario.stream(), description)
