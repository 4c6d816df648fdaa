"""`mem`: fixed-parameter calibration by multiple EM cycles (Ban et al., 2001; Kim, 2006).

Every response enters the posterior, so pretest items inform each other. Each stratum of examinees
has a normal population, with its mean and SD estimated unless fixed. There is no prior on a or the
thresholds; a free c has Beta(5, 17), and a score that no one earned counts as half a response.
Standard errors come from the observed information of all parameters together (Louis, 1982).
"""

from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array

from calibrant.batch.accelerate import Cycle, converge
from calibrant.batch.cohort import Cohort
from calibrant.batch.entries import Entries, score_counts, varied
from calibrant.batch.louis import Gradients, ObservedInformation
from calibrant.batch.m_step import AlikeItems
from calibrant.batch.normals import Normals, covariances
from calibrant.batch.outcome import Fitted, Tick, failing, outcomes, places_of
from calibrant.batch.strata import linked, strata_of
from calibrant.errors import Invalid
from calibrant.irt.arrays import Array, Indices, Singles
from calibrant.irt.grid import GRID
from calibrant.irt.penalties import phantom_responses

_BLOCK = 4096
_TOLERANCE = 1e-4  # on a cycle's squared step, measured in standard errors
_ROUNDS = 200
# These floors keep single precision exact in sums, and clear of subnormal numbers, which are slow.
_LEAST_LOG_CHANCE = -200
_LEAST_LOG_POSTERIOR = -40
_LEAST_WEIGHT = 1e-30

_UNLINKED = (
    "No chain of shared items ties its examinees to the bank. If they are as able as the rest, "
    "set population.by_group=false."
)
_TAKEN_AS_ALIKE = (
    "No chain of shared items ties {count:,} of the items to the bank, such as {item!r}. Their "
    "estimates hold only if their examinees are as able as the rest of their population."
)


def fit(cohort: Cohort, pretest: Entries, tick: Tick) -> Fitted:
    if cohort.settings.population.model_dump(exclude_unset=True).get("kind") == "empirical":
        raise Invalid("unsupported_population", "mem takes a normal or a fixed population.")
    used = pretest.where(varied(pretest, len(cohort.items))[pretest.item])
    strata, notes = strata_of(cohort)
    answered = np.bincount(used.item, minlength=len(cohort.items)) > 0
    unlinked = answered & ~linked(cohort, used, strata)
    used = used.where(~unlinked[used.item])
    loose = np.flatnonzero(answered & ~unlinked & ~linked(cohort, used, np.arange(cohort.size)))
    if len(loose):
        notes += (_TAKEN_AS_ALIKE.format(count=len(loose), item=cohort.items[loose[0]]),)
    em = _Em(cohort, used, strata, tick)
    best, converged = converge(em.cycle, em.start(), _TOLERANCE, _ROUNDS)
    if not converged:
        raise Invalid("no_convergence", "mem did not converge on these data; try bayes or mml.")
    parameters = [model.start() for model in cohort.models]
    for model, own, places in zip(cohort.models, parameters, places_of(cohort), strict=True):
        own[model.free] = best[places]
    found = outcomes(cohort, used, parameters, em.information(best))
    return Fitted(failing(found, unlinked, _UNLINKED), notes)


class _Em:
    """Its parameters are one vector: the items' free ones, then each population's two."""

    def __init__(self, cohort: Cohort, used: Entries, strata: Indices, tick: Tick) -> None:
        self.cohort, self.tick = cohort, tick
        self.learns = cohort.settings.population.kind != "fixed"
        answers = used.indicators(cohort.size, cohort.max_scores)
        self.normals, self.log_likelihoods = Normals(strata), cohort.rebuilt_log_likelihoods
        self.blocks = [(b, answers[b], self.normals.members(b)) for b in cohort.blocks(_BLOCK)]
        earned = score_counts(used, len(cohort.items))
        first_code = np.cumsum(cohort.max_scores + 1) - cohort.max_scores - 1
        first_place = np.array([places.start for places in places_of(cohort)])
        self.size = places_of(cohort)[-1].stop  # of the items' part of the vector
        self.phantoms = np.zeros((answers.shape[1], GRID.size))
        members = defaultdict(list)
        for item, model in enumerate(cohort.models):
            members[model].append(item)
        self.kinds = []
        for model, items in members.items():
            counts = earned[items, : model.max_score + 1]
            shares = (counts + 0.5) / (counts + 0.5).sum(axis=1, keepdims=True)
            start = np.transpose([model.start(shares=row) for row in shares])
            start[1:-1] -= start[0] * cohort.population.mean
            codes = first_code[items] + np.arange(model.max_score + 1)[:, None]
            places = first_place[items] + np.arange(model.free_directions.shape[1])[:, None]
            self.kinds.append(AlikeItems(model, start, codes, places))
            phantoms = phantom_responses(counts).T
            self.phantoms[codes] = phantoms[..., None] * cohort.population.distribution

    def start(self) -> Array:
        population, vector = self.cohort.population, np.empty(self.size)
        for kind in self.kinds:
            vector[kind.places] = kind.start[kind.model.free]
        return np.append(vector, [population.mean, np.log(population.sd)] * self.normals.count)

    def cycle(self, vector: Array) -> Cycle:
        table, weights = self._log_table(vector), self._weights(vector)
        singles, log_weights = self._singles(table, weights)
        counts, people = self.phantoms.copy(), np.zeros(weights.shape)
        value = float((self.phantoms * table).sum())
        for block, answers, members in self.blocks:
            posterior, log_likelihood = self._posteriors(block, answers, singles, log_weights)
            counts += answers.T @ posterior
            people += members.T @ posterior
            value += log_likelihood
        improved, gain = vector.copy(), 0.0
        for kind in self.kinds:
            parameters = kind.parameters(vector)
            value += float(kind.log_prior(parameters)[0].sum())
            improved[kind.places], own_gain = kind.improved(parameters, counts[kind.codes])
            gain += own_gain
        if self.learns:
            moved, own_gain = self.normals.improved(vector[self.size :].reshape(-1, 2), people)
            improved[self.size :] = moved.ravel()
            gain += own_gain
        self.tick()
        return Cycle(value, improved, gain)

    def information(self, vector: Array) -> Array:
        weights = self._weights(vector)
        gradients = Gradients.of([(k, k.gradients(k.parameters(vector))) for k in self.kinds])
        observed = ObservedInformation(gradients, self.size, self.normals.count)
        singles = self._singles(self._log_table(vector), weights)
        for block, answers, _members in self.blocks:
            posterior, _ = self._posteriors(block, answers, *singles)
            observed.add(answers, posterior, self.normals.strata[block])
            self.tick()
        sizes = np.bincount(self.normals.strata)
        information = observed.without_curvature(sizes[:, None, None] * covariances(weights))
        for kind in self.kinds:
            parameters, phantoms = kind.parameters(vector), self.phantoms[kind.codes]
            square = kind.places.T[:, :, None], kind.places.T[:, None, :]
            information[square] -= kind.curvature(
                parameters, observed.counts[kind.codes] + phantoms
            )
            # The half responses of `phantom_responses` have known abilities, so no information is
            # missing from them. Add back what `curvature` took off for that.
            own = kind.gradients(parameters)
            information[square] += np.einsum("pxjq,rxjq->jpr", own * phantoms, own)
        return information if self.learns else information[: self.size, : self.size]

    def _log_table(self, vector: Array) -> Array:
        """The log-probability of each code on the grid."""
        table = np.empty(self.phantoms.shape)
        for kind in self.kinds:
            table[kind.codes] = kind.model.log_curves(kind.parameters(vector), GRID)
        return np.maximum(table, _LEAST_LOG_CHANCE)

    def _weights(self, vector: Array) -> Array:
        return np.maximum(self.normals.weights(vector[self.size :].reshape(-1, 2)), _LEAST_WEIGHT)

    def _singles(self, table: Array, weights: Array) -> tuple[Singles, Singles]:
        return table.astype(np.float32), np.log(weights).astype(np.float32)

    def _posteriors(
        self, block: slice, answers: csr_array, table: Singles, log_weights: Singles
    ) -> tuple[Singles, float]:
        """A block's posteriors, and its log-likelihood."""
        logs = answers @ table
        logs += self.log_likelihoods[block]
        logs += log_weights[self.normals.strata[block]]
        peaks = logs.max(axis=1)
        logs -= peaks[:, None]
        posterior = np.exp(np.maximum(logs, _LEAST_LOG_POSTERIOR, out=logs), out=logs)
        sums = posterior @ np.ones(GRID.size, np.float32)
        posterior *= (1 / sums)[:, None]
        return posterior, float((peaks + np.log(sums, dtype=np.float64)).sum())
