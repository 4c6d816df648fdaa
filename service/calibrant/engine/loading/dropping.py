"""Dropping a file that is still loading, when an exam or a correction conflicts with it."""

from collections.abc import Iterable

from calibrant.engine.examinees.examinee import Examinee
from calibrant.engine.facts.loads import LoadDropped, Unstaged
from calibrant.engine.state import State


def drop(state: State) -> None:
    if state.loads.current is not None and not state.loads.current.dropped:
        state.record(LoadDropped())


def drop_if_staged(state: State, examinees: Iterable[Examinee]) -> None:
    """Call before changing these examinees, since the file was checked against them."""
    if any(each.staged or each.stopped == "staged" for each in examinees):
        drop(state)


def make_way(state: State, examinee: Examinee, item_id: str | None = None) -> None:
    """Drop the load, and unstage its answer to this item or, with no item, the examinee."""
    drop(state)
    state.record(Unstaged(examinee.number, item_id))
