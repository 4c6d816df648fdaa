import random

import pytest

from calibrant.engine import replanning
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items import lifecycle
from calibrant.engine.review.cases import review_of
from tests import corrections
from tests.programme import Person, create, draw, pretest, seat

CRITERIA = {"min_a": 0.6, "min_b": -2, "max_b": 2}
SOUND, FLAT, HARD, REVERSED = (1.3, 0.0), (0.05, 0.0), (1.3, 3.5), (-1.3, 0.0)


def scoring(curves):
    def score(person, item_id):
        rng = random.Random(f"{person.number} {item_id}")
        return draw(rng, person.theta, *curves[int(item_id.removeprefix("new"))])

    return score


def run(curves, examinees=300, items=None, **settings):
    settings = {"criteria": CRITERIA, "target_responses": 300} | settings
    calibration = create(items or len(curves), **settings)
    given = seat(calibration, range(examinees), scoring(curves))
    return calibration, list(calibration.items.values()), given


def verdicts(calibration):
    return [review_of(item, calibration).verdict for item in calibration.items.values()]


@pytest.mark.parametrize(
    "methods", [{}, {"model": "1pl"}, {"estimator": "mml", "random_examinees": 0}]
)
def test_hopeless_items_stop_with_their_reason_and_the_rest_go_on(methods):
    calibration, (sound, flat, hard), _ = run([SOUND, FLAT, HARD], **methods)
    assert verdicts(calibration) == ["pass", "fail", "fail"]
    assert sound.responses == 300
    for item, criterion in ((flat, "min_a"), (hard, "max_b")):
        review = review_of(item, calibration)
        assert (item.status, review.stopped_early) == ("retired", True)
        assert item.responses <= 160
        assert criterion in dict(review.reasons)


def test_criteria_that_stop_nothing_leave_a_seeded_run_as_it_was():
    curves, options = [SOUND, FLAT, HARD], {"items_per_examinee": 2, "target_responses": 120}
    _, plain, given = run(curves, criteria=None, **options)
    judged, items, same = run(curves, criteria=CRITERIA | {"stop_early": False}, **options)
    assert same == given
    assert [item.estimate for item in items] == [item.estimate for item in plain]
    assert [item.responses for item in plain] == [120] * 3
    assert verdicts(judged) == ["pass", "fail", "fail"]


def test_an_item_is_undecided_until_it_has_its_responses():
    calibration, [item], _ = run([SOUND], 60)
    assert review_of(item, calibration).reasons[0].evidence.endswith("needs 240 more.")
    lifecycle.retire(calibration, [item.id])
    assert review_of(item, calibration).reasons[0].evidence.endswith("needs 40 more.")
    replanning.change_settings(calibration, {"criteria": {"min_responses": 50}}, 0)
    assert verdicts(calibration) == ["pass"]


def test_precision_retires_no_item_short_of_the_criteria():
    _, [item], _ = run([SOUND], target_se=1, criteria={"min_responses": 130})
    assert item.responses == 130


def test_a_set_goes_on_without_its_hopeless_item():
    _, items, given = run([SOUND, FLAT, SOUND], items=pretest(3, set="passage"))
    assert [item.responses for item in items[::2]] == [300, 300]
    assert (given[0], given[-1]) == (["new0", "new1", "new2"], ["new0", "new2"])


def test_a_stop_admits_the_next_item_from_the_queue():
    _, (flat, sound), _ = run([FLAT, SOUND], max_items_in_field=1)
    assert flat.early_stop == "stopped"
    assert sound.responses >= 300 - flat.responses > 100


def test_a_reopened_item_gets_its_responses_whatever_they_show():
    calibration, [item], _ = run([FLAT], 160)
    lifecycle.reopen(calibration, [item.id], 300)
    seat(calibration, range(160, 500), scoring([FLAT]))
    review = review_of(item, calibration)
    assert (item.responses, review.verdict, review.stopped_early) == (300, "fail", False)


@pytest.mark.parametrize(("pause", "status"), [(True, "paused"), (False, "retired")])
def test_mending_a_key_saves_the_item(pause, status):
    calibration, [item], _ = run([REVERSED], 160, pause_miskeyed=pause)
    assert (item.status, verdicts(calibration)) == (status, ["fail"])
    assert "miskeyed" in item.flags
    turned = zip(item.sample.examinees, item.sample.scores, strict=True)
    corrections.rescore(calibration, item, {who: 1 - score for who, score in turned})
    lifecycle.resume(calibration, [item.id])
    assert verdicts(calibration) == ["undecided"]
    seat(calibration, range(160, 460), scoring([SOUND]))
    assert (item.responses, verdicts(calibration)) == (300, ["pass"])


def test_an_item_keyed_to_a_distractor_stays_until_its_key_is_found():
    calibration = create([PretestItem(id="new0", key="A")], criteria=CRITERIA)
    for person in map(Person, range(300)):
        examinee = calibration.arrive(person.id, person.arrival(), 0.0)
        rng = random.Random(f"option {person.number}")
        option = "C" if draw(rng, person.theta, 1.0, 0.5) else rng.choice("ABD")
        for item_id in list(examinee.assigned):
            calibration.answer(examinee, item_id, int(option == "A"), 0.0, option=option)
    assert calibration.items["new0"].findings[0].key == ("C",)


def test_a_stopped_item_that_an_admin_has_ended_stays_out_of_the_field():
    calibration, [item], _ = run([FLAT], 160)
    lifecycle.withdraw(calibration, [item.id])
    replanning.change_settings(calibration, {"criteria": None}, 0)
    lifecycle.retire(calibration, [item.id])
    assert item.status == "retired"
