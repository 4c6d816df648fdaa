import re
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.defaults import dif, dif_classes
from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.estimation.sample import Sample
from calibrant.engine.examinees.ability import Ability
from calibrant.engine.learning.population import Population
from calibrant.engine.quality.dif import check
from calibrant.engine.quality.dif_classes import class_by_delta, class_by_effect_size
from calibrant.engine.quality.dif_references import LevelSizes, References
from calibrant.irt.grid import GRID
from calibrant.irt.models import MODELS
from tests.engine.quality.samples import findings, ogive, sample_of


def evidence(count, means, shifts, seed=0, **options):
    """Equal groups named g0, g1 and so on, with these mean abilities and shifts in b."""
    rng = np.random.default_rng(seed)
    group = rng.integers(len(means), size=count)
    thetas = rng.normal(np.take(means, group))
    chances = ogive(b=np.take(shifts, group))(thetas)
    sample = sample_of(thetas, chances, rng, groups=[f"g{k}" for k in group], **options)
    population = Population(np.mean(means), np.sqrt(1 + np.var(means)))
    return findings(sample, population=population).get("dif")


def test_the_effect_size_recovers_the_shift_between_unequal_groups():
    said = evidence(20_000, [0.5, -0.5], [0, 0.5])
    sign = 1 if "harder for group 'g1'" in said else -1
    assert sign == 1 or "easier for group 'g0'" in said
    assert sign * float(re.search(r"about (\S+) in b", said)[1]) == pytest.approx(0.5, abs=0.08)
    assert sign * float(re.search(r"delta (\S+)", said)[1]) == pytest.approx(-1.175, abs=0.2)


@pytest.mark.parametrize("keep", [None, lambda measured: np.abs(measured - 0.5) < 1])
def test_a_gap_in_ability_is_not_dif_even_on_a_short_test(keep):
    # Matching on the ability estimate would flag most of these.
    said = [evidence(1000, [0.5, -0.5], [0, 0], seed, se=0.7, keep=keep) for seed in range(100)]
    assert sum(map(bool, said)) <= 8


def test_the_group_at_fault_is_named_among_many():
    said = evidence(6000, np.linspace(-1, 1, 12), [0] * 11 + [-1])
    assert said.startswith("The item is easier for group 'g11'")


def test_each_group_is_compared_with_the_reference_as_by_mantel_haenszel():
    gaps, _ = dif.replicate("2pl", 1, 0, fair=1)
    assert len(gaps) >= 6
    assert np.abs(np.mean(gaps)) < 0.1
    assert np.abs(gaps).max() < 0.3


def test_a_large_effect_in_a_small_group_is_not_understated():
    said = evidence(30_000, np.zeros(10), [0] * 9 + [2.5], se=0.15)
    assert float(re.search(r"'g9'.*?delta (\S+)", said)[1]) == pytest.approx(-2.35 * 2.5, abs=0.3)


def test_a_group_that_all_fail_gets_a_finite_effect():
    said = evidence(400, [0, 0], [0, 50])
    assert 8 < abs(float(re.search(r"delta (\S+)", said)[1])) < 30


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        (None, "harder for group 'b' (500 responses) than for equally able examinees of 'a'"),
        ("b", "easier for group 'a' (1,000 responses) than for equally able examinees of 'b'"),
        ("typo", "The reference group 'typo' has too few responses"),
    ],
)
def test_the_reference_is_the_one_named_or_else_the_largest(wanted, words):
    rng = np.random.default_rng(0)
    thetas, focal = rng.normal(size=1500), np.arange(1500) % 3 == 0
    sample = sample_of(
        thetas, ogive(b=focal * 1.0)(thetas), rng, groups=np.where(focal, "b", "a").tolist()
    )
    responses = ItemResponses(MODELS["2pl"], sample, Population(0.0, 1.0))
    assert (
        words in check(responses, 0.01, References({"group": wanted} if wanted else {}))[0].evidence
    )


def test_groups_too_small_to_judge_are_passed_over():
    assert evidence(1000, np.zeros(500), [3] + [0] * 499) is None
    assert evidence(1000, [0], [0]) is None


def test_examinees_without_a_group_are_not_a_group():
    rng = np.random.default_rng(0)
    thetas, group = rng.normal(size=3000), np.arange(3000) % 3
    names = [("a", "b", None)[k] for k in group]
    sample = sample_of(thetas, ogive(b=1.5 * (group == 2))(thetas), rng, groups=names)
    assert "dif" not in findings(sample)
    named = replace(sample, groups=[name or "c" for name in names])
    assert "harder for group 'c'" in findings(named)["dif"]


def compared(count, factors, seed=0, shift=0.0, se=0.3):
    """The levels of `f0` differ in ability by 1 SD, and `shift` is in b for its level `low`."""
    rng = np.random.default_rng(seed)
    low = rng.random((count, factors)) < 0.4
    thetas = rng.normal(0.4 - low[:, 0])
    sample = sample_of(thetas, ogive(b=shift * low[:, 0])(thetas), rng, se)
    sample.attributes = [
        tuple((f"f{k}", "low" if each else "high") for k, each in enumerate(row)) for row in low
    ]
    responses = ItemResponses(MODELS["2pl"], sample, Population(0.0, 1.11))
    return check(responses, 0.035, References())


def test_neither_a_gap_in_ability_nor_many_factors_raise_false_flags():
    results = [compared(600, 8, seed, se=0.6) for seed in range(100)]
    assert sum(bool(finding) for finding, _ in results) <= 7
    assert np.mean([each[0].delta for _, each in results]) == pytest.approx(0, abs=0.12)


def test_the_flag_is_read_from_the_comparisons():
    finding, (unfair, fair) = compared(4000, 2, seed=1, shift=1.0)
    assert (unfair.factor, unfair.level, unfair.reference) == ("f0", "low", "high")
    assert (unfair.ets_class, unfair.flagged, fair.ets_class, fair.flagged) == (
        "C",
        True,
        "A",
        False,
    )
    assert unfair.delta == pytest.approx(-2.35, abs=2.5 * unfair.se_delta)
    assert (
        f"{unfair.delta:+.2f} (class C; standard error {unfair.se_delta:.2f})" in finding.evidence
    )


@pytest.mark.parametrize("model", ["3pl", "gpcm"])
def test_effects_are_those_of_the_classical_methods(model):
    deltas, effect_sizes = np.abs(dif_classes.large_sample(model, 1, 0, size=4000)).mean(axis=0)
    assert deltas < 0.08
    assert effect_sizes < 0.025


@pytest.mark.parametrize(
    ("delta", "error", "p", "expected"),
    [
        (0.99, 0.1, 1e-9, "A"),
        (-1.6, 0.9, 0.07, "A"),
        (-1.0, 0.3, 1e-3, "B"),
        (1.49, 0.1, 1e-9, "B"),
        (1.6, 0.4, 1e-4, "B"),  # not clearly above 1
        (-1.5, 0.3, 1e-6, "C"),
    ],
)
def test_classes_follow_the_rules_of_ets(delta, error, p, expected):
    assert class_by_delta(delta, error, p) == expected


def test_polytomous_classes_go_by_effect_size():
    classes = [class_by_effect_size(size, 0.01) for size in (0.17, -0.18, 0.25, -0.26)]
    assert (classes, class_by_effect_size(0.5, 0.06)) == (["A", "B", "B", "C"], "A")


def test_the_usual_reference_changes_only_for_a_clearly_larger_level():
    sizes, (_, [one]) = LevelSizes(), compared(400, 1)

    def add(responses, of_reference):
        counts = {"responses": responses, "reference_responses": of_reference}
        sizes.replace((), [one.model_copy(update=counts)])

    add(100, 101)
    add(110, 100)
    assert sizes.largest == {"f0": "high"}
    assert References({}, sizes.largest).ranked("f0", {"low": 110, "high": 100})[0] == "high"
    add(200, 100)
    assert sizes.largest == {"f0": "low"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("abilities", [2, 3, 5])
@pytest.mark.parametrize("is_parted", [False, True])
def test_a_few_distinct_abilities_give_finite_numbers_or_none(abilities, is_parted):
    """If `is_parted`, the level follows from the ability, which leaves little to compare."""
    rng = np.random.default_rng(0)
    thetas = rng.choice(np.linspace(-1, 1, abilities), 5000)
    level = thetas > 0 if is_parted else rng.random(5000) < 0.5
    sample = Sample()
    for k, theta in enumerate(thetas):
        ability = Ability(-0.5 * ((GRID - theta) / 0.3) ** 2)
        sample.add(k, ability, int(rng.random() < ogive()(theta)), "ab"[int(level[k])])
    _, found = check(ItemResponses(MODELS["2pl"], sample, Population(0.0, 1.0)), 0.01, References())
    assert is_parted or found
    for each in found:
        assert np.isfinite([each.delta, each.se_delta, each.effect_size, each.p]).all()
        assert is_parted or abs(each.delta) < 3 * each.se_delta
