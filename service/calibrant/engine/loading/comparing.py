"""Comparing one examinee's rows in a file with what is stored. Nothing here changes anything."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from calibrant.engine.examinees.attributes import Attributes
from calibrant.engine.examinees.examinee import Examinee, Sent
from calibrant.engine.inputs.arrival import AbilityEstimate, Arrival
from calibrant.engine.inputs.fields import MAX_VECTOR
from calibrant.engine.items.keys import folded
from calibrant.engine.state import State
from calibrant.errors import Conflict, Invalid, Refusal


class Sitting(NamedTuple):
    """What a file says of one examinee."""

    id: str
    scores: dict[str, int]  # by item, operational or pretest
    group: str | None
    ability: AbilityEstimate | None
    file: str
    first_row: int
    rows: list[int]  # of each score
    options: Mapping[str, str] = {}  # those chosen, by item
    attributes: Attributes = ()
    seconds: Mapping[str, float] = {}  # by item

    def refusal(self, kind: type[Refusal], code: str, item_id: str | None, cause: str) -> Refusal:
        row = self.first_row if item_id is None else self.rows[list(self.scores).index(item_id)]
        return kind(code, f"{self.file}, row {row}: {cause}.")


class News(NamedTuple):
    """What a sitting adds. With neither `examinee` nor `arrival`, nothing shows the ability."""

    examinee: Examinee | None  # the one stored under that id
    arrival: Arrival | None  # for a new one
    scores: dict[str, int]  # on pretest items


def compare(state: State, sitting: Sitting) -> News:
    """What the sitting adds, or a refusal that names the row."""
    examinee = state.by_id.get(sitting.id)
    if examinee is not None and examinee.stopped == "staged":
        examinee = None
    operational, pretest = _parted(state, sitting, examinee)
    if examinee is None:
        return News(None, _arrival(state, sitting, operational), pretest)
    _check_evidence(sitting, operational, examinee)
    fresh = {}
    for item_id, score in pretest.items():
        stored, _, option = examinee.answers.get(item_id, Sent(None))
        if option and folded(option) != folded(chosen := sitting.options.get(item_id, option)):
            cause = (
                f"examinee {sitting.id!r} has the response {chosen!r} to item {item_id!r}, "
                f"where {option!r} is already stored"
            )
            raise sitting.refusal(Conflict, "answer_differs", item_id, cause)
        if item_id not in examinee.answers or examinee.awaits_score(item_id):
            fresh[item_id] = score
        elif stored != score:
            raise _differs(sitting, item_id, "an omission" if stored is None else f"{stored}")
    return News(examinee, None, fresh)


def _parted(
    state: State, sitting: Sitting, examinee: Examinee | None
) -> tuple[dict[str, int], dict[str, int]]:
    """The operational scores, and the pretest ones."""
    bank, operational, pretest = state.bank, {}, {}
    # An approved item is in the bank, and still a pretest item to those who met it as one.
    met = {*examinee.given, *examinee.answers} if examinee else ()
    for item_id, score in sitting.scores.items():
        was_removed = item_id in bank.removed and item_id not in state.items
        if was_removed or (item_id in bank.row_of and item_id not in met):
            operational[item_id], highest = score, bank.max_score(item_id)
        elif item_id in state.items:
            pretest[item_id], highest = score, state.items[item_id].model.max_score
        else:
            cause = f"item {item_id!r} is neither in the bank nor a pretest item; add it first"
            raise sitting.refusal(Invalid, "unknown_item", item_id, cause)
        if score > highest:
            cause = f"item {item_id!r} is scored 0 to {highest}, not {score}"
            raise sitting.refusal(Invalid, "bad_file", item_id, cause)
    return operational, pretest


def _arrival(state: State, sitting: Sitting, operational: dict[str, int]) -> Arrival | None:
    about = {"group": sitting.group, "attributes": dict(sitting.attributes) or None}
    if len(operational) > MAX_VECTOR:
        cause = f"an examinee may have at most {MAX_VECTOR:,} operational responses"
        raise sitting.refusal(Invalid, "bad_file", None, cause)
    if operational:
        responses = [{"item_id": key, "score": score} for key, score in operational.items()]
        return Arrival.model_validate({"responses": responses, **about})
    if sitting.ability is None:
        return None
    if state.score.lacks_se(sitting.ability):
        cause = "the estimator needs `ability_se`, and neither the file nor the calibration has one"
        raise sitting.refusal(Invalid, "missing_se", None, cause)
    return Arrival.model_validate({"ability": sitting.ability, **about})


def _check_evidence(sitting: Sitting, operational: dict[str, int], examinee: Examinee) -> None:
    """A file may repeat an examinee's evidence. If it differs, it may be another person's."""
    arrival = examinee.arrivals[-1]
    stored = {each["item_id"]: each["score"] for each in arrival.responses or ()}
    for item_id, score in operational.items():
        if stored.get(item_id) is None:
            cause = (
                f"examinee {sitting.id!r} is stored with no score on the operational item "
                f"{item_id!r}. Give another test another id, or send only the pretest scores"
            )
            raise sitting.refusal(Conflict, "evidence_differs", item_id, cause)
        if stored[item_id] != score:
            raise _differs(sitting, item_id, f"{stored[item_id]}")
    groups = {group.casefold() for group in (sitting.group, examinee.group) if group}
    abilities = {ability for ability in (sitting.ability, arrival.ability) if ability}
    stated: list[tuple[str, Set[object]]] = [("group", groups), ("ability estimate", abilities)]
    known = dict(examinee.attributes)
    for name, level in sitting.attributes:
        stated.append((f"level of {name!r}", {level.casefold(), known.get(name, level).casefold()}))
    for what, values in stated:
        if len(values) > 1:
            cause = f"examinee {sitting.id!r} is stored with another {what}"
            raise sitting.refusal(Conflict, "evidence_differs", None, cause)


def _differs(sitting: Sitting, item_id: str, stored: str) -> Refusal:
    cause = (
        f"examinee {sitting.id!r} has the score {sitting.scores[item_id]} on item {item_id!r}, "
        f"where {stored} is already stored"
    )
    return sitting.refusal(Conflict, "answer_differs", item_id, cause)
