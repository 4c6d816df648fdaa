"""Counting arrivals and assignments by audience, once any item is kept to some examinees."""

from itertools import compress

from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.selection.eligibility import eligible
from calibrant.engine.state import State


def count_arrival(state: State, examinee: Examinee) -> None:
    for turnout in state.turnouts:
        turnout.even_share += turnout.share_since
        turnout.share_since = 0.0
    for turnout in compress(
        state.tally.audiences, eligible(state.audiences, examinee.arrivals)[1:]
    ):
        turnout.arrivals += 1


def count_new_evidence(state: State, examinee: Examinee) -> None:
    """The examinee arrives in each audience that the latest evidence lets them into."""
    before = eligible(state.audiences, examinee.arrivals[:-1])
    now = eligible(state.audiences, examinee.arrivals)
    for turnout, was_in, is_in in zip(state.turnouts, before, now, strict=True):
        turnout.arrivals += is_in and not was_in


def count_assignment(state: State, examinee: Examinee) -> None:
    """An even split shares it between the active items that this examinee is eligible for."""
    own = list(compress(range(len(state.audiences)), eligible(state.audiences, examinee.arrivals)))
    share = 1 / (sum(state.active.by_audience[audience] for audience in own) or 1)
    turnouts = state.turnouts
    for audience in own:
        turnouts[audience].share_since += share
