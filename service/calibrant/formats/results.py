"""Writing items with their estimates, standard errors, counts and flags."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import orjson

from calibrant.errors import Invalid
from calibrant.formats import qti
from calibrant.formats.cells import encode, escape, is_missing
from calibrant.formats.report import Report, ReportedItem

Cell = str | float | None
Rows = list[Sequence[Cell]]

_EXTRAS = ("se_a", "se_b", "se_c", "responses", "flags")
_XLSX_CELL = 32_767  # characters; openpyxl cuts off the rest without a word


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Numbers keep every digit, and text that looks like a formula is escaped."""
    out = io.StringIO()
    guarded = ([escape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(out, lineterminator="\n").writerows(guarded)
    return out.getvalue().encode()


def _plain(report: Report) -> Rows:
    """Of the columns that describe an item, only those in use."""
    items = [item._asdict() for item in report.items]
    described = [k for k in ("status", "label", "content", "enemies") if any(i[k] for i in items)]
    columns = ["responses", "a", "b", "c", "se_a", "se_b", "flags", "se_c", "scale", *described]
    rows: Rows = [["item_id", *columns, "evidence"]]
    for item in items:
        item.update(
            flags=" ".join(item["flags"]), enemies=_list(item["enemies"]), scale=report.scale
        )
        rows.append([item[key] for key in ("id", *columns, "evidence")])
    return rows


def _list(ids: Sequence[str]) -> str:
    ids = [encode(each) for each in ids]
    awkward = any(re.search("[|;,]", each) or is_missing(each) for each in ids)
    return "".join(f"{each}/" for each in ids) if awkward else "|".join(ids)


def _for_r(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    return csv_bytes([header, *(["NA" if cell is None else cell for cell in row] for row in rows)])


def _extras(item: ReportedItem, slope_factor: float = 1.0) -> list[Cell]:
    se_a = item.se_a and item.se_a * slope_factor
    return [se_a, item.se_b, item.se_c, item.responses, " ".join(item.flags)]


def _catr(report: Report) -> bytes:
    rows = ([i.id, i.a, i.b, i.c, 1, *_extras(i), report.scale] for i in report.items)
    return _for_r(["", "a", "b", "c", "d", *_EXTRAS, "scale"], rows)


def _mirt(report: Report) -> bytes:
    """mirt has no D, so slopes and their standard errors are multiplied by it."""

    def row(item: ReportedItem) -> list[Cell]:
        slope = None if item.a is None else item.a * report.scale
        intercept = None if slope is None or item.b is None else -slope * item.b
        return [item.id, slope, intercept, item.c, 1, *_extras(item, report.scale)]

    return _for_r(["", "a1", "d", "g", "u", *_EXTRAS], map(row, report.items))


def _irtq(report: Report) -> bytes:
    def row(item: ReportedItem) -> list[Cell]:
        model = "3PLM" if item.c else "1PLM" if item.a == 1 and item.se_a is None else "2PLM"
        return [item.id, 2, model, item.a, item.b, item.c or None, *_extras(item), report.scale]

    header = ["id", "cats", "model", "par.1", "par.2", "par.3", *_EXTRAS, "scale"]
    return _for_r(header, map(row, report.items))


def _xlsx(report: Report) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    for item in report.items:
        if len(escape(_list(item.enemies))) > _XLSX_CELL:
            cause = f"Item {item.id!r} has more enemies than an xlsx cell holds; use csv or json."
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
    items = [item._asdict() for item in report.items]
    document = {"id": report.name, "scale": report.scale, "items": items}
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


class Format(NamedTuple):
    write: Callable[[Report], bytes]
    suffix: str = ".csv"
    media_type: str = "text/csv; charset=utf-8"


FORMATS = {
    "csv": Format(lambda report: csv_bytes(_plain(report))),
    "xlsx": Format(
        _xlsx, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    ),
    "json": Format(_json, ".json", "application/json"),
    "catr": Format(_catr),
    "mirt": Format(_mirt),
    "irtq": Format(_irtq),
    "qti": Format(qti.write, ".xml", "application/xml"),
}
