"""Sorting examinees into test forms, and telling fixed forms from adaptive tests.

A form is a set of items that enough examinees answered. A test is taken to be adaptive if too many
answered no whole form, or if the form that they got goes with their score on the items that two
forms share (Kolmogorov–Smirnov). Forms are compared only within a group.
"""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibrant.batch.cohort import Cohort
from calibrant.batch.entries import Entries
from calibrant.errors import Invalid

MAX_FORMS = 200
_FEWEST_TAKERS = 10
_INCOMPLETE_SHARE = 0.1
ALPHA = 0.001


class Form(NamedTuple):
    """Items are numbered through the bank's rows and then the pretest items."""

    items: NDArray[np.int32]
    examinees: list[int]
    scores: NDArray[np.int8]  # by examinee and item


class Gap(NamedTuple):
    size: float
    chance: float  # a bound on its p-value


def forms_of(cohort: Cohort, operational: Entries, pretest: Entries, fewest: int = 1) -> list[Form]:
    """The forms that at least `fewest` examinees took. A form is a set of items answered."""
    renumbered = pretest._replace(item=pretest.item + len(cohort.bank.rows))
    examinee, item, score = (np.concatenate([operational[k], renumbered[k]]) for k in range(3))
    order = np.argsort(examinee, kind="stable")
    item, score = item[order], score[order]
    starts = np.searchsorted(examinee[order], np.arange(cohort.size + 1))
    takers: dict[bytes, list[int]] = defaultdict(list)
    for k in np.flatnonzero(np.diff(starts)).tolist():
        takers[item[starts[k] : starts[k + 1]].tobytes()].append(k)
    forms = []
    for key, examinees in takers.items():
        if len(examinees) < fewest:
            continue
        items = np.frombuffer(key, np.int32)
        forms.append(Form(items, examinees, score[starts[examinees, None] + np.arange(len(items))]))
    return forms


def require_fixed_forms(cohort: Cohort) -> None:
    """Refuse data in which the items given may depend on the answers to others."""
    forms = forms_of(cohort, cohort.operational, cohort.pretest)
    people = sum(len(form.examinees) for form in forms)
    fixed = [form for form in forms if len(form.examinees) >= min(_FEWEST_TAKERS, people)]
    if len(fixed) > MAX_FORMS:
        raise _adaptive(f"There are over {MAX_FORMS} different forms")
    incomplete = people - sum(len(form.examinees) for form in fixed)
    whole = [set(form.items.tolist()) for form in fixed]
    if incomplete > _INCOMPLETE_SHARE * people or not all(
        any(items.issuperset(form.items.tolist()) for items in whole) for form in forms
    ):
        raise _adaptive(
            f"{incomplete:,} of {people:,} examinees answered a set of items "
            f"that fewer than {_FEWEST_TAKERS} share"
        )
    by_group: dict[str | None, list[Form]] = defaultdict(list)
    for form in fixed:
        rows = defaultdict(list)
        for row, examinee in enumerate(form.examinees):
            rows[cohort.groups.get(examinee)].append(row)
        for group, own in rows.items():
            by_group[group].append(form._replace(scores=form.scores[own]))
    pairs = [pair for some in by_group.values() for pair in combinations(some, 2)]
    if any(gap_between(*pair).chance < ALPHA / len(pairs) for pair in pairs):
        raise _adaptive(
            "Which form examinees got goes with their score on the items that the forms share",
            " If the forms were fixed beforehand for unlike cohorts, "
            "name each examinee's cohort in a column `group`.",
        )


def gap_between(one: Form, other: Form) -> Gap:
    """The Kolmogorov–Smirnov distance between two forms' totals on the items they share."""
    _, *columns = np.intersect1d(one.items, other.items, return_indices=True)
    pairs = zip((one, other), columns, strict=True)
    totals = [form.scores[:, own].sum(axis=1) for form, own in pairs]
    highest = max(each.max() for each in totals)
    first, second = (np.bincount(each, minlength=highest + 1).cumsum() for each in totals)
    gap = np.abs(first / first[-1] - second / second[-1]).max()
    return Gap(gap, float(2 * np.exp(-2 * gap**2 / (1 / first[-1] + 1 / second[-1]))))


def _adaptive(cause: str, advice: str = "") -> Invalid:
    return Invalid(
        "not_fixed_forms",
        f"{cause}, as in an adaptive test. cml is valid on fixed forms only; use mem.{advice}",
    )
