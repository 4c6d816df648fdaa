"""The layouts of item files, and choosing one by the file's content or by --layout."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from calibrant.formats.items import (
    bilog,
    flexmirt,
    header,
    irtpro,
    json_items,
    parscale,
    qti_usage,
    table_reader,
    winsteps,
)
from calibrant.formats.items.columns import headings_of
from calibrant.formats.items.context import Context
from calibrant.formats.items.entry import Entry
from calibrant.formats.items.table_layout import TableLayout
from calibrant.formats.items.tables import by_position, catr, ltm, mirt, offsets, plain, promis, tam
from calibrant.formats.source import WORKBOOK, bad_file
from calibrant.formats.tables.lines import Lines
from calibrant.formats.tables.table import Table

Open = Callable[[], io.BufferedReader]  # gives the file's content from its start


class Layout(NamedTuple):
    """A layout is a kind of text, a kind of table, or both."""

    start: re.Pattern[str] | None = None  # found in the start of the text
    read: Callable[[io.BufferedReader, Context], Iterator[Entry]] | None = None
    is_header: Callable[[set[str], list[str]], bool] | None = None
    read_table: Callable[[Table, Context], Iterator[Entry]] | None = None


def _text(
    start: re.Pattern[str], read: Callable[[Iterable[str], Context], Iterator[Entry]]
) -> Layout:
    return Layout(start, lambda content, c: read(Lines(content, c.name, c.limits), c))


def _table(layout: TableLayout) -> Layout:
    return Layout(None, None, layout.signature, lambda t, c: table_reader.entries(layout, t, c))


def _json(content: io.BufferedReader, context: Context) -> Iterator[Entry]:
    items = json_items.records(content, context)
    if json_items.has_own_fields(items, context):
        return json_items.entries(items, context)
    return _read_table(json_items.as_table(items, context), None, context)


# The first whose signature fits is taken.
LAYOUTS = {
    "qti": Layout(qti_usage.SIGNATURE, qti_usage.entries),
    "json": Layout(re.compile(r'\A\s*(\{\s*"|\[\s*[{\]])'), _json),
    "flexmirt": _text(flexmirt.SIGNATURE, flexmirt.entries),
    "irtpro": _text(irtpro.SIGNATURE, irtpro.entries),
    "parscale": _text(parscale.SIGNATURE, parscale.entries),
    "bilog": _text(bilog.SIGNATURE, bilog.entries),
    "winsteps": _text(winsteps.IFILE, winsteps.ifile_entries)._replace(
        is_header=winsteps.is_table, read_table=winsteps.table_entries
    ),
    "iafile": _text(winsteps.ANCHORS, winsteps.anchor_entries),
    "irtq": _table(by_position.IRTQ),
    "testdesign": _table(by_position.TEST_DESIGN),
    "catr": _table(catr.LAYOUT),
    "mirt": _table(mirt.LAYOUT),
    "ltm": _table(ltm.LAYOUT),
    "tam": _table(tam.LAYOUT),
    "promis": _table(promis.LAYOUT),
    "offsets": _table(offsets.LAYOUT),
    "concerto": _table(by_position.CONCERTO),
    "plain": _table(plain.LAYOUT),
}
_OTHER_NAMES = {"bilogmg": "bilog", "ifile": "winsteps", "timss": "offsets", "naep": "offsets"}
_OTHER_NAMES |= dict.fromkeys(("csv", "xlsx", "rscat", "catsim", "jscat"), "plain")
_WITH_SFILE = ("winsteps", "iafile")
_START = 2**15  # bytes, which hold any signature


def entries(open_content: Open, context: Context) -> Iterator[Entry]:
    named, content = _named(context), open_content()
    start = content.peek()[:_START]
    head = "" if start.startswith(WORKBOOK) else start.decode("utf-8-sig", errors="replace")
    head = head.replace("\r\n", "\n").replace("\r", "\n")
    fitting = [name for name, each in LAYOUTS.items() if each.start and each.start.search(head)]
    if named == "winsteps" and "iafile" in fitting and named not in fitting:
        named = "iafile"
    name = named or next(iter(fitting), None)
    if name and (read := LAYOUTS[name].read) and (name in fitting or not LAYOUTS[name].read_table):
        _chosen(name, context)
        if name not in ("json", "winsteps"):
            _refuse_columns(context)
        return read(content, context)
    return _read_table(header.find_table(content, open_content, context), named, context)


def _read_table(table: Table, named: str | None, context: Context) -> Iterator[Entry]:
    headings = set(headings_of(table))
    titles = [table.header[k] for k in table.free_columns()]
    fitting = (
        n for n, each in LAYOUTS.items() if each.is_header and each.is_header(headings, titles)
    )
    name = named or next(fitting)
    if name == "catr" and not catr.LAYOUT.signature(headings, titles):
        name = "plain"
    read = LAYOUTS[name].read_table
    assert read is not None
    _chosen(name, context)
    return read(table, context)


def _named(context: Context) -> str | None:
    if (given := context.options.layout) is None:
        return None
    name = re.sub(r"[\W_]", "", given.lower())
    if (name := _OTHER_NAMES.get(name, name)) not in LAYOUTS:
        cause = f"there is no layout {given!r:.64} for items. The layouts are {', '.join(LAYOUTS)}"
        raise bad_file(context.name, cause)
    return name


def _chosen(name: str, context: Context) -> None:
    context.notes.layout = context.notes.layout or name
    if context.options.sfile is not None and name not in _WITH_SFILE:
        raise bad_file(
            context.name, f"--sfile goes with a Winsteps file, and this layout is {name}"
        )


def _refuse_columns(context: Context) -> None:
    options = context.options
    if {*options.columns.values(), *options.ignore} - {*options.may_lack}:
        cause = f"the layout {context.notes.layout} has no headings for --column or --ignore"
        raise bad_file(context.name, cause)
