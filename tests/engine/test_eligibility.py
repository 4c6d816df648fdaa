"""Items kept to some groups, or to those who met an operational item."""

import pytest

from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items import lifecycle
from calibrant.errors import Conflict, Invalid
from tests.forecasts import forecast_of
from tests.programme import ability, create, pretest, seat


def seat_grades(calibration, numbers, every=4, **fields):
    """One examinee in `every` is in grade 3, and the others are in grade 4."""
    for number in numbers:
        seat(calibration, [number], group="4" if number % every else "3", **fields)


@pytest.mark.parametrize(("group", "items"), [("3", "ab"), ("4", "bc"), ("5", ""), (None, "")])
def test_an_item_goes_only_to_its_groups(group, items):
    kept = {"a": ["3"], "b": ["3", "4"], "c": ["4"], "open": []}
    calibration = create([PretestItem(id=id_, groups=groups) for id_, groups in kept.items()])
    examinee = calibration.arrive("e", ability(group=group, prefetch=True), 0)
    assert sorted(examinee.assigned) == [*items, "open"]


@pytest.mark.parametrize(
    ("scores", "seen", "given"),
    [
        ({"op2": 0}, None, True),
        ({}, ["op1"], True),
        ({"op1": None}, None, False),
        ({}, None, False),
    ],
)
def test_one_required_item_must_have_been_met(scores, seen, given):
    calibration = create(pretest(1, requires=["op1", "op2"]))
    responses = [{"item_id": id_, "score": x} for id_, x in {"op9": 1, **scores}.items()]
    examinee = calibration.arrive("e", Arrival(responses=responses, seen=seen), 0)
    assert examinee.assigned == ["new0"] * given


def test_an_item_that_requires_only_its_enemy_is_refused():
    with pytest.raises(Invalid, match=r"requires \(op1\) is also an enemy"):
        create(pretest(1, requires=["op1"], enemies=["op1"]))


def test_a_corrected_group_recalls_the_item_waiting():
    calibration = create(pretest(1, groups=["3"]) + pretest(1, 1, groups=["4"]), max_exposure=0.5)
    assert calibration.arrive("e", ability(group="3", provisional=True), 0).assigned == ["new0"]
    assert calibration.arrive("e", ability(group="4"), 0).assigned == ["new1"]


@pytest.mark.parametrize("prefetch", [False, True])
@pytest.mark.parametrize("asked", [0, 2, 7])
def test_an_arrival_asks_for_its_own_number_of_items(asked, prefetch):
    [given] = seat(create(), [1], items_per_examinee=asked, prefetch=prefetch)
    assert len(given) == asked


def test_later_evidence_cannot_change_the_number_of_items():
    calibration = create()
    calibration.arrive("e", ability(provisional=True, prefetch=True, items_per_examinee=2), 0)
    with pytest.raises(Conflict, match="first sent"):
        calibration.arrive("e", ability(items_per_examinee=3), 0)
    assert len(calibration.arrive("e", ability(), 0).assigned) == 2


def test_exposure_is_a_share_of_the_eligible():
    calibration = create(pretest(1, groups=["3"]) + pretest(1, 1), max_exposure=0.5)
    seat_grades(calibration, range(80))
    assert [item.given for item in calibration.items.values()] == [10, 40]


def test_a_late_items_share_is_of_the_eligible():
    """Held to a share of all arrivals, it would take every examinee of its small grade."""
    calibration = create(4, items_per_examinee=1, selector="random", quality_checks=False)
    seat_grades(calibration, range(20), every=10)
    lifecycle.add_items(calibration, pretest(1, 4, groups=["3"]))
    seat_grades(calibration, range(20, 620), every=10)
    even = 60 / 5
    assert 0.5 * even - 1 <= calibration.items["new4"].given <= 1.5 * even + 2


def test_a_field_full_of_another_grades_items_turns_nobody_away():
    items = pretest(3, groups=["3"]) + pretest(3, 3, groups=["4"])
    calibration = create(items, max_items_in_field=2)
    assert sorted(*seat(calibration, [1], group="4")) == ["new3", "new4"]
    assert [i.id for i in calibration.items.values() if i.status == "queued"] == ["new2", "new5"]


@pytest.mark.parametrize(
    ("items", "fields"),
    [
        (pretest(2, groups=["3"]) + pretest(6, 2), {}),
        (pretest(8, groups=["3"]) + pretest(8, 8, groups=["4"]), {}),
        (pretest(8), {"items_per_examinee": 2}),
        ([PretestItem(id=f"new{n}", set=f"s{n // 3}") for n in range(12)], {}),
    ],
)
def test_the_forecast_allows_for_who_can_get_what(items, fields):
    calibration = create(items, target_responses=60, quality_checks=False, update_every=60)
    seat_grades(calibration, range(40), **fields)
    forecast = forecast_of(calibration)
    for number in range(40, 1000):
        if calibration.phase != "complete":
            seat_grades(calibration, [number], **fields)
    assert calibration.tally.arrivals - 40 == pytest.approx(forecast, rel=0.05)
