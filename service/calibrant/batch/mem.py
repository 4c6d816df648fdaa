"""`mem`: fixed-parameter calibration by multiple EM cycles (Ban et al., 2001; Kim, 2006).

Every response enters the posterior, so pretest items inform each other. The population is normal,
with its mean and SD estimated unless fixed. There is no prior on a or the thresholds; a free c has
Beta(5, 17), and a score that no one earned counts as half a response. Standard errors come from
the observed information of all parameters together (Louis, 1982).
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from calibrant.batch.accelerate import Cycle, converge
from calibrant.batch.cohort import Cohort, Entries
from calibrant.batch.louis import Gradients, ObservedInformation
from calibrant.batch.m_step import AlikeItems
from calibrant.batch.outcome import Outcome, Tick, outcomes, places_of, score_counts, varied
from calibrant.errors import Invalid
from calibrant.irt.arrays import Array, Singles
from calibrant.irt.grid import GRID, normal_weights
from calibrant.irt.penalties import phantom_responses

_BLOCK = 4096
_TOLERANCE = 1e-4  # on a cycle's squared step, measured in standard errors
_ROUNDS = 200
_POWERS = np.stack([GRID, GRID**2])
# These floors keep single precision exact in sums, and clear of subnormal numbers, which are slow.
_LEAST_LOG_CHANCE = -200
_LEAST_LOG_POSTERIOR = -40


def fit(cohort: Cohort, pretest: Entries, tick: Tick) -> list[Outcome]:
    if cohort.settings.population.model_dump(exclude_unset=True).get("kind") == "empirical":
        raise Invalid("unsupported_population", "mem takes a normal or a fixed population.")
    used = pretest.where(varied(pretest, len(cohort.items))[pretest.item])
    em = _Em(cohort, used, tick)
    best, converged = converge(em.cycle, em.start(), _TOLERANCE, _ROUNDS)
    if not converged:
        raise Invalid("no_convergence", "mem did not converge on these data; try bayes or mml.")
    parameters = [model.start() for model in cohort.models]
    for model, own, places in zip(cohort.models, parameters, places_of(cohort), strict=True):
        own[model.free] = best[places]
    return outcomes(cohort, used, parameters, em.information(best))


class _Em:
    """Its parameters are one vector: the items' free ones, the population's mean and its log SD."""

    def __init__(self, cohort: Cohort, used: Entries, tick: Tick) -> None:
        self.cohort, self.tick = cohort, tick
        self.learns = cohort.settings.population.kind != "fixed"
        answers = used.indicators(cohort.size, cohort.max_scores)
        self.blocks = [(block, answers[block]) for block in cohort.blocks(_BLOCK)]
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
        population, vector = self.cohort.population, np.empty(self.size + 2)
        for kind in self.kinds:
            vector[kind.places] = kind.start[kind.model.free]
        vector[-2:] = population.mean, np.log(population.sd)
        return vector

    def cycle(self, vector: Array) -> Cycle:
        table, weights = self._log_table(vector), self._weights(vector)
        counts, people = self.phantoms.copy(), np.zeros(GRID.size)
        value = float((self.phantoms * table).sum())
        for answers, posterior, log_likelihood in self._posteriors(table, weights):
            counts += answers.T @ posterior
            people += posterior.sum(axis=0, dtype=np.float64)
            value += log_likelihood
        improved, gain = vector.copy(), 0.0
        for kind in self.kinds:
            parameters = kind.parameters(vector)
            value += float(kind.log_prior(parameters)[0].sum())
            improved[kind.places], own_gain = kind.improved(parameters, counts[kind.codes])
            gain += own_gain
        if self.learns:
            # A step towards equal moments, which allows for the ends of the grid.
            seen, seen_square = _POWERS @ people / people.sum()
            held, held_square = _POWERS @ weights
            variance = held_square - held**2
            shift, stretch = seen - held, np.log((seen_square - seen**2) / variance) / 2
            gain += people.sum() * (shift**2 / variance + 2 * stretch**2)
            improved[-2:] += shift, stretch
        self.tick()
        return Cycle(value, improved, gain)

    def information(self, vector: Array) -> Array:
        weights = self._weights(vector)
        gradients = Gradients.of([(k, k.gradients(k.parameters(vector))) for k in self.kinds])
        # The population is an exponential family in θ and θ².
        of_population = (_POWERS - (_POWERS @ weights)[:, None]) * self.learns
        observed = ObservedInformation(gradients, self.size, of_population, weights)
        for answers, posterior, _ in self._posteriors(self._log_table(vector), weights):
            observed.add(answers, posterior)
            self.tick()
        information = observed.without_curvature()
        for kind in self.kinds:
            parameters, phantoms = kind.parameters(vector), self.phantoms[kind.codes]
            block = kind.places.T[:, :, None], kind.places.T[:, None, :]
            information[block] -= kind.curvature(parameters, observed.counts[kind.codes] + phantoms)
            # A phantom's ability is given, so its squared gradient is not missing information.
            own = kind.gradients(parameters)
            information[block] += np.einsum("pxjq,rxjq->jpr", own * phantoms, own)
        return information

    def _log_table(self, vector: Array) -> Array:
        """The log-probability of each code on the grid."""
        table = np.empty(self.phantoms.shape)
        for kind in self.kinds:
            table[kind.codes] = kind.model.log_curves(kind.parameters(vector), GRID)
        return np.maximum(table, _LEAST_LOG_CHANCE)

    def _weights(self, vector: Array) -> Array:
        return normal_weights(vector[-2], np.exp(np.clip(vector[-1], -2.5, 2.5)))

    def _posteriors(
        self, table: Array, weights: Array
    ) -> Iterator[tuple[csr_array, Singles, float]]:
        """Each block's answers, its posteriors and its log-likelihood."""
        singles, trend = table.astype(np.float32), self.cohort.population.se_trend
        log_weights = np.log(weights * (trend.factors() if trend else 1.0) + 1e-30)
        for block, answers in self.blocks:
            logs = answers @ singles
            logs += self.cohort.log_likelihoods[block]
            logs += log_weights.astype(np.float32)
            peaks = logs.max(axis=1)
            logs -= peaks[:, None]
            posterior = np.exp(np.maximum(logs, _LEAST_LOG_POSTERIOR, out=logs), out=logs)
            sums = posterior @ np.ones(GRID.size, np.float32)
            posterior *= (1 / sums)[:, None]
            yield answers, posterior, float((peaks + np.log(sums, dtype=np.float64)).sum())
