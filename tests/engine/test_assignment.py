from collections import Counter
from itertools import combinations

import pytest
from scipy.stats import chisquare

from calibrant.engine.estimation.estimators import ESTIMATORS
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items import lifecycle
from calibrant.engine.selection.selectors import SELECTORS
from calibrant.errors import Conflict, Invalid, NotFound
from tests.programme import BANK, Person, ability, create, pretest, seat, true_b


@pytest.mark.parametrize("evidence", ["vector", "ability"])
@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize("selector", SELECTORS)
def test_every_pairing_calibrates_to_exactly_n(selector, estimator, evidence):
    calibration = create(
        5, selector=selector, estimator=estimator, target_responses=80, items_per_examinee=3,
        random_examinees=40,
    )  # fmt: skip
    for person in map(Person, range(300)):
        arrival = person.arrival() if evidence == "vector" else ability(person.theta)
        examinee = calibration.arrive(person.id, arrival, 0.0)
        while examinee.assigned:
            calibration.answer(
                examinee, examinee.assigned[0], person.score(examinee.assigned[0]), 0
            )
        if calibration.phase == "complete":
            break
    for item in calibration.items.values():
        assert (item.status, item.responses, item.estimate.responses) == ("retired", 80, 80)
        assert abs(item.estimate.b - true_b(item.id)) < 4 * item.estimate.se_b


@pytest.mark.parametrize("selector", SELECTORS)
def test_one_at_a_time_and_all_at_once_give_the_same_items(selector):
    def run(prefetch):
        calibration = create(12, selector=selector, random_examinees=15, target_responses=40)
        given = seat(calibration, range(40), prefetch=prefetch)
        lifecycle.add_items(calibration, pretest(2, first=12))
        given += seat(calibration, range(40, 130), prefetch=prefetch)
        return given, [item.estimate for item in calibration.items.values()]

    assert run(prefetch=False) == run(prefetch=True)


def test_random_draws_are_even_over_items_and_pairs():
    calibration = create(10, selector="random", items_per_examinee=2, target_responses=10_000)
    arrival = ability(prefetch=True)
    given = [calibration.arrive(str(number), arrival, 0.0).given for number in range(4500)]
    pairs = Counter(frozenset(items) for items in given)
    every_pair = map(frozenset, combinations(calibration.items, 2))
    assert chisquare([pairs[pair] for pair in every_pair]).pvalue > 0.001


def test_refits_fall_at_the_end_of_the_random_phase_then_every_ten_then_at_n():
    calibration = create(5, estimator="jml-itpar", random_examinees=23, target_responses=48)
    item, seen = calibration.items["new2"], []
    for number in range(48):
        assert calibration.phase == ("random" if number < 23 else "adaptive")
        seat(calibration, [number])
        seen.append(item.estimate and item.estimate.responses)
    assert list(dict.fromkeys(seen)) == [None, 23, 33, 43, 48]
    assert calibration.phase == "complete"


def test_an_item_that_reaches_n_in_the_random_phase_retires():
    calibration = create(5, estimator="oem", target_responses=30)
    seat(calibration, range(30))
    assert {(i.status, i.estimate.responses) for i in calibration.items.values()} == {
        ("retired", 30)
    }


def test_expiry_frees_the_place_and_a_late_answer_counts_only_if_one_is_free():
    calibration = create(1, target_responses=2, assignment_seconds=10)
    item = calibration.items["new0"]
    first, second, unlucky = (calibration.arrive(name, ability(), 0.0) for name in "abc")
    assert (unlucky.assigned, unlucky.stopped) == ([], "no_items")
    calibration.expire(10.0)
    assert first.assigned == ["new0"]
    third = calibration.arrive("d", ability(), 10.0)
    calibration.answer(first, "new0", 1, 11.0)
    calibration.answer(second, "new0", 1, 11.0)
    assert (item.responses, second.answers) == (1, {"new0": (1, None, None)})
    calibration.answer(third, "new0", 0, 12.0)
    assert (item.responses, item.status) == (2, "retired")


def test_an_omission_uses_a_turn_and_does_not_count():
    calibration = create()
    [given] = seat(calibration, [1], score=lambda person, item: None)
    assert len(given) == 5
    assert {(calibration.items[i].responses, calibration.items[i].omitted) for i in given} == {
        (0, 1)
    }


def test_repeats_change_nothing_and_differences_are_refused():
    calibration = create()
    arrival = Person(1).arrival()
    examinee = calibration.arrive("e", arrival, 0.0)
    item_id = examinee.assigned[0]
    calibration.answer(examinee, item_id, 1, 0.0)
    calibration.journal.clear()
    calibration.arrive("e", Arrival(responses=arrival.responses[::-1]), 0.0)
    calibration.answer(examinee, item_id, 1, 0.0)
    with pytest.raises(Conflict):
        calibration.arrive("e", Person(2).arrival(), 0.0)
    with pytest.raises(Conflict):
        calibration.answer(examinee, item_id, 0, 0.0)
    with pytest.raises(NotFound):
        calibration.answer(
            examinee, next(i for i in calibration.items if i not in examinee.given), 1, 0
        )
    assert calibration.journal == []


def test_a_missing_se_is_refused_only_where_it_is_needed():
    bare = Arrival(ability={"theta": 0.4, "method": "wle"})
    with pytest.raises(Invalid, match="ability_se"):
        create().arrive("e", bare, 0.0)
    assert create(ability_se=0.3).arrive("e", bare, 0.0).assigned
    assert create(estimator="jml-itpar").arrive("e", bare, 0.0).assigned


def test_enemies_are_kept_apart_whichever_side_names_them():
    bank = [*BANK, OperationalItem(id="passage", b=0, enemies=["new3"])]
    items = [
        PretestItem(id="new0", enemies=["new1"]),
        *pretest(1, first=1),
        PretestItem(id="new2", enemies=["op7"]),
        *pretest(2, first=3),
    ]
    calibration = create(items, bank)
    given = calibration.arrive("e", Person(1).arrival(prefetch=True, seen=["passage"]), 0.0).given
    assert sorted(given) in (["new0", "new4"], ["new1", "new4"])


def test_a_retaker_never_meets_an_item_again():
    first, second = seat(create(8), [1, 2], person_id="p")
    assert (len(first), len(second), set(first) & set(second)) == (5, 3, set())


@pytest.mark.parametrize("estimator", ["bayes", "jml-itpar"])
@pytest.mark.parametrize("selector", SELECTORS)
def test_a_late_addition_neither_starves_nor_takes_every_examinee(selector, estimator):
    calibration = create(
        9, selector=selector, estimator=estimator, random_examinees=30, items_per_examinee=3
    )
    seat(calibration, range(100))
    lifecycle.add_items(calibration, pretest(1, first=9))
    shares = Counter(item for given in seat(calibration, range(100, 200)) for item in given)
    assert all(12 <= shares[item_id] <= 48 for item_id in calibration.items)  # even is 30


def test_an_item_that_ran_ahead_is_not_starved_by_the_next_batch():
    calibration = create(4, items_per_examinee=2, target_responses=1000)
    seat(calibration, range(10))
    lifecycle.add_items(calibration, pretest(1, first=4))
    seat(calibration, range(10, 600))
    lifecycle.add_items(calibration, pretest(5, first=5))
    seat(calibration, range(600, 900))
    shares = Counter(item for given in seat(calibration, range(900, 1000)) for item in given)
    assert all(shares[item_id] >= 8 for item_id in calibration.items)  # even is 20


def test_final_evidence_replaces_provisional_even_in_a_retired_item():
    def run(provisional_first):
        calibration = create(1, estimator="jml-itpar", target_responses=40, random_examinees=0)
        people = list(map(Person, range(40)))
        for person in people:
            first = ability(provisional=True) if provisional_first else person.arrival()
            calibration.answer(
                calibration.arrive(person.id, first, 0), "new0", person.score("new0"), 0
            )
        for person in people:
            calibration.arrive(person.id, person.arrival(), 0.0)
        return calibration.items["new0"].estimate

    assert run(True).values == pytest.approx(run(False).values, abs=1e-3)


def test_a_delayed_repeat_of_provisional_evidence_changes_nothing():
    calibration = create()
    early, final = ability(0.1, provisional=True), ability(0.9)
    for arrival in (early, final, early):
        examinee = calibration.arrive("e", arrival, 0.0)
    assert examinee.ability.theta == 0.9
    with pytest.raises(Conflict):
        calibration.arrive("e", ability(0.5, provisional=True), 0.0)


def test_new_evidence_recalls_a_pending_item_whose_enemy_has_since_been_shown():
    calibration = create([PretestItem(id=f"new{n}", enemies=[f"op{n}"]) for n in range(2)])
    [first] = calibration.arrive("e", ability(provisional=True), 0.0).assigned
    examinee = calibration.arrive("e", ability(seen=[first.replace("new", "op")]), 0.0)
    assert examinee.assigned == [each for each in calibration.items if each != first]
    assert calibration.items[first].reserved == 0


@pytest.mark.parametrize("pool", [12, 13, 64, 65, 200])
@pytest.mark.parametrize("selector", ["min-variance", "random"])
def test_fewer_items_allowed_than_wanted_are_each_given_once(pool, selector):
    calibration = create(pool, selector=selector)
    allowed, excluded = list(calibration.items)[:3], list(calibration.items)[3:]
    for number in range(10):
        examinee = calibration.arrive(str(number), ability(prefetch=True, exclude=excluded), 0.0)
        assert (sorted(examinee.given), examinee.stopped) == (allowed, "no_items")
