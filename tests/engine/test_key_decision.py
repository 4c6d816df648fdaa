"""No path lets reversed responses count once the `miskeyed` flag has gone."""

import pytest

from benchmarks.defaults import miskey
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items import lifecycle
from calibrant.errors import Conflict
from tests import corrections
from tests.findings import by_flag
from tests.programme import Person, create, seat


def reversed_key(person, item_id):
    return 1 - person.score(item_id)


def flagged(**settings):
    calibration = create(1, **settings)
    seat(calibration, range(80), reversed_key)
    assert calibration.items["new0"].needs_decision
    return calibration, calibration.items["new0"]


@pytest.mark.parametrize("way", miskey.WAYS)
def test_a_decision_leaves_no_reversed_response_not_even_one_that_was_still_out(way):
    undecided, wrong, estimate = miskey.run(way, 1)
    assert (undecided, wrong, estimate.responses) == (False, 0, miskey.N)
    assert estimate.a == pytest.approx(1.5, abs=2.5 * estimate.se_a)


def test_without_a_decision_nothing_moves():
    calibration, item = flagged()
    lifecycle.withdraw(calibration, ["new0"])
    calibration.journal.clear()
    with pytest.raises(Conflict, match="miskeyed: 'new0'"):
        lifecycle.reopen(calibration, ["new0"], 200)
    assert calibration.journal == []
    lifecycle.reopen(calibration, ["new0"], 5, "drop")
    assert (item.status, item.responses, item.estimate, item.flags) == ("active", 0, None, [])


def test_a_key_said_to_be_right_is_not_paused_or_asked_about_again():
    calibration, item = flagged()
    before = item.responses
    lifecycle.resume(calibration, ["new0"], "key_is_right")
    seat(calibration, range(80, 180), reversed_key)
    corrections.void(calibration, [calibration.examinee("e0")])
    corrections.rescore(calibration, item, {1: 1 - item.sample.scores[0]})
    assert (item.status, item.responses) == ("active", before + 99)
    lifecycle.pause(calibration, ["new0"])
    lifecycle.resume(calibration, ["new0"])
    assert item.status == "active"


def test_rescoring_by_the_correction_is_a_decision():
    calibration, item = flagged()
    right = {number: Person(number).score("new0") for number in item.sample.examinees}
    corrections.rescore(calibration, item, right)
    lifecycle.resume(calibration, ["new0"])
    assert (item.status, "miskeyed" in item.flags) == ("active", False)


def test_a_key_mended_in_mid_run_stays_flagged_until_the_right_part_is_rescored():
    calibration, item = flagged(pause_miskeyed=False, target_responses=400)
    seat(calibration, range(80, 400))
    assert (item.status, item.estimate.a > 0) == ("retired", True)
    corrections.void(calibration, [calibration.examinee("e399")])
    corrections.rescore(calibration, item, {0: Person(0).score("new0")})
    assert "mended in mid-run" in by_flag(item.findings)["miskeyed"]
    with pytest.raises(Conflict, match="flagged miskeyed"):
        lifecycle.approve(calibration, ["new0"])
    with pytest.raises(Conflict, match="would spoil"):
        lifecycle.reopen(calibration, ["new0"], 500, "rescore")
    corrections.rescore(calibration, item, {k: Person(k).score("new0") for k in range(80)})
    assert "miskeyed" not in item.flags
    assert item.estimate.a == pytest.approx(1.2, abs=0.3)


def test_rescoring_turns_over_a_scale_with_more_scores_and_spares_sound_items():
    def essay(person):
        return person.score("new0") + person.score("new3")

    def score(person, item_id):
        return 2 - essay(person) if item_id == "essay" else person.score(item_id)

    calibration = create([PretestItem(id="essay", max_score=2), PretestItem(id="new1")])
    seat(calibration, range(80), score)
    lifecycle.pause(calibration, ["new1"])
    lifecycle.resume(calibration, ["essay", "new1"], "rescore")
    mended, sound = (item.sample for item in calibration.items.values())
    assert mended.scores == [essay(Person(number)) for number in mended.examinees]
    assert sound.scores == [Person(number).score("new1") for number in range(80)]
