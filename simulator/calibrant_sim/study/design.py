"""What a study varies, and what it holds fixed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, ValidationError

from calibrant.engine.methods import PopulationSettings
from calibrant.engine.settings import Settings
from calibrant.errors import Invalid
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cohort import Cohort
from calibrant_sim.methods import why_unsupported
from calibrant_sim.scenario import Evidence, Scenario

PAPER_SELECTORS = ("mfi", "d-optimal", "bayesian-d-optimal")
PAPER_ESTIMATORS = ("jml-itpar", "oem")
PAPER_SIZES = (250, 500, 1000)


class Condition(NamedTuple):
    model: str
    selector: str
    estimator: str
    random_examinees: int
    target_responses: int

    def settings(self, seed: int) -> Settings:
        is_published = self.estimator in PAPER_ESTIMATORS
        return Settings(
            **self._asdict(),
            scale=1.0,
            seed=seed,
            # Every item is to reach N, and the paper's methods are to run as the paper ran them.
            pause_miskeyed=False,
            quality_checks=not is_published,
            population=PopulationSettings(kind="normal") if is_published else PopulationSettings(),
        )


class Design(BaseModel):
    """What all conditions share."""

    model_config = ConfigDict(frozen=True)

    seed: int
    test: CatDesign = CatDesign()
    cohort: Cohort = Cohort()
    evidence: Evidence = "responses"

    @property
    def follows_paper(self) -> bool:
        return self == Design(seed=self.seed)

    def scenario(self, model: str, replication: int) -> Scenario:
        scenario = Scenario.generated(model, (self.seed, replication))
        return replace(scenario, design=self.test, cohort=self.cohort, evidence=self.evidence)

    def engine_seed(self, replication: int) -> int:
        return int(np.random.SeedSequence((self.seed, replication, 1)).generate_state(1)[0])


def runnable(conditions: Sequence[Condition]) -> tuple[list[Condition], list[str]]:
    """The conditions that the engine accepts, and its reasons for refusing the rest."""
    accepted, reasons = [], []
    for condition in conditions:
        try:
            condition.settings(seed=0)
            accepted.append(condition)
        except ValidationError as error:
            reasons.append(why_unsupported(error))
    reasons = list(dict.fromkeys(reasons))
    if not accepted:
        raise Invalid("invalid_condition", "; ".join(reasons))
    return accepted, reasons
