"""Statuses, flags, estimates and what is learned follow a correction, and follow it back."""

import pytest

from calibrant.engine.corrections.correcting import correct, undo
from calibrant.engine.corrections.rules import OperationalKey, RapidGuesses, Reverse, Void
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.items import lifecycle
from calibrant.engine.learning.periods import summaries
from calibrant.engine.refitting.deferred import adopt, settle
from calibrant.engine.refitting.workbench import Workbench
from calibrant.errors import Conflict
from tests.programme import Person, ability, create, seat


def reversed_key(person, item_id):
    return 1 - person.score(item_id)


def test_a_mistaken_rescoring_pauses_the_item_and_its_undo_resumes_it():
    calibration = create(1)
    seat(calibration, range(120))
    item = calibration.items["new0"]
    before = item.estimate
    mistake = correct(calibration, Reverse("new0", 1)).correction.id
    assert (item.status, item.flags[0]) == ("paused", "miskeyed")
    undo(calibration, mistake)
    assert (item.status, item.flags) == ("active", [])
    assert item.estimate.values == pytest.approx(before.values, abs=0.03)


@pytest.mark.parametrize("decision", ["rescore", "drop"])
def test_undoing_a_decision_brings_back_the_flag_and_the_answer_that_was_still_out(decision):
    calibration = create(1)
    slow = calibration.arrive("slow", ability(), 0.0)
    seat(calibration, range(80), reversed_key)
    item = calibration.items["new0"]
    scores = list(item.sample.scores)
    lifecycle.resume(calibration, ["new0"], decision)
    calibration.answer(slow, "new0", 1, 0.0)
    assert (item.status, slow.number in item.sample.examinees) == ("active", False)
    undo(calibration, calibration.rules.corrections[-1].id)
    assert (item.status, item.needs_decision) == ("paused", True)
    assert item.sample.scores == [*scores, 1]


def test_answers_that_filled_freed_places_stay_and_the_item_retires_past_n():
    calibration = create(1, target_responses=20)
    seat(calibration, range(15))
    void = correct(calibration, Void(tuple(range(10)))).correction.id
    seat(calibration, range(15, 25))
    undo(calibration, void)
    item = calibration.items["new0"]
    assert (item.status, item.responses, item.estimate.responses) == ("retired", 25, 25)


def test_a_cohort_that_comes_back_gets_its_own_period_again():
    calibration = create(1, target_responses=1)
    seat(calibration, range(300))
    for number in range(300):
        calibration.arrive(f"able{number}", ability(2 + Person(number).theta / 2), 0.0)
    void = correct(calibration, Void(tuple(range(300, 600)))).correction.id
    assert (calibration.population.earlier, summaries(calibration.population)[0].examinees) == (
        (),
        300,
    )
    undo(calibration, void)
    [first] = calibration.population.earlier
    assert (first.mean, calibration.population.mean) == pytest.approx((0, 2), abs=0.15)
    assert summaries(calibration.population)[0].examinees == 600


def test_a_corrected_operational_key_gives_what_the_right_key_would_have():
    def run(wrong):
        calibration = create(1, target_responses=400)
        for person in map(Person, range(400)):
            arrival = person.arrival()
            for response in arrival.responses:
                response["score"] ^= response["item_id"] in wrong
            examinee = calibration.arrive(person.id, arrival, 0.0)
            calibration.answer(examinee, "new0", person.score("new0"), 0.0)
        # Learned at once, as after a correction, and not with more weight on the latest arrivals.
        undo(calibration, correct(calibration, Void((0,))).correction.id)
        return calibration

    def figures(calibration):
        population = calibration.population
        return population.mean, population.sd, *calibration.items["new0"].estimate.values

    def drift(calibration):
        """How far op2's responses pull its b."""
        tally = calibration.drift.tallies[2]
        return tally.gradient / tally.squares

    right, wrong = run(()), run(("op2", "op5"))
    before = figures(wrong)
    assert before != pytest.approx(figures(right), abs=0.1)
    assert abs(drift(wrong)) > 0.5
    made = [correct(wrong, OperationalKey(key, 400, "reverse", 1)) for key in ("op2", "op5")]
    assert [each.responses for each in made] == [400, 400]
    assert figures(wrong) == pytest.approx(figures(right), abs=0.03)
    assert drift(wrong) == pytest.approx(drift(right), abs=0.1)
    for each in made:
        undo(wrong, each.correction.id)
    assert figures(wrong) == pytest.approx(before, abs=0.03)
    assert abs(drift(wrong)) > 0.5


def test_an_examinee_with_no_operational_score_left_is_known_by_the_population_alone():
    calibration = create(1)
    examinee = calibration.arrive("e", Arrival(responses=[{"item_id": "op0", "score": 1}]), 0.0)
    correct(calibration, OperationalKey("op0", 1, "drop", 1))
    assert not examinee.ability.log_likelihood.any()


def test_a_refit_that_a_later_correction_overtook_is_not_taken_over():
    calibration = create(1, target_responses=40)
    seat(calibration, range(40))
    calibration.defers_refits, item = True, calibration.items["new0"]
    correct(calibration, Void((0,)))
    workbench = Workbench(calibration)
    workbench.copy_samples(calibration, ["new0"])
    correct(calibration, Void((1,)))
    adopt(calibration, workbench.fit())
    assert (item.flags, item.responses, item.estimate.responses) == (["refitting"], 38, 40)
    with pytest.raises(Conflict, match="still under way"):
        lifecycle.approve(calibration, ["new0"], force=True)
    settle(calibration)
    assert (item.flags, item.estimate.responses) == ([], 38)


def test_a_voided_response_stays_out_if_another_correction_holds_it_when_the_void_is_undone():
    calibration = create(1)
    for number in range(3):
        calibration.answer(calibration.arrive(f"e{number}", ability(), 0.0), "new0", 1, 0.0, number)
    calibration.defers_refits = True
    void = correct(calibration, Void((0,))).correction.id
    correct(calibration, RapidGuesses(0.5, 0))
    undo(calibration, void)
    assert calibration.sample(calibration.items["new0"]).examinees == [1, 2]
