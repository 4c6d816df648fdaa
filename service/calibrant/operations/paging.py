"""Cutting lists into pages."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from itertools import dropwhile, islice
from typing import TypeVar

from calibrant.errors import Invalid

T = TypeVar("T")
K = TypeVar("K")


def cut(rows: Sequence[T], limit: int, cursor: Callable[[T], K]) -> tuple[Sequence[T], K | None]:
    """A page and the cursor of the next, from up to `limit` + 1 rows."""
    return rows[:limit], cursor(rows[limit - 1]) if len(rows) > limit else None


def page_of_ids(
    ids: Collection[str], after: str | None, limit: int, only: Container[str] | None = None
) -> tuple[Sequence[str], str | None]:
    rest = iter(ids)
    if after is not None:
        if after not in ids:
            raise Invalid("bad_cursor", f"`after` names no item: {after!r}.")
        rest = islice(dropwhile(after.__ne__, rest), 1, None)
    if only is not None:
        rest = filter(only.__contains__, rest)
    return cut(list(islice(rest, limit + 1)), limit, str)


def by_weight(things: Iterable[T], weight: Callable[[T], int], most: int) -> Iterator[list[T]]:
    """Runs of things, each of which ends once it weighs `most`."""
    run: list[T] = []
    room = most
    for thing in things:
        run.append(thing)
        if (room := room - weight(thing)) <= 0:
            yield run
            run, room = [], most
    if run:
        yield run
