"""A file's columns and what each is taken for, even where the file itself is refused."""

import io
from contextlib import suppress

from calibrant.errors import Invalid
from calibrant.formats.items import layouts
from calibrant.formats.items.context import Context, Notes, Purpose
from calibrant.formats.limits import of_item_file, of_response_file
from calibrant.formats.responses.columns import Columns, shape_of
from calibrant.formats.source import unpack
from calibrant.formats.tables.finding import open_table
from calibrant.formats.tables.table import OUTLINED_ROWS, FoundColumns, is_filled
from calibrant.schemas.files import RESPONSE_FILE_LAYOUTS, FileKind, Upload
from calibrant.schemas.inspection import MOST_OUTLINED, Outline, OutlinedColumn

_CHARACTERS_SHOWN = 40


def outline(file: Upload, which: FileKind) -> Outline:
    if which == "responses":
        return _of_responses(file)
    return _of_items(file, "bank" if which == "bank" else "pretest")


def _content(file: Upload, max_bytes: int) -> io.BufferedReader:
    return unpack(io.BytesIO(file.data), file.name, max_bytes, encoding=file.options.encoding)


def _of_items(file: Upload, purpose: Purpose) -> Outline:
    limits, notes = of_item_file(len(file.data)), Notes()
    context = Context(file.name, file.options, limits, purpose, notes)
    with suppress(Invalid):  # every column has its field before the first item is read
        next(layouts.entries(lambda: _content(file, limits.unpacked), context), None)
    columns = _columns(notes.found)
    return Outline(layout=notes.layout or None, layouts=list(layouts.LAYOUTS), columns=columns)


def _of_responses(file: Upload) -> Outline:
    limits, layout, found = of_response_file(len(file.data)), file.options.layout, None
    if layout != "fixed":  # which has positions in place of columns
        with suppress(Invalid):
            content = _content(file, limits.unpacked)
            table = open_table(content, file.name, shape_of(layout), limits, file.options)
            rows = list(filter(is_filled, table.first_rows()))[:OUTLINED_ROWS]
            found = FoundColumns(table, rows, {})
            read = Columns(table, layout)
            found.fields.update({k: name for name, k in read.fields().items()})
            layout = layout or ("wide" if read.item is None else "long")
    return Outline(layout=layout, layouts=list(RESPONSE_FILE_LAYOUTS), columns=_columns(found))


def _columns(found: FoundColumns | None) -> list[OutlinedColumn]:
    if found is None:
        return []
    return [
        OutlinedColumn(
            heading=found.table.title(k),
            field=found.fields.get(k),
            cells=[row[k][:_CHARACTERS_SHOWN] for row in found.first_rows],
        )
        for k in range(min(len(found.table.header), MOST_OUTLINED))
    ]
