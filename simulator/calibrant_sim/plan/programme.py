"""The programme to plan for, and simulated rounds of it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.settings import Settings
from calibrant.errors import Invalid
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cohort import Cohort
from calibrant_sim.items import Items, numbered
from calibrant_sim.scenario import Evidence, Scenario

# No programme approves an item outside these limits, and one such item's error would swamp an RMSE.
_LEAST_SLOPE = 0.3  # with D = 1
_FURTHEST = 4.0  # b from the bank's median
_ROUND_SIZE = 50  # a larger pool gains little, so its examinees are scaled up from this one
_ITEMS_IN_ALL = 600
_MOST_ROUNDS = 60


class Method(NamedTuple):
    estimator: str
    selector: str

    def __str__(self) -> str:
        return f"{self.estimator}/{self.selector}"


def model_of(bank: Items) -> str:
    """The model that most of the bank follows."""
    if np.median(bank.c) > 0:
        return "3pl"
    return "1pl" if np.mean(bank.a == 1) > 0.5 else "2pl"


@dataclass(frozen=True)
class Programme:
    bank: Items
    scale: float
    model: str
    new_items: int
    items_per_examinee: int
    cohort: Cohort
    test: CatDesign
    evidence: Evidence = "responses"

    def __post_init__(self) -> None:
        self.test.check_fits(len(self.bank))
        if not self.sound.size:
            raise Invalid(
                "no_sound_items",
                f"No item of the bank has a slope above {_LEAST_SLOPE / self.scale:.2g}, so there "
                "is none to draw new items like.",
            )

    @cached_property
    def sound(self) -> NDArray[np.intp]:
        """The bank's items that new ones are drawn from, easiest first."""
        a, b = self.bank.a, self.bank.b
        sound = (a * self.scale > _LEAST_SLOPE) & (np.abs(b - np.median(b)) < _FURTHEST)
        return np.flatnonzero(sound)[np.argsort(b[sound], kind="stable")]

    @property
    def round_size(self) -> int:
        """How many new items one simulated round has."""
        return min(self.new_items, max(_ROUND_SIZE, 10 * self.items_per_examinee))

    @property
    def usual_rounds(self) -> int:
        return min(max(math.ceil(_ITEMS_IN_ALL / self.round_size), 2), _MOST_ROUNDS)

    def deal(self, rounds: int, seed: int) -> NDArray[np.intp]:
        """Items for each round, which together cover the bank evenly, to steady the forecast."""
        rng, count = np.random.default_rng(seed), rounds * self.round_size
        places = ((np.arange(count) + rng.random()) * len(self.sound) / count).astype(np.intp)
        return rng.permutation(self.sound[places]).reshape(rounds, -1)

    def scenario(self, like: NDArray[np.intp], seed: tuple[int, ...]) -> Scenario:
        """A round whose new items have the parameters of these items of the bank."""
        bank = self.bank
        new = Items(
            numbered("new", len(like)),
            np.ones(len(like)) if self.model == "1pl" else bank.a[like],
            bank.b[like],
            bank.c[like] if self.model == "3pl" else np.zeros(len(like)),
        )
        # Renamed, so that no id of the user's can clash with a new item's.
        bank = Items(numbered("op", len(bank)), bank.a, bank.b, bank.c)
        return Scenario(bank, new, seed, self.scale, self.cohort, self.test, self.evidence)

    def settings(self, method: Method, responses: int, seed: int) -> Settings:
        return Settings(
            scale=self.scale,
            model=self.model,
            **method._asdict(),
            target_responses=responses,
            items_per_examinee=self.items_per_examinee,
            seed=seed,
            pause_miskeyed=False,
        )

    def cautions(self) -> list[str]:
        notes = []
        middle, cohort = float(np.median(self.bank.b[self.sound])), self.cohort
        if abs(middle - cohort.mean) > cohort.sd:
            notes.append(
                f"Bank and cohort are far apart: the median difficulty is {middle:.1f}, and the "
                f"cohort's mean is {cohort.mean:g} with an SD of {cohort.sd:g}. Items this "
                f"{'hard' if middle > cohort.mean else 'easy'} for the cohort are slow to "
                "calibrate. Check that --cohort-mean is on the bank's scale."
            )
        if left_out := len(self.bank) - len(self.sound):
            notes.append(
                f"New items are not drawn like {left_out} of the bank's {len(self.bank)}, whose "
                f"slope is at most {_LEAST_SLOPE / self.scale:.2g} or whose difficulty is "
                f"{_FURTHEST:g} or more from the median."
            )
        return notes
