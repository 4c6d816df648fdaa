"""Item sets: given whole and in order, within every constraint."""

from collections import Counter

import pytest

from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items import lifecycle
from calibrant.errors import Invalid
from tests.programme import Person, ability, create, pretest, seat

A, B = ["new0", "new1", "new2"], ["new3", "new4"]


def two_sets(**fields):
    return pretest(3, set="A", **fields) + pretest(2, 3, set="B", **fields)


def changed(items, at, **fields):
    return [item.model_copy(update=fields) if k == at else item for k, item in enumerate(items)]


@pytest.mark.parametrize("selector", ["min-variance", "random", "mfi", "d-optimal"])
def test_sets_are_whole_and_reach_exactly_n_with_or_without_prefetch(selector):
    runs = []
    for prefetch in (False, True):
        items = two_sets() + pretest(2, 5)
        calibration = create(items, selector=selector, target_responses=25, update_every=25)
        runs.append(seat(calibration, range(50), prefetch=prefetch))
        assert {item.responses for item in calibration.items.values()} == {25}
        for given in runs[-1]:
            assert len(given) <= 5
            for whole in (A, B):
                assert " ".join(whole) in " ".join(given) or set(whole).isdisjoint(given)
    assert runs[0][:10] == runs[1][:10]


def test_the_selector_weighs_a_set_by_all_its_items():
    guesses = {"easy": [0, -2, -2], "hard": [0, 2, 2]}
    items = [
        PretestItem(id=f"{name}{k}", set=name, b_guess=b)
        for name, own in guesses.items()
        for k, b in enumerate(own)
    ]
    calibration = create(items, selector="mfi", items_per_examinee=3)
    firsts = [calibration.arrive(f"e{x}", ability(x), 0).assigned[0] for x in (2, -2)]
    assert firsts == ["hard0", "easy0"]


def test_random_gives_a_set_the_chance_of_a_lone_item():
    calibration = create(pretest(4, set="A") + pretest(3, 4), selector="random")
    firsts = Counter(calibration.arrive(f"e{k}", ability(), 0).assigned[0] for k in range(400))
    assert all(70 < firsts[id_] < 130 for id_ in ("new0", "new4", "new5", "new6"))


def test_a_set_goes_on_without_its_paused_and_retired_items():
    calibration = create(pretest(3, set="A"), target_responses=4)
    lifecycle.pause(calibration, ["new1"])
    assert seat(calibration, range(2)) == [["new0", "new2"]] * 2
    lifecycle.resume(calibration, ["new1"])
    assert seat(calibration, range(2, 7)) == [A, A, ["new1"], ["new1"], []]
    assert calibration.phase == "complete"


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ({}, {"exclude": ["new1"]}),
        ({"enemies": ["op3"]}, {}),
        ({"groups": ["3"]}, {"group": "4"}),
        ({"requires": ["another"]}, {}),
        ({}, {"items_per_examinee": 2}),
    ],
)
def test_what_bars_one_item_bars_its_set(change, fields):
    assert seat(create(changed(two_sets(), 1, **change)), [1], **fields) == [B]


@pytest.mark.parametrize(
    ("items", "settings"),
    [
        (changed(two_sets(), 2, enemies=["new4"]), {}),
        (two_sets(content="poems"), {"content_limits": {"poems": 4}}),
    ],
)
def test_sets_that_clash_never_meet(items, settings):
    assert {*map(tuple, seat(create(items, **settings), range(30)))} == {tuple(A), tuple(B)}


def test_a_retaker_does_not_meet_the_passage_again():
    calibration = create(pretest(2, set="A"))
    seat(calibration, [1], person_id="p")
    lifecycle.withdraw(calibration, ["new0", "new1"])
    lifecycle.add_items(calibration, pretest(1, 2, set="A"))
    assert seat(calibration, [2], person_id="p") + seat(calibration, [3]) == [[], ["new2"]]


@pytest.mark.parametrize(("begun", "left"), [(False, []), (True, ["new2"])])
def test_new_evidence_recalls_a_whole_set_unless_it_is_begun(begun, left):
    calibration = create(pretest(3, set="A"))
    examinee = calibration.arrive("e", ability(provisional=True), 0)
    if begun:
        calibration.answer(examinee, "new0", 1, 0)
    assert calibration.arrive("e", ability(exclude=["new1"]), 0).assigned == left


def test_sets_leave_the_queue_whole_and_in_turn():
    calibration = create(two_sets() + pretest(1, 5), max_items_in_field=4, target_responses=2)
    assert [item.id for item in calibration.items.values() if item.status == "active"] == A
    given = seat(calibration, range(2), Person.score, items_per_examinee=3)
    assert given == [A, A]
    assert [i.id for i in calibration.items.values() if i.status == "active"] == [*B, "new5"]


@pytest.mark.parametrize(
    ("items", "settings", "reason"),
    [
        (pretest(6, set="A"), {}, "6 items, and items_per_examinee is 5"),
        (two_sets(), {"max_items_in_field": 2}, "3 items, and max_items_in_field is 2"),
        (changed(two_sets(), 2, enemies=["new0"]), {}, "'new0' and 'new2' are enemies"),
        (two_sets(content="poems"), {"content_limits": {"poems": 2}}, "3 of 'poems'"),
        (changed(two_sets(groups=["3"]), 1, groups=["4"]), {}, "no group"),
        (changed(two_sets(requires=["op1"]), 1, enemies=["op1"]), {}, "also an enemy"),
    ],
)
def test_a_set_that_could_never_be_given_is_refused(items, settings, reason):
    with pytest.raises(Invalid, match=f"Set 'A' could never be given: .*{reason}"):
        create(items, **settings)


def test_a_set_cannot_outgrow_the_test_by_adding_or_reopening():
    calibration = create(pretest(5, set="A"))
    with pytest.raises(Invalid, match="6 items"):
        lifecycle.add_items(calibration, pretest(1, 5, set="A"))
    lifecycle.withdraw(calibration, ["new0"])
    lifecycle.add_items(calibration, pretest(1, 5, set="A"))
    with pytest.raises(Invalid, match="6 items"):
        lifecycle.reopen(calibration, ["new0"], 10)
