"""Writing raw responses as CSV, a few examinees at a time."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import compress
from typing import Any, Protocol

from calibrant.engine.inputs.arrival import OperationalResponse
from calibrant.errors import Invalid
from calibrant.formats.cells import heading
from calibrant.formats.exports.reported import Cell
from calibrant.formats.exports.results import csv_bytes
from calibrant.formats.responses.columns import ATTRIBUTES, FACTOR, RESERVED

_ENDS_KEPT = 10_000  # bounds the cache of row endings, since typed answers may all differ


class Sitting(Protocol):
    """One examinee's test."""

    @property
    def id(self) -> str: ...
    @property
    def evidence(self) -> Mapping[str, Any]:
        """An arrival's fields."""

    @property
    def answers(
        self,
    ) -> Sequence[tuple[str, int | None, int | None, float | None, str | None, str | None, bool]]:
        """For each: item, score as sent, score as counted, seconds, option, source, is pending."""

    @property
    def operational(self) -> Sequence[OperationalResponse]:
        """The evidence's responses, as corrected."""

    @property
    def source(self) -> str | None: ...
    @property
    def voided(self) -> bool: ...


def _joined(*cells: Cell) -> bytes:
    return csv_bytes([cells])[:-1]


def _headings(factors: Sequence[str]) -> list[str]:
    return [*ATTRIBUTES, *(f"attributes.{name}" for name in factors)]


def _attributes(sitting: Sitting, factors: Sequence[str]) -> bytes:
    ability = sitting.evidence.get("ability") or {}
    levels = map((sitting.evidence.get("attributes") or {}).get, factors)
    estimate = map(ability.get, ("theta", "se", "method"))
    return _joined(sitting.evidence.get("group"), *estimate, *levels)


class Long:
    """Every response, with `counted` to tell those that the estimates rest on."""

    def __init__(
        self,
        shows_pending: bool = False,
        shows_source: bool = False,
        shows_option: bool = False,
        factors: Sequence[str] = (),
    ) -> None:
        self._factors = factors
        own = "examinee_id", "item_id", "score", "role", "counted", "sent_score", "seconds"
        shown = shows_pending, shows_source, shows_option
        self.header = csv_bytes(
            [[*own, *_headings(factors), *compress(("pending", "source", "response"), shown)]]
        )

        @lru_cache(_ENDS_KEPT)
        def end(pending: bool, source: str | None, option: str | None = None) -> bytes:
            cells = b"%d" % pending, (source or "").encode(), _joined(option) if option else b""
            return b"".join(b"," + cell for cell in compress(cells, shown)) + b"\n"

        self._end = end
        # The same few cells come again and again, and quoting them is most of the work.
        self._cells = cache(_joined)

    def rows(self, sittings: Iterable[Sitting]) -> bytes:
        cells, parts = self._cells, list[bytes]()
        for sitting in sittings:
            start, attributes = (
                _joined(sitting.id) + b",",
                b"," + _attributes(sitting, self._factors),
            )
            end = attributes + self._end(False, sitting.source)
            as_sent = sitting.evidence.get("responses") or ()
            for each, corrected in zip(as_sent, sitting.operational, strict=True):
                sent, counted = each["score"], corrected["score"]
                counts = int(counted is not None and not sitting.voided)
                score = sent if counted is None else counted
                middle = cells(each["item_id"], score, "operational", counts, sent, None)
                parts += start, middle, end
            for item, sent, counted, seconds, option, source, pending in sitting.answers:
                score, counts = (sent, 0) if counted is None else (counted, 1)
                time = b"" if seconds is None else repr(seconds).encode()
                middle = cells(item, score, "pretest", counts, sent, None)
                parts += start, middle, time, attributes, self._end(pending, source, option)
        return b"".join(parts)


class Wide:
    """A row for each examinee who is not voided, with only the responses that count."""

    def __init__(self, items: Sequence[str], factors: Sequence[str] = ()) -> None:
        self._factors = factors
        for item in items:
            if heading(item) in RESERVED or FACTOR.fullmatch(item):
                raise Invalid(
                    "ambiguous_column",
                    f"The item {item!r} would be taken for another column; use the long layout.",
                )
        self.header = csv_bytes([["examinee_id", *_headings(factors), *items]])
        self._column = {item: k for k, item in enumerate(items)}

    def rows(self, sittings: Iterable[Sitting]) -> bytes:
        return b"".join(self._row(sitting) for sitting in sittings if not sitting.voided)

    def _row(self, sitting: Sitting) -> bytes:
        scores = {each["item_id"]: each["score"] for each in sitting.operational}
        scores |= {item: score for item, _, score, *_ in sitting.answers if score is not None}
        cells = ((self._column[item], score) for item, score in scores.items() if score is not None)
        parts, last = [_joined(sitting.id), b",", _attributes(sitting, self._factors)], -1
        # Nearly all cells are empty, so each run of them is written at once.
        for column, score in sorted(cells):
            parts += b"," * (column - last), b"%d" % score
            last = column
        return b"".join([*parts, b"," * (len(self._column) - 1 - last), b"\n"])
