"""Reading the items in a table, as its layout describes them."""

from collections.abc import Iterator
from contextlib import suppress

from calibrant.errors import Invalid
from calibrant.formats.cells import is_missing, number
from calibrant.formats.items.columns import Columns, Series
from calibrant.formats.items.context import Context, to_map
from calibrant.formats.items.curves import from_logit, settle
from calibrant.formats.items.description import Description, design
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.strangers import Vacancies, refuse_strangers, refuse_upper_as_lower
from calibrant.formats.items.table_layout import NUMBERS, TableLayout
from calibrant.formats.tables.chunks import Row
from calibrant.formats.tables.table import Table
from calibrant.irt.models import MAX_SCORE

# The names under which an entry holds each series, apart from the single number of that stem.
_LISTS = {"b": "thresholds", "d": "offsets", "se_b": "se_thresholds"}
_FROM_ZERO = ("intercept", "ak")  # mirt's d0 and ak0
_SAME_AS = {"logit_c": "c", "logit_upper": "upper", "intercept": "b"}
_NOT_OF_THE_CURVE = ("c", "upper", "logit_c", "logit_upper", "scale", "se_a", "se_b", "b_guess")


def entries(layout: TableLayout, table: Table, context: Context) -> Iterator[Entry]:
    if layout.complete_header:
        layout.complete_header(table)
    reader = _Reader(layout, Columns(table, context))
    return reader.pretest() if context.purpose == "pretest" else reader.bank()


def _refuse_unclear_difficulty(columns: Columns, given: set[str]) -> None:
    """Refuse headings that mix mirt's two forms, `a1` with the intercept `d` and `a` with `b`."""
    free = {columns.headings[k]: k for k in columns.table.free_columns()}
    is_mixed = free.keys() >= {"a1", "b", "g", "u"}
    if is_mixed or ("b" not in given and "d" in free):
        k = free["b" if is_mixed else "d"]
        choices = " or ".join(to_map(field, columns.table.title(k)) for field in ("b", "intercept"))
        cause = "this may be a difficulty, or mirt's intercept, which needs its slope"
        raise columns.refuse(k, f"{cause}. Give {choices}")


class _Reader:
    def __init__(self, layout: TableLayout, columns: Columns) -> None:
        self.layout, self.columns, self.context = layout, columns, columns.context
        is_pretest = self.context.purpose == "pretest"
        further = design(self.context.units_are_sets) if is_pretest else {}
        self.description = Description(columns, further, layout.model_names)
        patterns = {**NUMBERS, **({"b_guess": ("bguess",)} if is_pretest else {})}
        if layout.positions or "intercept" in layout.numbers:  # they have no need of weaker names
            patterns = {field: each[:1] for field, each in patterns.items()}
        for field, own in layout.numbers.items():
            first, *later = patterns.get(field) or [own]
            patterns[field] = (f"{own}|{first}", *later)
        # A pretest file's parameters are not read, so there two candidates do no harm.
        self.numbers = {
            field: k
            for field, each in patterns.items()
            if (k := self._column_for(field, each)) is not None
        }
        stems = {"b": "b", "se_b": "seb"} | dict(layout.series)
        self.series = {stem: s for stem, each in stems.items() if (s := columns.series(stem, each))}
        columns.check_mapping()
        self.places = self.description.places | {
            field: columns.table.place(k) for field, k in self.numbers.items()
        }

    def _column_for(self, field: str, patterns: tuple[str, ...]) -> int | None:
        try:
            return self.columns.one(field, *patterns, is_number=True)
        except Invalid:
            if self.context.purpose != "pretest" or field == "b_guess":
                raise
        return None

    def bank(self) -> Iterator[Entry]:
        given = self._given()
        self._check_header(given)
        extras = self.columns.extras()
        of_curve = [k for field, k in self.numbers.items() if field not in _NOT_OF_THE_CURVE]
        of_curve += [k for stem, s in self.series.items() if stem != "se_b" for k in s.values()]
        for row_number, row in self.columns.drained():
            item_id = self.description.id_of(row)
            has_none = of_curve and all(is_missing(row[k]) for k in of_curve)
            if has_none and self.context.is_whole(item_id):
                left_out = self.context.notes.left_out_rows["with no parameters"]
                left_out.append(item_id[:128] or f"row {row_number}")
                continue
            entry = self._entry(row_number, row)
            for field, k in self.numbers.items():
                if not is_missing(row[k]):
                    # Published tables print errors in brackets.
                    cell = row[k].strip(" ()") if field.startswith("se_") else row[k]
                    entry.values[field] = entry.number(field, cell)
            self._read_series(entry, row)
            self._make_curve(entry, given)
            entry.values.update(extras.of(row))
            yield entry

    def pretest(self) -> Iterator[Entry]:
        """Parameters in a pretest file only show an item's highest score, not a `b_guess`."""
        has_slopes = "a" in self._given()
        for k, field in list(self.columns.claimed.items()):
            if field not in self.description.places and field != "b_guess":
                del self.columns.claimed[k]
        self.columns.extras()
        for row_number, row in self.columns.drained():
            entry = self._entry(row_number, row)
            if (guess := self.numbers.get("b_guess")) is not None and not is_missing(row[guess]):
                entry.values["b_guess"] = entry.number("b_guess", row[guess])
            # In a mere list of items, B1 and B2 may be booklets.
            is_polytomous = entry.model and entry.model.polytomous
            if self.series and "max_score" not in entry.values and (has_slopes or is_polytomous):
                for field, k in self.numbers.items():
                    with suppress(ValueError):
                        entry.values[field] = number(row[k])
                self._read_series(entry, row)
                if self.layout.curve and any(isinstance(v, list) for v in entry.values.values()):
                    with suppress(Invalid):
                        self.layout.curve(entry, self.context)
            yield entry

    def _entry(self, row_number: int, row: Row) -> Entry:
        entry = Entry(f"{self.columns.table.name}, row {row_number}", {}, dict(self.places))
        self.description.describe(entry, row)
        return entry

    def _given(self) -> set[str]:
        """Which of a, b, c, upper and scale the table has a column for."""
        given = {_SAME_AS.get(field, field) for field in self.numbers}
        for stem, series in self.series.items():
            if stem in self.layout.series and self.layout.positions:
                given |= {f for n, f in enumerate(self.layout.positions, 1) if n in series}
            elif stem != "se_b":
                given.add("b")
        return given | ({"scale"} if self.layout.scale else set())

    def _check_header(self, given: set[str]) -> None:
        columns, is_revision = self.columns, self.context.purpose == "revision"
        _refuse_unclear_difficulty(columns, given)
        if "b" not in given and not is_revision:
            raise columns.refuse(
                None,
                "no column of difficulties. Name it with --column b=HEADING, or intercepts with "
                f"--column intercept=HEADING. {columns.table.headings_listed}",
            )
        if (k := self.numbers.get("c")) is not None and columns.headings[k] == "asymptote":
            refuse_upper_as_lower(columns, k)
        for logit, field in (("logit_c", "c"), ("logit_upper", "upper")):
            if logit in self.numbers and field in self.numbers:
                columns.refuse_both(field, self.numbers[field], self.numbers[logit])
        if "intercept" in self.numbers and "b" in self.numbers:
            columns.refuse_both("b", self.numbers["b"], self.numbers["intercept"])
        further = None
        if not self.description.counts_scores and self._may_be_polytomous():
            stem = next(stem for stem in self.series if stem != "se_b")
            further = f"{stem}{next(n for n in range(1, 1000) if n not in self.series[stem])}"
        has_logits = not {"logit_c", "logit_upper"}.isdisjoint(self.numbers)
        lacking = {"a", "b", "c", "upper", "scale"} - given
        # It may hold the bank's extra columns.
        lacking -= {"upper"} if columns.table.is_export else set()
        refuse_strangers(columns, Vacancies(lacking, further, has_logits))
        if is_revision and not set(columns.claimed.values()) - {"item_id", "scale"}:
            cause = "there is no column to change. Expected item_id and such a column as b"
            raise columns.refuse(None, cause)

    def _may_be_polytomous(self) -> bool:
        if not self.series.keys() - {"se_b"}:
            return False
        if self.layout.positions and "model" not in self.places:
            return self.context.options.bank_model is not None
        entries = (self._entry(*numbered) for numbered in self.columns.rows)
        with suppress(Invalid):
            return any(not each.model or each.model.polytomous for each in entries)
        return True

    def _read_series(self, entry: Entry, row: Row) -> None:
        for stem, series in self.series.items():
            if found := self._numbers(entry, row, stem, series):
                entry.values[_LISTS.get(stem, f"{stem}s")] = found

    def _numbers(self, entry: Entry, row: Row, stem: str, series: Series) -> list[float]:
        """The numbers in a series of columns, which may have no gaps. A d0 is stored apart."""
        key, found = _LISTS.get(stem, f"{stem}s"), list[float]()
        for position, k in series.items():
            if is_missing(row[k]):
                continue
            entry.columns[key] = self.columns.table.place(k)
            if position == 0 and stem in _FROM_ZERO:
                entry.values[f"{stem}0"] = entry.number(key, row[k])
            elif position == 0:
                raise entry.refuse(key, "thresholds are numbered from 1")
            elif position > MAX_SCORE + 1:  # a slope may come before the thresholds
                raise entry.refuse(key, f"an item has at most {MAX_SCORE} thresholds")
            elif position != len(found) + 1:
                raise entry.refuse(key, "the one before it is missing")
            else:
                found.append(entry.number(key, row[k]))
        return found

    def _make_curve(self, entry: Entry, given: set[str]) -> None:
        values = entry.values
        for logit in {"logit_c", "logit_upper"} & values.keys():
            values[logit] = round(from_logit(values[logit]), 15)
            entry.move(logit, _SAME_AS[logit])
        if self.layout.scale:
            values.setdefault("scale", self.layout.scale)
        if self.layout.curve:
            self.layout.curve(entry, self.context)
        if "intercept" in values:
            values["b"] = entry.threshold_at(values.pop("intercept"))
        # A model with a common slope may go without one, which the engine takes from the bank.
        if "a" in given and "a" not in values and not (entry.model and entry.model.fixed_a):
            raise entry.refuse("a", "the slope is missing; only a 1PL or PCM item may go without")
        if "b" in given and "b" not in values and "thresholds" not in values:
            key = "intercept" if "intercept" in entry.columns else "b"
            raise entry.refuse(key, "the difficulty is missing")
        if values.get("thresholds", [])[-2:] == [0, 0] and "max_score" not in values:
            cause = "these zeros may be fillers. Empty such cells, or add a column max_score"
            raise entry.refuse("thresholds", cause)
        # Empty cells clear what a revised item had, but a 0/1 item's error may be under se_b.
        for field in given & {"c", "se_a", "se_b"}:
            values.setdefault(field, None)
        if "se_b" in self.series and (not values.get("se_b") or values.get("thresholds", [])[1:]):
            values.setdefault("se_thresholds", None)
        settle(entry, self.context)
