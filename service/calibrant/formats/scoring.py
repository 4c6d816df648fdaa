"""The columns of an item table that say how an item is scored: model, highest score, thresholds."""

import re
from itertools import pairwise

from calibrant.formats.cells import heading, is_missing
from calibrant.formats.entry import Entry
from calibrant.formats.model_names import IN_R, names_polytomous_model
from calibrant.formats.table import Row, Table
from calibrant.irt.models import MAX_SCORE, ResponseModel

_NUMBERED = re.compile(r"(?:items)?([a-z]+)(\d{1,3})")
# These may be thresholds, intercepts or distances from b, of either sign. The file doesn't say.
_UNCLEAR_STEMS = ("d", "cb", "step", "thresh", "threshold", "tau", "taucat", "delta", "boundary")
_UNCLEAR = (
    "the item is polytomous, in a layout that is not read. "
    "Give its model, and its thresholds on the θ scale as b1, b2 and so on"
)
_NUMBER_START = re.compile(r"\s*[-+−]?[.,]?\d")

Series = dict[int, int]  # a column's position, by the number that its heading ends in


class Scoring:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._model = table.column("model", "irtmodel")
        self._max_score = table.column("maxscore", "maximumscore")
        self._categories = table.column("cats", "ncat", "ncats", "ncategories")
        self._item_type = table.column("itemtype")
        # Our own mirt export says what its d1, d2, … are. Other files' may be NAEP's or PARSCALE's.
        self._intercepts = self._series("d") if table.is_export else {}
        self._parameters = {n - 1: k for n, k in self._series("par").items() if n > 1}
        self._errors = self._series("seb")
        self._thresholds, self._family_model = self._series("b"), None
        for family in IN_R.values():
            if not self._thresholds and (series := self._series(family.catr_threshold)):
                self._thresholds, self._family_model = series, family.model
        unclear = {k for stem in _UNCLEAR_STEMS for k in self._series(stem).values()}
        self._unclear = sorted(unclear - {*self._intercepts.values()})
        # TestDesign's PAR1 is b under 1PL. irtQ's par.1 is always a.
        self.is_test_design = self._categories is None and "PAR1" in map(str.upper, table.header)

    @property
    def has_thresholds(self) -> bool:
        return bool(self._thresholds)

    @property
    def columns(self) -> set[int | None]:
        series = self._thresholds, self._errors, self._intercepts, self._parameters
        single = {self._model, self._max_score, self._categories}
        return single | {k for each in series for k in each.values()}

    def read_scores(self, entry: Entry, row: Row) -> ResponseModel | None:
        """The model and the highest score, where the row states them."""
        if (k := self._categories) is not None and not is_missing(row[k]):
            entry.values["max_score"] = self._count(entry, row, k, lowest=2) - 1
        if (k := self._max_score) is not None and not is_missing(row[k]):
            highest = self._count(entry, row, k, lowest=1)
            if entry.values.setdefault("max_score", highest) != highest:
                raise entry.refuse("max_score", "this is not one less than the categories")
        if (k := self._model) is not None and not is_missing(row[k]):
            entry.columns["model"] = self._table.place(k)
            return entry.set_model(row[k])
        if (k := self._item_type) is not None and names_polytomous_model(row[k]):
            entry.columns["model"] = self._table.place(k)
            return entry.set_model(row[k])
        return entry.set_model(self._family_model) if self._family_model else None

    def read_thresholds(self, entry: Entry, row: Row, model: ResponseModel | None) -> None:
        """mirt's need the slope to have been read."""
        for k in self._unclear:
            if _NUMBER_START.match(row[k]):
                entry.columns["thresholds"] = self._table.place(k)
                raise entry.refuse("thresholds", _UNCLEAR)
        if self._parameters and model and model.polytomous:
            if self.is_test_design:
                raise entry.refuse("model", _UNCLEAR)
            entry.values.pop("b", None)
            entry.values.pop("c", None)
            thresholds = self._numbers(entry, row, "thresholds", self._parameters)
        elif self._parameters:
            self._refuse_further_parameters(entry, row)
            thresholds = []
        elif any(not is_missing(row[k]) for k in self._intercepts.values()):
            thresholds = self._from_intercepts(entry, row, model)
        else:
            thresholds = self._numbers(entry, row, "thresholds", self._thresholds)
        if len(thresholds) > 1 and self._family_model and model:
            family = IN_R.get(model.curve)
            if family and family.model != self._family_model:
                raise entry.refuse(
                    "model", f"the thresholds' headings are a {self._family_model}'s"
                )
        if thresholds:
            entry.values["thresholds"] = thresholds

    def read_errors(self, entry: Entry, row: Row) -> None:
        errors = self._numbers(entry, row, "se_thresholds", self._errors)
        # Empty cells clear the errors, except where a 0/1 item has its own under se_b.
        under_se_b = "se_b" in entry.values and len(entry.values.get("thresholds", ())) < 2
        if errors or (self._errors and not under_se_b):
            entry.values["se_thresholds"] = errors or None

    def _series(self, stem: str) -> Series:
        series: Series = {}
        for k, title in enumerate(self._table.header):
            match = _NUMBERED.fullmatch(heading(title))
            if match and match[1] == stem and series.setdefault(int(match[2]), k) != k:
                raise self._table.refuse(self._table.header_row, k, "this column is there twice")
        return dict(sorted(series.items()))

    def _count(self, entry: Entry, row: Row, k: int, lowest: int) -> int:
        entry.columns["max_score"] = self._table.place(k)
        count, highest = entry.number("max_score", row[k]), lowest + MAX_SCORE - 1
        if not (count.is_integer() and lowest <= count <= highest):
            cause = f"{row[k].strip()!r:.64} is not a whole number from {lowest} to {highest}"
            raise entry.refuse("max_score", cause)
        return int(count)

    def _numbers(
        self, entry: Entry, row: Row, key: str, series: Series, first: int = 1
    ) -> list[float]:
        """The filled cells, which must run on from the first."""
        found: list[float] = []
        for position, k in series.items():
            if is_missing(row[k]):
                continue
            entry.columns[key] = self._table.place(k)
            if position < first:
                raise entry.refuse(key, f"thresholds are numbered from {first}")
            if position != first + len(found):
                raise entry.refuse(key, "the one before it is missing")
            found.append(entry.number(key, row[k]))
        return found

    def _refuse_further_parameters(self, entry: Entry, row: Row) -> None:
        """After a, b and c, a 0/1 item can have only an upper asymptote, and that must be 1."""
        for k in list(self._parameters.values())[2:]:
            entry.columns["further"] = self._table.place(k)
            if not is_missing(row[k]) and entry.number("further", row[k]) != 1:
                raise entry.refuse("further", "an item scored 0 or 1 has at most three parameters")

    def _from_intercepts(self, entry: Entry, row: Row, model: ResponseModel | None) -> list[float]:
        if model is None or not model.polytomous:
            raise entry.refuse("model", "an item with d1, d2, … needs a polytomous model")
        sums = IN_R[model.curve].mirt_sums
        found = self._numbers(entry, row, "thresholds", self._intercepts, first=0 if sums else 1)
        steps = [high - low for low, high in pairwise(found)] if sums else found
        return [entry.threshold_at(intercept) for intercept in steps]


def settle_thresholds(entry: Entry, model: ResponseModel | None) -> None:
    """A whole item must have a threshold for each step up in score. A single one becomes b."""
    values = entry.values
    count = len(values.get("thresholds", ()))
    if count > 1 and model is None:
        cause = "an item with more than one threshold needs a column model: GPCM, PCM or GRM"
        raise entry.refuse("thresholds", cause)
    if (highest := values.get("max_score")) not in (None, count or 1):
        cause = f"an item scored 0 to {highest} needs as many thresholds b1, b2, …, and has {count}"
        raise entry.refuse("max_score", cause)
    # Its b could be the mean of thresholds that the file leaves out.
    if model and model.polytomous and not count and highest is None:
        cause = f"a {model.name.upper()} item needs thresholds b1, b2, …, or a max_score of 1"
        raise entry.refuse("model", cause)
    if count == 1 and "b" not in values:
        (values["b"],) = values.pop("thresholds")
    if count < 2 and values.get("se_b") is None and len(values.get("se_thresholds") or ()) == 1:
        (values["se_b"],) = values.pop("se_thresholds")
