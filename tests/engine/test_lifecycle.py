import pytest

from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items import lifecycle, revising
from calibrant.engine.loading import staging
from calibrant.engine.loading.comparing import Sitting
from calibrant.engine.refitting.deferred import refit_now
from calibrant.errors import Conflict
from tests import corrections
from tests.programme import BANK, Person, ability, create, pretest, seat


def test_a_paused_item_is_not_given_but_its_open_assignment_is_taken():
    calibration = create(2, items_per_examinee=1)
    examinee = calibration.arrive("e", ability(), 0.0)
    [item_id] = examinee.assigned
    lifecycle.pause(calibration, [item_id])
    assert item_id not in {item for given in seat(calibration, range(5)) for item in given}
    calibration.answer(examinee, item_id, 1, 0.0)
    assert calibration.items[item_id].responses == 1
    lifecycle.resume(calibration, [item_id])
    assert item_id in {item for given in seat(calibration, range(5, 10)) for item in given}


def test_an_action_that_one_item_cannot_take_moves_none():
    calibration = create(2)
    lifecycle.withdraw(calibration, ["new1"])
    with pytest.raises(Conflict, match="withdrawn"):
        lifecycle.pause(calibration, ["new0", "new1"])
    assert calibration.items["new0"].status == "active"


def test_a_reopened_item_runs_to_its_new_target():
    calibration = create(1, target_responses=20)
    seat(calibration, range(20))
    lifecycle.reopen(calibration, ["new0"], 35)
    lifecycle.reopen(calibration, ["new0"], 35)
    seat(calibration, range(20, 50))
    item = calibration.items["new0"]
    assert (item.status, item.estimate.responses) == ("retired", 35)


def test_approval_moves_the_estimate_into_the_bank():
    calibration = create([PretestItem(id="new0", content="algebra")], target_responses=30)
    uses_it = Arrival(responses=[{"item_id": "new0", "score": 1}])
    with pytest.raises(Conflict, match="active"):
        lifecycle.approve(calibration, ["new0"])
    seat(calibration, range(30))
    lifecycle.approve(calibration, ["new0"])
    estimate, banked = calibration.items["new0"].estimate, calibration.bank.items[-1]
    assert (banked.id, banked.content) == ("new0", "algebra")
    assert (*banked.values, banked.se_a, banked.se_b) == (
        *estimate.values,
        estimate.se_a,
        estimate.se_b,
    )
    assert calibration.arrive("later", uses_it, 0.0).ability.theta > estimate.b


def test_approving_again_keeps_what_was_revised_in_the_bank():
    calibration = create([PretestItem(id="new0", content="algebra")], target_responses=30)
    seat(calibration, range(30))
    lifecycle.approve(calibration, ["new0"])
    revised = calibration.bank.items[-1].model_copy(update={"content": "geometry"})
    revising.revise(calibration, [revised])
    lifecycle.approve(calibration, ["new0"])
    assert calibration.bank.items[-1] == revised


def test_an_estimate_that_lags_a_file_is_not_approved():
    calibration = create(1, target_responses=30)
    seat(calibration, range(30))
    source = staging.begin(calibration, 1)
    sitting = Sitting("paper", {BANK[0].id: 1, "new0": 1}, None, None, "file", 2, [2, 2])
    staging.count(calibration, source, staging.stage(calibration, source, [sitting], 0), None)
    with pytest.raises(Conflict, match="refit is still under way"):
        lifecycle.approve(calibration, ["new0"])
    refit_now(calibration)
    lifecycle.approve(calibration, ["new0"])
    assert calibration.items["new0"].estimate.responses == 31


def test_a_miskeyed_item_is_approved_only_by_force():
    calibration = create(1, target_responses=200, pause_miskeyed=False)
    seat(calibration, range(200), score=lambda person, item: 1 - person.score(item))
    with pytest.raises(Conflict, match="miskeyed"):
        lifecycle.approve(calibration, ["new0"])
    lifecycle.approve(calibration, ["new0"], force=True)
    assert calibration.items["new0"].status == "approved"


def test_an_examinee_stays_scored_by_the_bank_they_arrived_to():
    calibration = create()
    arrival = Person(1).arrival()
    before = calibration.arrive("before", arrival, 0.0).ability.theta
    calibration.arrive("during", ability(provisional=True), 0.0)
    revising.revise(calibration, [OperationalItem(id=i.id, a=i.a, b=i.b + 1) for i in BANK])
    assert calibration.arrive("during", arrival, 0.0).ability.theta == before
    assert calibration.arrive("after", arrival, 0.0).ability.theta == pytest.approx(
        before + 1, abs=1e-3
    )


def test_a_cap_on_the_field_lets_the_first_items_finish_first():
    calibration = create(15, max_items_in_field=5, target_responses=20)
    seat(calibration, range(20), prefetch=True)
    statuses = [item.status for item in calibration.items.values()]
    assert statuses == ["retired"] * 5 + ["active"] * 5 + ["queued"] * 5


def test_drop_outs_holding_the_last_places_do_not_block_the_queue():
    calibration = create(3, max_items_in_field=1, target_responses=2, items_per_examinee=1)
    given = [calibration.arrive(str(number), ability(), 0.0).given for number in range(5)]
    assert given == [["new0"], ["new0"], ["new1"], ["new1"], ["new2"]]


def test_ids_cannot_clash_and_adding_again_is_harmless():
    calibration = create(2)
    lifecycle.add_items(calibration, pretest(3))
    assert list(calibration.items) == ["new0", "new1", "new2"]
    for clash in (PretestItem(id="op1"), PretestItem(id="new1", content="other")):
        with pytest.raises(Conflict):
            lifecycle.add_items(calibration, [clash])
    with pytest.raises(Conflict):
        revising.revise(calibration, [OperationalItem(id="new1", b=0)])


def test_a_retired_estimate_stays_while_the_prior_and_population_move():
    calibration = create(1, target_responses=30)
    seat(calibration, range(30))
    estimate, population = calibration.items["new0"].estimate, calibration.population
    lifecycle.add_items(calibration, pretest(5, first=1))
    for number in range(200):
        calibration.arrive(f"able{number}", ability(2.0), 0.0)
    assert calibration.population.mean > population.mean + 0.5
    assert calibration.items["new0"].estimate == estimate


def run(numbers, score=Person.score):
    calibration = create(
        1, estimator="jml-itpar", target_responses=len(numbers), pause_miskeyed=False
    )
    seat(calibration, numbers, score)
    return calibration, calibration.items["new0"]


def test_rescoring_gives_the_estimate_of_the_right_scores():
    calibration, item = run(range(150), lambda person, item: 1 - person.score(item))
    assert "miskeyed" in item.flags
    right = {number: Person(number).score("new0") for number in range(150)}
    assert corrections.rescore(calibration, item, right) == 150
    assert item.estimate == run(range(150))[1].estimate
    assert item.flags == []


def test_voiding_gives_the_estimate_without_those_examinees():
    calibration, item = run(range(60))
    assert corrections.void(calibration, [calibration.by_number[n] for n in range(10)]) == 10
    assert (item.status, item.estimate) == ("retired", run(range(10, 60))[1].estimate)


def test_an_item_with_no_responses_left_has_no_estimate():
    calibration, item = run(range(20))
    corrections.erase(calibration, list(calibration.by_id.values()))
    assert (item.responses, item.estimate, calibration.by_id) == (0, None, {})
