"""`drift`: an operational item no longer behaves as the bank says.

The main test is for a shift in b. It adds up the derivative of each examinee's marginal
log-likelihood in the item's b. That sum has mean zero however adaptively the items were chosen. A
residual at the ability estimate does not, whether the estimate includes the item or leaves it out.

That test can miss a wrong key, so a second one looks for squared residuals far above those
expected.

A shift of the whole bank can't be seen, since it looks like a change in the examinees.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from itertools import chain, repeat
from typing import TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.inputs.items import OperationalItem
from calibrant.engine.items.bank import Bank
from calibrant.engine.learning.evidence import Evidence, likelihoods_of
from calibrant.engine.learning.population import Population
from calibrant.engine.quality.bank_error import revision_variance, shift_variances
from calibrant.engine.quality.drift_size import (
    FURTHEST,
    Shift,
    Stretch,
    extended,
    likeliest_shift,
    log_likelihoods,
)
from calibrant.engine.quality.drift_tallies import (
    LEAST_INFORMATION,
    Tallies,
    Tally,
    response_terms,
    with_fading,
)
from calibrant.engine.review.summary import DriftStatistics
from calibrant.irt.arrays import Array, Indices

T = TypeVar("T")

FLAG = "drift"

_FEWEST = 100  # responses, before an item is judged
_CRITICAL = 2.0  # standard errors
# The test is repeated after every block, and sampling error gets a new chance each time. So its
# variance counts this many times. The bank's own error is the same at every look.
_REPEATED_LOOKS = 1.8
_SUSPICIOUS = 0.8  # from this share of the smallest shift, an item's stretches are kept


def _remembered(method: Callable[["Drift", Bank], T]) -> Callable[["Drift", Bank], T]:
    """Keep the result while the bank stays the same, since each page of a large bank needs it."""
    name = f"_last_{method.__name__}"

    @wraps(method)
    def remembering(drift: "Drift", bank: Bank) -> T:
        last: tuple[object, T] | None = vars(drift).get(name)
        if last is None or last[0] is not bank.contents:
            last = vars(drift)[name] = bank.contents, method(drift, bank)
        return last[1]

    return remembering


@dataclass(frozen=True)
class Drift:
    """What the response vectors so far say of each bank row."""

    tallies: dict[int, Tally] = field(default_factory=dict)
    # For sizing a shift: see `drift_size.py`. They are kept only while a row is suspected.
    stretches: dict[int, tuple[Stretch, ...]] = field(default_factory=dict)

    def updated(self, bank: Bank, block: Sequence[Evidence], population: Population) -> "Drift":
        """The drift after one more block of examinees."""
        block = [each for each in block if isinstance(each.ability, ScoredAbility)]
        scored = cast("list[ScoredAbility]", [each.ability for each in block])
        if not scored:
            return self
        codes = np.concatenate([ability.codes for ability in scored])
        rows, which, counts = np.unique(
            bank.rows.of_codes(codes), return_inverse=True, return_counts=True
        )
        examinees, _, groups = zip(*block, strict=True)
        posterior = population.posteriors(likelihoods_of(block), examinees, groups)
        terms = response_terms(bank, scored, posterior)
        added = np.array([np.bincount(which, term) for term in terms], np.float64).T
        keys = rows.tolist()
        before = self._as_array(keys)
        sums = with_fading(before[:, 1:], added, counts)
        responses = before[:, 0].astype(np.int64) + counts
        tallies = map(Tally, responses.tolist(), *sums.T.tolist())
        fresh = dict(zip(keys, tallies, strict=True))
        suspects = rows[_suspected(bank, rows, Tallies(np.column_stack([responses, sums])))]
        owners = np.repeat(np.arange(len(scored)), [len(ability.codes) for ability in scored])
        untouched = {row: own for row, own in self.stretches.items() if row not in fresh}
        stretches = self._stretched(bank, suspects.tolist(), codes, owners, posterior)
        return Drift(self.tallies | fresh, untouched | stretches)

    @_remembered
    def responses(self, bank: Bank) -> dict[str, int]:
        """The responses to every operational item since its last revision."""
        empty = Tally()
        return {item: self.tallies.get(row, empty).responses for item, row in bank.row_of.items()}

    def table(self, bank: Bank, fewest: int) -> tuple[list[int], Tallies]:
        """The rows in use that have this many responses, and their tallies."""
        rows = [
            row
            for row, tally in self.tallies.items()
            if tally.responses >= fewest
            and tally.squares > LEAST_INFORMATION
            and bank.row_of.get(bank.rows.ids[row]) == row
        ]
        return rows, Tallies(self._as_array(rows))

    @_remembered
    def findings(self, bank: Bank) -> dict[str, Finding]:
        """By item id. An item that has shifted is described by its shift, even if it is erratic."""
        ids = bank.rows.ids
        return self._erratic(bank) | {
            ids[row]: _finding(bank.item(ids[row]), self.tallies[row], shift)
            for row, shift in self.shifts(bank).items()
        }

    @_remembered
    def statistics(self, bank: Bank) -> dict[str, DriftStatistics]:
        """By id, for the items with enough responses. A flagged shift is as in its finding."""
        rows, tallies = self.table(bank, _FEWEST)
        if not rows:
            return {}
        inherited = shift_variances(bank, rows, tallies.theta, tallies.step, tallies.sampling)
        steps = zip(
            tallies.step.tolist(), np.sqrt(tallies.sampling + inherited).tolist(), strict=True
        )
        flagged, found = self.shifts(bank), {}
        for row, step, infit in zip(rows, steps, tallies.infit.tolist(), strict=True):
            shift, error, *_ = flagged.get(row) or step
            found[bank.rows.ids[row]] = DriftStatistics(shift=shift, se=error, infit=infit)
        return found

    @_remembered
    def shifts(self, bank: Bank) -> dict[int, Shift | None]:
        """The rows whose shift in b is beyond both sampling error and the bank's own error.

        A shift is None where the row has no stretch yet to size it by, as in an old checkpoint.
        """
        rows, tallies = self.table(bank, _FEWEST)
        if not rows:
            return {}
        step, sampling, theta = tallies.step, tallies.sampling, tallies.theta
        inherited = shift_variances(bank, rows, theta, step, sampling)
        drifted = (step**2 > _CRITICAL**2 * (_REPEATED_LOOKS * sampling + inherited)) & (
            tallies.relative_size(bank.rows.slopes(rows)) >= 1
        )
        return {rows[k]: self._shift(bank, rows[k], theta[k]) for k in np.flatnonzero(drifted)}

    def suggested_b(self, bank: Bank, item_id: str) -> float | None:
        """Where an item's latest responses put it, if it is flagged for a shift of known size."""
        shift = self.shifts(bank).get(bank.row_of[item_id])
        if shift is None or abs(shift.size) >= FURTHEST:
            return None
        return round(bank.item(item_id).b + shift.size, 3)

    def _erratic(self, bank: Bank) -> dict[str, Finding]:
        rows, tallies = self.table(bank, _FEWEST)
        if not rows:
            return {}
        max_scores = np.diff(bank.rows.first_code)[rows] - 1
        erratic = np.flatnonzero(tallies.are_erratic(bank.rows.slopes(rows), max_scores))
        return {
            bank.rows.ids[rows[k]]: _erratic_finding(self.tallies[rows[k]], infit)
            for k, infit in zip(erratic, tallies.infit[erratic], strict=True)
        }

    def _as_array(self, rows: Sequence[int]) -> Array:
        numbers = chain.from_iterable(map(self.tallies.get, rows, repeat(Tally())))
        return np.fromiter(numbers, np.float64).reshape(-1, len(Tally._fields))

    def _shift(self, bank: Bank, row: int, theta: float) -> Shift | None:
        if row not in self.stretches:
            return None
        shift = likeliest_shift(self.stretches[row])
        inherited = revision_variance(bank, row, theta, shift.size)
        return shift._replace(error=math.sqrt(shift.error**2 + inherited))

    def _stretched(
        self, bank: Bank, suspects: Sequence[int], codes: Indices, owners: Indices, posterior: Array
    ) -> dict[int, tuple[Stretch, ...]]:
        """The suspects' stretches as of now. `owners` has each response's row of `posterior`."""
        found = {}
        for row in suspects:
            own_codes = np.arange(*bank.rows.first_code[row : row + 2])
            takers = [posterior[owners[codes == code]] for code in own_codes]
            added = list(map(log_likelihoods, bank.rows.log_table(own_codes), takers))
            count = sum(map(len, takers))
            found[row] = extended(self.stretches.get(row, ()), count, np.sum(added, axis=0))
        return found


def _suspected(bank: Bank, rows: Indices, tallies: Tallies) -> NDArray[np.bool_]:
    """A looser test than the flag's, so that sizing has begun by the time of a flag."""
    return np.asarray(
        (tallies.responses >= _FEWEST / 2)
        & (tallies.step**2 > _CRITICAL**2 * tallies.sampling)
        & (tallies.relative_size(bank.rows.slopes(rows)) >= _SUSPICIOUS)
    )


def _erratic_finding(tally: Tally, infit: float) -> Finding:
    return Finding(
        FLAG,
        f"After {tally.responses:,} responses, the item's scores are far from what the bank "
        f"expects of each examinee: its infit mean square is {infit:.2f}, where 1 is a good fit. "
        "Check its key before changing its b.",
    )


def _finding(item: OperationalItem, tally: Tally, shift: Shift | None) -> Finding:
    harder = ((shift.size if shift else tally.gradient) > 0) == (item.a > 0)
    said = (
        f"After {tally.responses:,} responses, the item is {'harder' if harder else 'easier'} "
        "than the bank says"
    )
    if shift is None:
        return Finding(FLAG, f"{said}. The next responses will show by how much.")
    if abs(shift.size) >= FURTHEST:
        return Finding(FLAG, f"{said}: b has moved by more than {FURTHEST:g}. Check its key.")
    return Finding(
        FLAG,
        f"{said}: b has moved by about {shift.size:+.2f}, with a standard error of "
        f"{shift.error:.2f}. The latest {shift.responses:,} responses put it at "
        f"b = {item.b + shift.size:.2f}.",
    )
