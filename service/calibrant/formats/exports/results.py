"""Writing items with their estimates, standard errors, counts and flags."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

import orjson
from pydantic import BaseModel

from calibrant.engine.items.keys import options_of
from calibrant.errors import Invalid
from calibrant.formats.cells import encode, escape, heading, joined
from calibrant.formats.exports import (
    flexmirt,
    qti,
    r_tables,
    review_columns,
    statistics_columns,
    winsteps,
)
from calibrant.formats.exports.reported import (
    DESCRIBING,
    DESIGN,
    EXTRA_PREFIX,
    Cell,
    Report,
    Rows,
    numbered,
    per_threshold,
)
from calibrant.formats.items.header import is_read

_POLYTOMOUS_FIELDS = ("model", "max_score", "thresholds", "se_thresholds")
_LISTS = ("enemies", "groups", "requires")
_TEXT = "text/plain; charset=utf-8"
_XLSX_CELL = 32_767  # characters; openpyxl cuts off the rest without a word


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Numbers keep every digit, and text that looks like a formula is escaped."""
    out = io.StringIO()
    guarded = ([escape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(out, lineterminator="\n").writerows(guarded)
    return out.getvalue().encode()


def _plain(report: Report) -> Rows:
    """Our own table. A column that describes items is included only if some item fills it."""
    items = [item._asdict() for item in report.items]
    described = [k for k in ("status", *DESCRIBING) if any(i[k] for i in items)]
    columns = ["responses", "a", "b", "c", "se_a", "se_b", "flags", "se_c", "scale", *described]
    width = report.most_thresholds
    columns += ["evidence", "model", "max_score"] if width else ["evidence"]
    reviewed = review_columns.columns_in_use(report)
    figure_names, *all_figures = statistics_columns.table(report)
    steps = [*numbered("b", width), *numbered("se_b", width)]
    rows: Rows = [["item_id", *columns, *steps, *reviewed, *figure_names]]
    extra = list(dict.fromkeys(name for item in report.items for name in item.extra or ()))
    rows[0] = [*rows[0], *_extra_headings(extra, rows[0])]
    for item, fields, figures in zip(report.items, items, all_figures, strict=True):
        fields.update(flags=" ".join(item.flags), scale=report.scale)
        fields.update({key: joined(fields[key]) for key in _LISTS})
        fields["key"] = joined(options_of(item.key))
        thresholds = per_threshold(item, item.thresholds, width)
        errors = per_threshold(item, item.se_thresholds, width)
        review = map(review_columns.cells_of(item.review).get, reviewed)
        own = [item.id, *(fields[key] for key in columns), *thresholds, *errors, *review, *figures]
        rows.append([*own, *map((item.extra or {}).get, extra)])
    return rows


def _extra_headings(names: list[str], ours: Sequence[Cell]) -> list[str]:
    """The headings of a bank's own columns, prefixed where they would read back as ours."""
    taken = {heading(str(title)) for title in ours}

    def clashes(name: str) -> bool:
        return name.startswith(EXTRA_PREFIX) or heading(name) in taken or is_read(heading(name))

    return [EXTRA_PREFIX * clashes(name) + name for name in names]


def _xlsx(report: Report) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    for item, key in product(report.items, _LISTS):
        if len(escape(joined(getattr(item, key)))) > _XLSX_CELL:
            cause = f"Item {item.id!r} has more {key} than an xlsx cell holds; use csv or json."
            raise Invalid("cell_too_long", cause)
    book = Workbook(write_only=True)
    sheet = book.create_sheet("items")
    sheet.freeze_panes = "B2"

    def stored(value: Cell) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        # The reader takes off one apostrophe before a formula, wherever the file came from.
        cell = WriteOnlyCell(sheet, escape(value) if value.startswith("'") else encode(value))
        cell.data_type = "s"
        if escape(value) != encode(value):
            cell.quotePrefix = True  # or editing the cell would turn it into a formula
        return cell

    for row in _plain(report):
        sheet.append([stored(value) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _json(report: Report) -> bytes:
    optional = (*DESIGN, "key", "statistics", "drift", "extra")
    unused = [key for key in optional if not any(getattr(item, key) for item in report.items)]
    unused += ["suggested_key"] if "statistics" in unused else []
    unused += () if report.most_thresholds else _POLYTOMOUS_FIELDS
    items = [{k: v for k, v in item._asdict().items() if k not in unused} for item in report.items]
    is_reviewed = bool(review_columns.columns_in_use(report))
    for fields in items:
        review = fields.pop("review")
        fields.update(review.reported() if is_reviewed else {})
    document = {"id": report.name, "scale": report.scale, "items": items}
    return orjson.dumps(
        document, BaseModel.model_dump, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    )


class Format(NamedTuple):
    write: Callable[[Report], bytes]
    suffix: str = ".csv"
    media_type: str = "text/csv; charset=utf-8"
    is_bank: bool = True  # whether another program would test with it: see `choosing.py`


FORMATS = {
    "csv": Format(lambda report: csv_bytes(_plain(report)), is_bank=False),
    "xlsx": Format(
        _xlsx,
        ".xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        is_bank=False,
    ),
    "json": Format(_json, ".json", "application/json", is_bank=False),
    "catr": Format(lambda report: csv_bytes(r_tables.catr(report)), "-catr.csv"),
    "mirt": Format(lambda report: csv_bytes(r_tables.mirt(report)), "-mirt.csv"),
    "irtq": Format(lambda report: csv_bytes(r_tables.irtq(report)), "-irtq.csv"),
    "qti": Format(qti.write, "-qti.xml", "application/xml"),
    "flexmirt": Format(flexmirt.write, "-prm.txt", _TEXT),
    "winsteps": Format(winsteps.iafile, "-iafile.txt", _TEXT),
    "safile": Format(winsteps.safile, "-safile.txt", _TEXT),
}
