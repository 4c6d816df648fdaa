"""Corrections made straight in the engine."""

from calibrant.engine.corrections.correcting import correct, undo
from calibrant.engine.corrections.rules import (
    Drop,
    OperationalKey,
    RapidGuesses,
    Rekey,
    Reverse,
    Scores,
    Void,
)


def void(calibration, examinees):
    return correct(calibration, Void(tuple(each.number for each in examinees))).responses


def erase(calibration, examinees):
    return correct(calibration, Void(tuple(each.number for each in examinees), "erase")).responses


def rescore(calibration, item, scores):
    return correct(calibration, Scores(item.id, scores)).responses


def any_correction(rng, calibration):
    """A function that makes or undoes a correction, and gives its id and what it changed."""
    undoable = [each.id for each in calibration.rules.corrections if each.rule.kind != "erase"]
    if undoable and rng.random() < 0.35:
        correction_id = rng.choice(undoable)
        return lambda c, now: _outcome(undo(c, correction_id))
    rule = any_rule(rng, calibration)
    return lambda c, now: _outcome(correct(c, rule))


def any_rule(rng, calibration):
    item = rng.choice(list(calibration.items.values()))
    highest, arrivals = item.model.max_score, calibration.next_number
    recent = list(calibration.by_number)[-12:]
    some = tuple(sorted(rng.sample(recent, min(len(recent), rng.choice([1, 1, 3])))))
    bank_item, how = f"op{rng.randrange(30)}", rng.choice(["reverse", "scores", "drop"])
    right = dict.fromkeys(some, 1) if how == "scores" else None
    return rng.choice(
        [
            Void(some),
            Void(some, "erase"),
            RapidGuesses(rng.choice([0, 1, 30]), calibration.settings.min_response_seconds),
            Scores(item.id, {number: rng.randint(0, highest) for number in range(0, arrivals, 3)}),
            Reverse(item.id, highest, rng.randint(0, 2 * calibration.version)),
            Drop(item.id, rng.randint(0, 2 * calibration.version)),
            Rekey(item.id, tuple(rng.sample("ABC", rng.randint(1, 2)))),
            OperationalKey(bank_item, arrivals, how, 1, right),
        ]
    )


def _outcome(survey):
    return survey.correction.id, survey.responses, dict(survey.changed), dict(survey.gained)
