"""Everything a calibration knows. It changes only by applying facts."""

from collections import Counter, OrderedDict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from calibrant.engine.corrections.ledger import Ledger
from calibrant.engine.corrections.rulebook import Rulebook
from calibrant.engine.corrections.survey import Past
from calibrant.engine.estimation.estimators import ESTIMATORS
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Scorer
from calibrant.engine.examinees.attributes import MOST_FACTORS_EXPORTED, Attributes
from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.items.item import PoolItem
from calibrant.engine.items.status import Status
from calibrant.engine.learning.evidence import Evidence
from calibrant.engine.learning.population import Population
from calibrant.engine.learning.prior import Prior
from calibrant.engine.loading.load import Loads
from calibrant.engine.quality import contradiction
from calibrant.engine.quality.dif_references import LevelSizes
from calibrant.engine.quality.drift import Drift
from calibrant.engine.refitting.mark import Cause, Mark
from calibrant.engine.selection.active_pool import ActivePool
from calibrant.engine.selection.eligibility import EVERYONE, Audience, Turnout, turns
from calibrant.engine.selection.selectors import SELECTORS
from calibrant.engine.selection.selectors.base import Selector
from calibrant.engine.selection.selectors.random import Random
from calibrant.engine.settings import Settings
from calibrant.errors import NotFound
from calibrant.irt.arrays import Array

# Selection rounds `b_guess`, so that items share descriptions. The prior around it is far wider.
_GUESS_DECIMALS = 1


class Fact(Protocol):
    def apply(self, state: "State") -> None: ...


class Archive(Past, Protocol):
    """Reads stored responses and examinees that are no longer in memory."""

    def sample(self, item: PoolItem) -> Sample: ...

    def bring_back(self, numbers: Iterable[int]) -> None:
        """Load these examinees into `State.by_number`, if they exist."""


@dataclass(slots=True)
class Tally(Turnout):
    """Running totals over all history, which the store keeps so that a restart need not count.

    Its `Turnout` fields are those of the audience `EVERYONE`.
    """

    examinees: int = 0  # those who were given an item
    answers: int = 0
    late_answers: int = 0  # those that came without their score
    options: int = 0  # answers that named the option chosen, those from files included
    # Files are counted apart, since exposure and shares concern only those who arrive.
    examinees_from_files: int = 0
    responses_from_files: int = 0
    numbers_for_files: int = 0
    # Assignments since the last arrival. Used in place of `share_since` while there is one
    # audience.
    assigned_since: int = 0
    audiences: list[Turnout] = field(default_factory=list)  # of the audiences numbered from 1
    factors: list[str] = field(default_factory=list)  # the attributes' names, for exports

    def note_factors(self, attributes: Attributes) -> None:
        for name, _ in attributes:
            if name not in self.factors and len(self.factors) < MOST_FACTORS_EXPORTED:
                self.factors.append(name)


def no_examinee(examinee_id: str) -> NotFound:
    return NotFound("examinee_not_found", f"There is no examinee {examinee_id!r}.")


class State:
    # Set by the first checkpoint, which is among a calibration's first facts.
    population: Population
    priors: dict[str, Prior]  # by family of models
    drift: Drift

    def __init__(self, settings: Settings) -> None:
        self.estimator = ESTIMATORS[settings.estimator]()
        self.random_selector = Random(settings, settings.seed)
        self.active = ActivePool(settings.seed, self._describe)
        self.settings = settings
        self.configure(settings)
        # Pairs of an arrival number, and the `items_per_examinee` that held for those before it.
        self.earlier_turns: list[tuple[int, int]] = []
        self.journal: list[Fact] = []
        self.is_warming = False  # whether many open items still lack their responses
        self.version = 0  # the last fact's sequence number, or `seq`
        self.ledger: Ledger | None = Ledger(self)  # None where a store keeps the responses
        self.archive: Archive = self.ledger
        self.defers_refits = False  # set by whoever runs them in another thread

        self.bank = Bank(settings.scale)
        rules = Rulebook(settings.min_response_seconds)
        self.score = Scorer(self.bank, settings, self.estimator.needs_se, rules)
        self.items: dict[str, PoolItem] = {}
        self.sets: dict[str, list[PoolItem]] = {}  # each in the order its items were added
        self.audiences: dict[Audience, int] = {EVERYONE: 0}  # numbered as they first appear
        self.statuses: Counter[Status] = Counter()
        self.enemies: dict[str, set[str]] | None = None  # worked out when next needed
        self._from_priors: dict[object, tuple[Prior, Selector, Sequence[float] | Array]] = {}
        self.random_phase = settings.random_examinees > 0
        self.tally = Tally()
        self.loads = Loads()
        self.level_sizes = LevelSizes()
        # Samples no longer needed. Freeing many takes long, so the store does it a few at a time.
        self.spent: list[Sample] = []
        self.unfitted: dict[str, PoolItem] = {}  # the items that await a refit
        # After a correction, the rules under which the population was learned. None once it is
        # relearned.
        self.learned_under: Rulebook | None = None
        # By correction id, how many of a void's or an erasure's examinees `sweeping` has dealt
        # with.
        self.unswept: dict[int, int] = {}
        self._warnings: tuple[Drift | None, int, list[str]] = None, 0, []

        self.by_id: dict[str, Examinee] = {}
        self.by_number: dict[int, Examinee] = {}
        self.met: dict[str, set[str]] = {}  # the items each person has been given
        self.reservations: OrderedDict[tuple[int, str], float] = OrderedDict()  # to expiry times
        self.unlearned: dict[int, Evidence] = {}  # the examinees since the last checkpoint

    def configure(self, settings: Settings) -> None:
        """Take on settings that differ from the present ones only in what may change."""
        if self.settings.differences(settings).keys() & {"selector", "trust_common_slope"}:
            self.active.redescribe_all()
        self.settings = settings
        self.selector = SELECTORS[settings.selector](settings, settings.seed)
        self.learns = (
            settings.quality_checks
            or self.estimator.uses_population
            or self.selector.uses_population
        )

    @property
    def phase(self) -> str:
        if not any(self.statuses[status] for status in self.statuses if status.is_open):
            return "complete"
        return "random" if self.random_phase else "adaptive"

    @property
    def rules(self) -> Rulebook:
        return self.score.rules

    @property
    def is_settled(self) -> bool:
        """Whether no background work is left: no refit, sweep or relearning."""
        return not (self.unfitted or self.unswept or self.learned_under)

    @property
    def examinees(self) -> int:
        return self.tally.examinees

    @property
    def next_number(self) -> int:
        """The arrival number of the next examinee, whether from an exam or a file."""
        return self.tally.arrivals + self.tally.numbers_for_files

    @property
    def random_phase_is_full(self) -> bool:
        examinees = self.tally.examinees + self.tally.examinees_from_files
        return examinees >= self.settings.random_examinees

    @property
    def warnings(self) -> list[str]:
        """Doubts about the bank as a whole. Every commit asks, so the answer is kept."""
        drift, version, found = self._warnings
        if drift is not self.drift or version != self.bank.version:
            found = contradiction.warnings(self.bank, self.drift)
            self._warnings = self.drift, self.bank.version, found
        return found

    @property
    def turnouts(self) -> list[Turnout]:
        """Each audience's turnout, by the audience's number."""
        return [self.tally, *self.tally.audiences]

    def turnout(self, audience: int) -> Turnout:
        return self.tally.audiences[audience - 1] if audience else self.tally

    def turnout_for(self, item: PretestItem) -> Turnout:
        """The turnout of the item's audience. A new audience starts from everyone's."""
        return self.turnout(self.audiences.get(Audience.of(item), 0))

    def audience_of(self, item: PretestItem, arrivals: int, even_share: float) -> int:
        """The number of the item's audience. A new audience starts with the totals given."""
        audience = self.audiences.setdefault(Audience.of(item), len(self.audiences))
        if audience > len(self.tally.audiences):
            self.tally.audiences.append(Turnout(arrivals, even_share))
        return audience

    def turns_of(self, examinee: Examinee) -> int:
        """The most pretest items that the examinee takes, by the settings at their arrival."""
        for ended_at, usual in self.earlier_turns:
            if examinee.number < ended_at:
                return turns(examinee.arrivals, usual)
        return turns(examinee.arrivals, self.settings.items_per_examinee)

    def unit_of(self, item: PoolItem) -> Sequence[PoolItem]:
        """The items of its set, whatever their status, or else the item alone."""
        name = item.definition.set
        return (item,) if name is None else self.sets[name]

    def score_snapshot(self) -> Scorer:
        """For work outside the calibration's queue, during which the bank may be revised."""
        return replace(self.score, bank=self.bank.snapshot())

    def draft(self) -> "State":
        """A copy of the items and the bank, for checking a change in another thread."""
        other = State(self.settings)
        other.bank, other.items = self.bank.snapshot(), dict(self.items)
        other.sets = {name: list(mates) for name, mates in self.sets.items()}
        return other

    def record(self, fact: Fact) -> None:
        self.journal.append(fact)
        self.version += 1
        fact.apply(self)

    def item(self, item_id: str) -> PoolItem:
        if item_id not in self.items:
            raise NotFound("item_not_found", f"There is no pretest item {item_id!r}.")
        return self.items[item_id]

    def examinee(self, examinee_id: str) -> Examinee:
        if examinee_id not in self.by_id or self.by_id[examinee_id].stopped == "staged":
            raise no_examinee(examinee_id)
        return self.by_id[examinee_id]

    def sample(self, item: PoolItem) -> Sample:
        """The item's responses, which are brought back if they have left memory."""
        if item.sample is None:
            item.sample = self.archive.sample(item)
        elif item.holds_voided:
            item.sample.remove(self.rules.voided)
        item.holds_voided = False
        return item.sample

    def is_cold(self, item: PoolItem) -> bool:
        """Whether its responses are still being read, so that a refit would hold up exams."""
        return self.is_warming and any(each.sample is None for each in self.unit_of(item))

    def prior_of(self, item: PoolItem) -> Prior:
        return self.priors[item.model.family].for_item(item.definition.b_guess)

    def responses_to(self, item: PoolItem) -> ItemResponses:
        return ItemResponses(item.model, self.sample(item), self.population)

    def reserve(self, examinee: int, item: PoolItem, expires: float) -> None:
        self.reservations[examinee, item.id] = expires
        item.reserved += 1

    def let_go(self, item: PoolItem) -> None:
        """Drop the item's sample from memory. It is read afresh when it is next needed."""
        if item.sample and self.ledger is None:
            self.spent.append(item.sample)
        item.sample, item.holds_voided = None, False

    def mark(self, item_ids: Iterable[str], cause: Cause) -> None:
        """Mark these items as awaiting a refit. Only a fact's `apply` calls this."""
        for item_id in item_ids:
            item = self.unfitted[item_id] = self.items[item_id]
            item.mark = Mark(frozenset([cause, *(item.mark.causes if item.mark else ())]))

    def remember(self, examinee: Examinee) -> None:
        self.by_id[examinee.id] = self.by_number[examinee.number] = examinee

    def forget(self, examinee: Examinee) -> None:
        del self.by_number[examinee.number]
        # A replica that catches up may meet an id's new examinee before the staged one goes.
        if self.by_id.get(examinee.id) is examinee:
            del self.by_id[examinee.id]

    def _describe(self, item: PoolItem) -> Sequence[float] | Array:
        """What the selector needs to know of an item, from its estimate or else its prior."""
        if item.estimate is not None:
            return self.selector.describe(item.model, item.estimate, item.probe_from)
        # Thousands of new items share a few descriptions, each of which takes a while.
        guess = item.definition.b_guess
        key = item.model, None if guess is None else round(guess, _GUESS_DECIMALS)
        prior = self.priors[item.model.family]
        made_by, selector, description = self._from_priors.get(key, (None, None, ()))
        if made_by is not prior or selector is not self.selector:
            estimate = prior.for_item(key[1]).estimate(item.model)
            description = self.selector.describe(item.model, estimate, None)
            self._from_priors[key] = prior, self.selector, description
        return description
