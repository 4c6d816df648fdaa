"""The programme to plan for, and simulated rounds of it."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.items.bank_models import BankModels
from calibrant.engine.settings import Settings
from calibrant.errors import Invalid
from calibrant.irt.models import MODELS, ResponseModel
from calibrant_sim.cat.design import CatDesign
from calibrant_sim.cohort import Cohort
from calibrant_sim.items import Items
from calibrant_sim.layout import Layout
from calibrant_sim.scenario import Evidence, Scenario

# No programme approves an item outside these limits, and one such item's error would swamp an RMSE.
_LEAST_SLOPE = 0.3  # with D = 1
_FURTHEST = 4.0  # how far a threshold may be from the bank's median b
_ROUND_SIZE = 50  # a larger pool gains little, so its examinees are scaled up from this one
_ITEMS_IN_ALL = 600  # over all rounds, by default
_MOST_ROUNDS = 60


class Method(NamedTuple):
    estimator: str
    selector: str

    def __str__(self) -> str:
        return f"{self.estimator}/{self.selector}"


@dataclass(frozen=True)
class Programme:
    bank: Items
    scale: float
    models: BankModels
    new_items: int
    items_per_examinee: int
    cohort: Cohort
    test: CatDesign
    evidence: Evidence = "responses"
    layout: Layout = field(default_factory=Layout)

    def __post_init__(self) -> None:
        self.test.check_fits(len(self.bank), self.bank.highest_score)
        if min(self.layout.set_size, self.new_items) > self.items_per_examinee:
            raise Invalid(
                "invalid_option",
                f"A set of {self.layout.set_size} needs --items-per-examinee of at least that.",
            )
        if not self.sound.size:
            raise Invalid(
                "no_sound_items",
                f"No item of the bank has a slope above {_LEAST_SLOPE / self.scale:.2g} and "
                f"thresholds within {_FURTHEST:g} of the median, so there is none to draw new "
                "items like.",
            )

    @cached_property
    def sound(self) -> NDArray[np.intp]:
        """The bank's items that new ones are drawn from, by highest score and then by b."""
        b, thresholds = self.bank.b, self.bank.thresholds
        middle = float(np.median(b))
        furthest = np.array([max(abs(step - middle) for step in steps) for steps in thresholds])
        sound = (self.bank.a * self.scale > _LEAST_SLOPE) & (furthest < _FURTHEST)
        order = np.lexsort((b, np.array([len(steps) for steps in thresholds])))
        return order[sound[order]]

    @cached_property
    def new_models(self) -> list[str]:
        """The models of the new items."""
        used = {self._model_like(at).name for at in self.sound}
        return [name for name in MODELS if name in used]

    @cached_property
    def with_free_slope(self) -> NDArray[np.intp]:
        """Those of `sound` whose new items have a slope to estimate."""
        return self.sound[[self._model_like(at).fixed_a is None for at in self.sound]]

    def _model_like(self, at: int) -> ResponseModel:
        """A polytomous item passes on its own model, under which alone its thresholds hold."""
        known = self.bank.polytomous.get(self.bank.ids[at])
        return MODELS[known.model if known else self.models.model]

    @property
    def round_size(self) -> int:
        """How many new items one simulated round has."""
        size, period = max(_ROUND_SIZE, 10 * self.items_per_examinee), self.layout.period
        # Whole sets, as many for one group as for another, so that the round scales up.
        return min(self.new_items, math.ceil(size / period) * period)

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
        new, models = self.bank.renamed("new", like), [self._model_like(at) for at in like]
        new = replace(
            new,
            a=np.where([m.fixed_a is None for m in models], new.a, self.models.common_slope),
            c=new.c * [m.guessing for m in models],
        )
        # Renamed, so that no id of the user's can clash with a new item's.
        bank = self.bank.renamed("op", np.arange(len(self.bank)))
        return Scenario(
            bank, new, seed, self.scale, self.cohort, self.test, self.evidence, self.layout
        )

    def settings(self, method: Method, responses: int, seed: int) -> Settings:
        return Settings(
            scale=self.scale,
            **self.models._asdict(),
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
                f"slope is at most {_LEAST_SLOPE / self.scale:.2g} or which have a threshold "
                f"{_FURTHEST:g} or more from the median difficulty."
            )
        return notes
