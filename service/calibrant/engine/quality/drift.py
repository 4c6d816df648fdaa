"""`drift`: an operational item no longer behaves as the bank says.

The main test is for a shift in b. It adds up the derivative of each examinee's marginal
log-likelihood in the item's b. That sum has mean zero however adaptively the items were chosen. A
residual at the ability estimate does not, whether the estimate includes the item or leaves it out.

That test can miss a wrong key, so a second one looks for squared residuals far above those
expected.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from itertools import chain, repeat
from typing import NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from calibrant.engine.estimation.estimate import Finding
from calibrant.engine.examinees.ability import ScoredAbility
from calibrant.engine.inputs import OperationalItem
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
from calibrant.engine.review.summary import DriftStatistics
from calibrant.irt.arrays import Array, Indices
from calibrant.irt.grid import GRID

T = TypeVar("T")

FLAG = "drift"

# A response's weight falls by e over this many more, so that a long clean past can't hide a change.
_MEMORY = 500
_FEWEST = 100
_CRITICAL = 2.0
# Sampling error is drawn afresh as the looks repeat; the bank's error is drawn once.
_REPEATED_LOOKS = 1.8
# The smallest shift in b that is worth a flag. A steep item needs only to move by one logit.
_SMALLEST = 1 / 3
_SUSPICIOUS = 0.8  # as a share of that
# An item is erratic if both its infit and its mean squared residual, less the expected one, are
# above these limits by this many standard errors. The second limit is in score points squared. It
# spares an extreme item, whose infit a few slips can multiply.
_ERRATIC_INFIT, _ERRATIC_EXCESS, _ERRATIC_CRITICAL = 1.25, 0.025, 2.5
SD_OF_INFIT, _SD_OF_EXCESS = 2.0, 0.25  # for a single response
_LARGEST_INFIT = 100.0  # with guessing, the expected squares can be estimated as 0 or less
_LEAST_INFORMATION = 1e-6
_STEP = float(GRID[1] - GRID[0])


class Tally(NamedTuple):
    """One bank row's responses, and weighted sums over them."""

    responses: int = 0
    gradient: float = 0.0
    squares: float = 0.0
    curvature: float = 0.0
    theta: float = 0.0  # ability × squared gradient, to tell where on the curve the evidence lies


class Tallies:
    """Several rows' tallies as columns, and what follows from them."""

    def __init__(self, table: Array) -> None:
        self.responses, self.gradient, self._squares, self._curvature, self._theta = table.T
        # Either estimates the information. Each runs low while a rare outcome is yet to be seen.
        self.information = np.maximum(self._squares, self._curvature).clip(min=_LEAST_INFORMATION)
        self.weight = -_MEMORY * np.expm1(-self.responses / _MEMORY)  # of all the responses
        # One scoring step from the bank's b, and its variance. It falls short of a large shift.
        self.step = self.gradient / self.information
        self.sampling = (1 + np.exp(-self.responses / _MEMORY)) / 2 / self.information

    @property
    def theta(self) -> Array:
        return np.asarray(self._theta / self._squares)

    @property
    def infit(self) -> Array:
        """Squared residuals, over what the bank expects of them."""
        return np.asarray(
            self._squares / np.maximum(self._curvature, self._squares / _LARGEST_INFIT)
        )

    def are_erratic(self, slopes: Array) -> NDArray[np.bool_]:
        """Which rows' responses lie far from their curves, as under a wrong key.

        `step` can't show this. It never gets much beyond 1 / slope, which may be within the bank's
        own error. And reversing the scores of an item that half get right leaves it at 0.
        """
        margin = _ERRATIC_CRITICAL / np.sqrt(self.weight)
        excess = (self._squares - self._curvature) / (self.weight * slopes**2)
        return np.asarray(
            (self.infit > _ERRATIC_INFIT + margin * SD_OF_INFIT)
            & (excess > _ERRATIC_EXCESS + margin * _SD_OF_EXCESS)
        )

    def worth(self, slopes: Array) -> Array:
        """Each step, over the smallest that is worth a flag."""
        return np.asarray(np.abs(self.step) * np.maximum(1 / _SMALLEST, np.abs(slopes)))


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
    # Only of the rows under suspicion, and only since they came under it.
    stretches: dict[int, tuple[Stretch, ...]] = field(default_factory=dict)

    def updated(self, bank: Bank, block: Sequence[Evidence], population: Population) -> "Drift":
        """With one more block of examinees."""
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
        terms = _terms(bank, scored, posterior)
        added = np.array([np.bincount(which, term) for term in terms]).T
        keys = rows.tolist()
        before = self._as_array(keys)
        age = counts[:, None] / _MEMORY
        sums = before[:, 1:] * np.exp(-age) - added * np.expm1(-age) / age
        responses = before[:, 0].astype(np.int64) + counts
        tallies = map(Tally, responses.tolist(), *sums.T.tolist())
        fresh = dict(zip(keys, tallies, strict=True))
        suspects = rows[_suspected(bank, rows, Tallies(np.column_stack([responses, sums])))]
        owners = np.repeat(np.arange(len(scored)), [len(ability.codes) for ability in scored])
        untouched = {row: own for row, own in self.stretches.items() if row not in fresh}
        stretches = self._stretched(bank, suspects.tolist(), codes, owners, posterior)
        return Drift(self.tallies | fresh, untouched | stretches)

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
            and tally.squares > _LEAST_INFORMATION
            and bank.row_of.get(bank.rows.ids[row]) == row
        ]
        return rows, Tallies(self._as_array(rows))

    @_remembered
    def findings(self, bank: Bank) -> dict[str, Finding]:
        """By item id. An item that has shifted is described by its shift, even if it is erratic."""
        ids, (rows, tallies) = bank.rows.ids, self.table(bank, _FEWEST)
        erratic = {
            ids[rows[k]]: _erratic_finding(self.tallies[rows[k]], tallies.infit[k])
            for k in np.flatnonzero(tallies.are_erratic(bank.rows.slopes(np.array(rows, np.intp))))
        }
        return erratic | {
            ids[row]: _finding(bank.item(ids[row]), self.tallies[row], shift)
            for row, shift in self.shifts(bank).items()
        }

    @_remembered
    def statistics(self, bank: Bank) -> dict[str, DriftStatistics]:
        """Of the items with enough responses to be checked. A flagged one's is its finding's."""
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

        A shift is None until the row has a stretch, which a checkpoint may have been made without.
        """
        rows, tallies = self.table(bank, _FEWEST)
        if not rows:
            return {}
        step, sampling, theta = tallies.step, tallies.sampling, tallies.theta
        inherited = shift_variances(bank, rows, theta, step, sampling)
        drifted = (step**2 > _CRITICAL**2 * (_REPEATED_LOOKS * sampling + inherited)) & (
            tallies.worth(bank.rows.slopes(rows)) >= 1
        )
        return {rows[k]: self._shift(bank, rows[k], theta[k]) for k in np.flatnonzero(drifted)}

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
    """Well short of a flag, so that an item has responses to be sized by when it gets one."""
    return np.asarray(
        (tallies.responses >= _FEWEST / 2)
        & (tallies.step**2 > _CRITICAL**2 * tallies.sampling)
        & (tallies.worth(bank.rows.slopes(rows)) >= _SUSPICIOUS)
    )


def _terms(bank: Bank, abilities: Sequence[ScoredAbility], posterior: Array) -> list[Array]:
    """Every response's part in the sums of a Tally."""
    # Raising b is lowering θ. Summed by parts, the differences in θ move from the bank's table to
    # the posterior, so no table of derivatives is needed.
    padded = np.zeros((len(posterior), GRID.size + 2))
    padded[:, 2:-2] = posterior[:, 1:-1]
    rises = np.diff(padded)
    stencils = np.empty((len(posterior), 2, GRID.size))
    np.add(rises[:, 1:], rises[:, :-1], out=stencils[:, 0])
    np.subtract(rises[:, :-1], rises[:, 1:], out=stencils[:, 1])
    first, second = np.concatenate(
        [
            stencil.dot(bank.rows.log_table(ability.codes).T)
            for ability, stencil in zip(abilities, stencils, strict=True)
        ],
        axis=1,
    )
    gradient, curvature = first / (2 * _STEP), second / _STEP**2
    theta = np.repeat(posterior @ GRID, [len(ability.codes) for ability in abilities])
    return [gradient, gradient**2, curvature, theta * gradient**2]


def _erratic_finding(tally: Tally, infit: float) -> Finding:
    return Finding(
        FLAG,
        f"After {tally.responses:,} responses, the item's scores are far from what the bank "
        f"expects of each examinee: its infit mean square is {infit:.1f}, where 1 is a good fit. "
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
