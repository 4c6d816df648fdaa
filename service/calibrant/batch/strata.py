"""Which examinees share a population under `mem`: those of a group, or of a form.

Unlike cohorts need a population each, or the items that only one of them took are misplaced. But in
a multistage test, where earlier answers choose the form, a population for each form misplaces the
items instead. So forms get their own only where examinees can't have been routed to them.
"""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.special import chdtrc

from calibrant.batch.cohort import Cohort
from calibrant.batch.entries import Entries
from calibrant.batch.forms import ALPHA, MAX_FORMS, Form, forms_of, gap_between
from calibrant.irt.arrays import Indices
from calibrant.irt.grid import GRID

FEWEST = 50  # examinees, for a population of their own
# A free mean and SD for each of many small groups would bias the items, by about 1 / their size.
_LARGE_GROUP = 400
_TINY_GROUP = 10  # a smaller group's items may reflect how its members were answering
_MOST_GROUPS = 500  # each adds two rows to the information matrix
# The least SD of the forms' mean abilities, in population SDs, that counts as a difference. The
# order of the items alone can cause less.
_WORTH_TELLING = 0.15
_ON_WHOLE_FORMS = 0.2  # with a smaller share of the examinees, the test is taken to be adaptive
_WITHIN_FORMS = 0.9  # the share of examinees whose items must all lie within one form
# Cohorts overlap in their scores on shared items. A Kolmogorov–Smirnov distance above this shows
# routing.
_ROUTED_GAP = 0.6

_AS_ROUTED = (
    "Which form examinees got goes with their score on the items that the forms share. mem took "
    "this for routing, as in a multistage test. If the forms were instead fixed beforehand for "
    "unlike cohorts, the estimates are biased: name each examinee's cohort in a column `group`."
)
_AS_COHORTS = (
    "The takers of the forms differ in ability, so mem gave each form a population of its own. If "
    "earlier answers chose the form, that is wrong: set population.by_group=false."
)


class Strata(NamedTuple):
    of: Indices  # each examinee's stratum, numbered from 0 with none empty
    notes: tuple[str, ...] = ()


def strata_of(cohort: Cohort) -> Strata:
    """A stratum for each group and, within a group, for each form if their takers differ."""
    population = cohort.settings.population
    if population.kind == "fixed" or not population.by_group:
        return Strata(np.zeros(cohort.size, np.intp))
    groups = _by_group(cohort)
    forms = np.full(cohort.size, -1)
    notes = set()
    # An ability estimate hides the answers that the pretest items may have been chosen by.
    shared = [] if cohort.reported else forms_of(cohort, cohort.operational, cohort.pretest, FEWEST)
    shared = shared if 1 < len(shared) <= MAX_FORMS else []
    taken = _form_taken(cohort, shared) if shared else forms
    for group, own in _forms_by_group(shared, groups).items():
        members = np.flatnonzero(groups == group)
        within = members[np.isin(taken[members], list(own))]
        whole = sum(len(form.examinees) for form in own.values())
        fixed = min(whole / _ON_WHOLE_FORMS, len(within) / _WITHIN_FORMS) >= len(members)
        if len(own) > 1 and fixed and (note := _why_unlike(cohort, list(own.values()))):
            notes.add(note)
            if note == _AS_COHORTS:
                forms[within] = taken[within]
    numbers = np.unique(groups * (MAX_FORMS + 1) + forms + 1, return_inverse=True)[1]
    return Strata(numbers, tuple(sorted(notes)))


def linked(cohort: Cohort, pretest: Entries, strata: Indices) -> NDArray[np.bool_]:
    """Which pretest items a chain of shared items and shared strata ties to the bank's scale."""
    items, count = len(cohort.items), int(strata.max()) + 1
    bank = items + count  # the nodes are the items, the strata and the bank
    anchored = np.unique(strata[cohort.has_evidence])
    ends = (
        np.append(pretest.item, np.full(len(anchored), bank)),
        items + np.append(strata[pretest.examinee], anchored),
    )
    edges = coo_array((np.ones(len(ends[0]), np.float32), ends), shape=(bank + 1, bank + 1))
    parts = connected_components(edges, directed=False)[1]
    return np.asarray(parts[:items] == parts[bank])


def _by_group(cohort: Cohort) -> Indices:
    """A number for each large group, and for the smaller ones that took the same pretest items.

    Examinees who are left over, or have no group, get 0.
    """
    members = defaultdict(list)
    for examinee, group in cohort.groups.items():
        members[group].append(examinee)
    numbers = np.zeros(cohort.size, np.intp)
    starts = cohort.pretest.starts(cohort.size)
    together: dict[str | bytes, list[int]] = defaultdict(list)
    for group, own in members.items():
        if len(own) >= _LARGE_GROUP:
            together[group] = own
        elif len(own) >= _TINY_GROUP:
            taken = np.concatenate([cohort.pretest.item[starts[k] : starts[k + 1]] for k in own])
            together[np.unique(taken).tobytes()] += own
    largest = sorted(together.values(), key=len, reverse=True)[:_MOST_GROUPS]
    for number, own in enumerate(largest, 1):
        if len(own) >= FEWEST:
            numbers[own] = number
    return numbers


def _forms_by_group(forms: list[Form], groups: Indices) -> dict[int, dict[int, Form]]:
    """The forms that enough of each group took, by number, with those takers only."""
    found: dict[int, dict[int, Form]] = defaultdict(dict)
    for number, form in enumerate(forms):
        theirs = groups[form.examinees]
        for group in np.flatnonzero(np.bincount(theirs) >= FEWEST).tolist():
            rows = np.flatnonzero(theirs == group)
            takers = np.take(form.examinees, rows).tolist()
            found[group][number] = Form(form.items, takers, form.scores[rows])
    return found


def _form_taken(cohort: Cohort, forms: list[Form]) -> Indices:
    """The number of each examinee's form, or −1 for none.

    One who omitted items gets the most used form that holds all those that they answered.
    """
    taken = np.full(cohort.size, -1)
    for number, form in enumerate(forms):
        taken[form.examinees] = number
    parts = [(cohort.operational, 0), (cohort.pretest, len(cohort.bank.rows))]
    for number in np.argsort([-len(form.examinees) for form in forms], kind="stable").tolist():
        within = taken < 0
        parts = [(entries.where(within[entries.examinee]), first) for entries, first in parts]
        for entries, first in parts:
            within[entries.examinee[~np.isin(entries.item + first, forms[number].items)]] = False
        taken[within] = number
    return taken


def _why_unlike(cohort: Cohort, forms: list[Form]) -> str | None:
    """The note on forms whose takers differ, or None where they are alike."""
    in_bank = len(cohort.bank.rows)
    pairs = list(combinations(forms, 2))
    gaps = [(gap_between(*pair), pair) for pair in pairs]
    unlike = [(gap.size, pair) for gap, pair in gaps if gap.chance < ALPHA / len(pairs)]
    off_the_bank = any(form.items[0] >= in_bank for _, pair in unlike for form in pair)
    if not off_the_bank and not _abilities_differ(cohort, forms):
        return None
    # Routing needs a first stage of calibrated items: one for all, or one of several in parallel.
    in_all = np.bincount(np.concatenate([form.items for form in forms]))[:in_bank] == len(forms)
    if in_all.any():
        return _AS_ROUTED
    for size, (one, other) in unlike:
        if size > _ROUTED_GAP and np.intersect1d(one.items, other.items)[0] < in_bank:
            return _AS_ROUTED
    return _AS_COHORTS


def _abilities_differ(cohort: Cohort, forms: list[Form]) -> bool:
    """Whether the forms' takers differ in mean ability, as the operational items measure it.

    Unlike `gap_between`, this can compare forms that have no item in common.
    """
    anchored = [form.examinees for form in forms if cohort.has_evidence[form.examinees[0]]]
    if len(anchored) < 2:
        return False
    weights = cohort.population.distribution
    means = []
    for takers in anchored:
        likelihoods = np.exp(cohort.log_likelihoods[takers], dtype=np.float64)
        means.append(likelihoods @ (weights * GRID) / (likelihoods @ weights))
    # Under one population, every form's posterior means average the same, whatever its length.
    centres = np.array([each.mean() for each in means])
    precisions = np.array([len(each) / (each.var() + 1e-12) for each in means])
    chi_square = precisions @ (centres - np.average(centres, weights=precisions)) ** 2
    # Posterior means show only part of a difference: as much as the test is reliable.
    sd = cohort.population.sd
    spread = centres.std() / sd / (np.concatenate(means).var() / sd**2 + 1e-12)
    return bool(chdtrc(len(means) - 1, chi_square) < ALPHA and spread > _WORTH_TELLING)
