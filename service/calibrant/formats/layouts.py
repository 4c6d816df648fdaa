"""Item tables as spreadsheets, catR, mirt, irtQ, TestDesign and RSCAT lay them out."""

import re
from collections.abc import Container, Iterator

from calibrant.engine.items.keys import key_of
from calibrant.formats.cells import decode, heading, is_missing, is_summary, text
from calibrant.formats.entry import Entry
from calibrant.formats.scoring import Scoring, settle_thresholds
from calibrant.formats.table import Row, Shape, Table
from calibrant.irt.models import ResponseModel

# The last is too common in the notes above a table to mark a header by itself.
ITEM_HEADINGS = ("itemid", "id", "item", "itemcode", "itemname", "identifier", "name")

_TEXT = {
    "label": ("label", "title"),
    "content": ("content", "contentarea", "domain", "group"),
    "enemies": ("enemies", "enemy", "precludes"),
    "key": ("key", "answerkey", "correctanswer", "correctoption", "correctresponse"),
}
_SET_HEADINGS = ("set", "setid", "itemset")
# The prefix `items` is what R's write.csv puts before the columns of mirt's coef().
_NUMBERS = {
    "a": (
        "a",
        "a1",
        "itemsa",
        "itemsa1",
        "aparam",
        "aparameter",
        "discrimination",
        "slope",
        "alphaj",
    ),
    "b": ("b", "itemsb", "bparam", "bparameter", "difficulty", "location"),
    "c": ("c", "g", "itemsg", "cparam", "cparameter", "guessing", "guess", "pseudoguessing"),
    "upper": ("u", "itemsu", "upper", "upperasymptote"),
    "scale": ("scale", "dconstant"),
    "se_a": ("sea", "ase", "aparamse"),
    "se_b": ("seb", "bse", "bparamse"),
}
_FIRST_THRESHOLDS = ("b1", "itemsb1", "betaj1", "deltaj1", "cb1")
_DECIMAL = re.compile(r"\s*\d+[.,]\d+\s*")
# Tried only where a run of spaces starts, or a long run would take quadratic time.
_LINE_BREAK = re.compile(r"(?<!\s)\s*[\t\r\n]\s*")
_FURTHER_SLOPE = re.compile(r"(items)?a[2-9]")


def _has_parameters(headings: Row) -> bool:
    return not {*_NUMBERS["b"], "a1", "itemsa1", "par1", *_FIRST_THRESHOLDS}.isdisjoint(headings)


def _has_items(headings: Row) -> bool:
    return _has_parameters(headings) or any(name in ITEM_HEADINGS[:-1] for name in headings)


def _is_export(row: Row) -> bool:
    return {"se_a", "se_b", "se_c", "responses", "flags"} <= set(row)


BANK = Shape(
    _has_parameters,
    ITEM_HEADINGS,
    "columns such as item_id,a,b,c, or the layout of catR, mirt, irtQ, TestDesign or RSCAT",
    _is_export,
)
PRETEST = Shape(_has_items, ITEM_HEADINGS, "a column named item_id", _is_export)
REVISION = Shape(
    _has_items, ITEM_HEADINGS, "item_id and the columns to change, such as item_id,b", _is_export
)


def pretest_entries(table: Table, units_are_sets: bool = False) -> Iterator[Entry]:
    """Parameters are ignored: an estimate from elsewhere is no author's guess."""
    guess, scoring = {"b_guess": table.column("bguess")}, Scoring(table)
    has_slopes = any(heading(title) in (*_NUMBERS["a"], "par1") for title in table.header)
    # In a programme's item list, a `unit` may as well be one of its curriculum.
    sets = table.column(*_SET_HEADINGS, *["unit"] * units_are_sets)
    lists = {key: table.column(key) for key in ("groups", "requires")}
    for entry, row in _entries(table, guess | lists | {"set": sets}):
        if sets is not None and not is_missing(row[sets]):
            entry.values["set"] = text(row[sets])
        entry.values |= {key: _list(text(row[k])) for key, k in lists.items() if k is not None}
        _read_numbers(entry, row, guess)
        model = scoring.read_scores(entry, row)
        # Thresholds tell the highest score. In a mere list of items, B1 and B2 may be booklets.
        if "max_score" not in entry.values and (has_slopes or (model and model.polytomous)):
            scoring.read_thresholds(entry, row, model)
        yield entry


def bank_entries(table: Table, revised: Container[str] | None = None) -> Iterator[Entry]:
    """Any column may be left out where the file revises a bank, whose ids are `revised`."""
    scoring, whole = Scoring(table), revised is None
    columns = _parameter_columns(table, scoring.has_thresholds)
    headings = [heading(title) for title in table.header]
    slopes = {f"a{k}": k for k, h in enumerate(headings) if _FURTHER_SLOPE.fullmatch(h)}
    from_mirt = not {"u", "itemsu"}.isdisjoint(headings) and not {"g", "itemsg"}.isdisjoint(
        headings
    )
    known = {table.id_column, *columns.values(), *(table.column(*h) for h in _TEXT.values())}
    known |= scoring.columns
    if not whole:
        _check_revision(table, columns, known)
    # Without this, parameters under a heading that we don't know would be dropped in silence.
    difficulties = columns.get("intercept") if columns["b"] is None else columns["b"]
    needs_b = whole or difficulties is not None or scoring.has_thresholds
    absent = "a" if columns["a"] is None else None if needs_b else "b"
    strangers = [k for k in range(len(headings)) if k not in known and absent]

    for entry, row in _entries(table, columns | slopes):
        model = scoring.read_scores(entry, row)
        _read_numbers(entry, row, columns | slopes)
        for key in slopes:
            if entry.values.pop(key, 0):
                raise entry.refuse(key, "only one dimension is supported")
        if scoring.is_test_design and model and model.name == "1pl":
            if "b" in entry.values:
                raise entry.refuse("b", "a 1PL row has only PAR1, its difficulty")
            entry.columns["b"] = entry.columns["a"]
            entry.values["b"] = entry.values.pop("a", None)
        _require_slope(entry, model)
        scoring.read_thresholds(entry, row, model)
        scoring.read_errors(entry, row)
        for k in strangers:
            if _DECIMAL.fullmatch(row[k]):
                remedy = (
                    "Name the slopes a, or add a column a of 1s"
                    if whole
                    else "If this column holds a parameter, name it a, b or c; if not, remove it"
                )
                raise table.refuse(table.header_row, k, f"there is no column {absent}. {remedy}")
        if scoring.is_test_design or from_mirt:
            entry.values.setdefault("scale", 1.0)
        _complete(entry, model, needs_b)
        if revised is None or entry.values["id"] not in revised:
            settle_thresholds(entry, model)
        yield entry


def _check_revision(table: Table, columns: dict[str, int | None], known: set[int | None]) -> None:
    if not known - {None, table.id_column, columns["scale"]}:
        cause = f"there is no column to change. Expected {REVISION.expected}"
        raise table.refuse(table.header_row, None, cause)
    intercept = columns.get("intercept")
    if intercept is not None and table.column("a1", "itemsa1") is None:
        cause = "without a column b this is an intercept, which needs its slope in a column a1"
        raise table.refuse(table.header_row, intercept, cause)


def _parameter_columns(table: Table, has_thresholds: bool) -> dict[str, int | None]:
    if table.column("par1") is not None:
        if table.column("model") is None:
            raise table.refuse(table.header_row, None, "the column model is missing")
        return {key: table.column(f"par{k}") for k, key in enumerate("abc", 1)} | {
            key: table.column(*_NUMBERS[key]) for key in ("scale", "se_a", "se_b")
        }
    # Beside a small b, a capital D is the scale constant and not catR's d.
    if "D" in table.header and not {"b", "b1"}.isdisjoint(table.header):
        table.header[table.header.index("D")] = "D-Constant"
    columns = {key: table.column(*headings) for key, headings in _NUMBERS.items()}
    d = table.column("d", "itemsd")
    if columns["b"] is None and not has_thresholds:
        columns["intercept"] = d
    elif columns["upper"] is None:
        columns["upper"] = d
    return columns


def _require_slope(entry: Entry, model: ResponseModel | None) -> None:
    """A model with a common slope may go without one, which the engine then takes from the bank."""
    if "a" in entry.columns and "a" not in entry.values and (not model or model.fixed_a is None):
        raise entry.refuse("a", "the slope is missing; only a 1PL or PCM item may go without")


def _complete(entry: Entry, model: ResponseModel | None, needs_b: bool) -> None:
    values = entry.values
    if (upper := values.pop("upper", 1)) != 1:
        raise entry.refuse("upper", f"an upper asymptote of {upper:g} is not supported, only 1")
    if model and not model.guessing:
        if values.get("c"):
            raise entry.refuse("c", f"a {model.name.upper()} item has no lower asymptote")
        values["c"] = 0.0  # so that a revision from 3PL to 2PL doesn't keep the old c
    if "intercept" in values:
        values["b"] = entry.threshold_at(values.pop("intercept"))
    if needs_b and values.get("b") is None and "thresholds" not in values:
        key = "intercept" if "intercept" in entry.columns else "b"
        raise entry.refuse(key, "the difficulty is missing")
    for key in ("c", "se_a", "se_b"):
        if key in entry.columns:
            values.setdefault(key, None)


def _entries(table: Table, further: dict[str, int | None]) -> Iterator[tuple[Entry, Row]]:
    if table.id_column is None:
        raise table.refuse(table.header_row, None, "no column of ids; name one item_id")
    texts = {key: k for key, names in _TEXT.items() if (k := table.column(*names)) is not None}
    places = {
        key: table.place(k)
        for key, k in {"id": table.id_column, **texts, **further}.items()
        if k is not None
    }
    for row_number, row in table.rows():
        entry = Entry(f"{table.name}, row {row_number}", {}, dict(places))
        entry.values["id"] = text(row[table.id_column])
        if not entry.values["id"]:
            raise entry.refuse("id", "the id is missing")
        if not table.is_export and is_summary(entry.values["id"]):
            raise entry.refuse("id", f"{entry.values['id']!r} is a summary row; remove it")
        for key, k in texts.items():
            if key == "enemies":
                entry.values[key] = _list(text(row[k]))
            elif key == "key":
                entry.values[key] = key_of(_list(text(row[k])))
            else:
                entry.values[key] = _LINE_BREAK.sub(" ", text(row[k])) or None
        yield entry, row


def _list(cell: str) -> list[str]:
    """No id holds a slash, so that can part ids which hold the usual separators.

    A group may hold one, so a bar at the very end makes bars the only separator.
    """
    separator = "[|]" if cell.endswith("|") and "/" in cell else "/" if "/" in cell else "[|;,\n]"
    parts = [] if is_missing(cell) else re.split(separator, cell)
    return [decode(part.strip()) for part in parts if part.strip()]


def _read_numbers(entry: Entry, row: Row, columns: dict[str, int | None]) -> None:
    for key, k in columns.items():
        if k is not None and not is_missing(row[k]):
            entry.values[key] = entry.number(key, row[k])
