"""Small files that would cost minutes or gigabytes to read in full, each with its refusal."""

import gzip
import io
import resource
import zipfile
from contextlib import contextmanager

import psutil

from tests.formats.samples import repacked

MEGABYTE = 2**20
MAX_SIZE = 200 * 1024
MAX_MEMORY = 300 * MEGABYTE

HEADER = '<row><c t="str"><v>id</v></c><c t="str"><v>b</v></c><c t="str"><v>label</v></c></row>'
NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
WIDE = "😀"  # one such character makes a Python string take four bytes for each
NOMINAL = "1\tx\t1\t1\t3\t21\t0\t1" + "\t0" * 19 + "\t1\t0" + "\t1" * 20 + "\n"
BILOG = "   0.00000   0.00000   1.00000" + "   0.00000" * 7
PARSCALE = "TEST        1    1    7    0    1\n    1\n"
BLOCK = "BLOCK      210001   1.00000" + "   0.00000" * 5 + "\n" + ("   0.00000" * 21 + "\n") * 2


def packed(start, piece, megabytes, end=""):
    """Members of a gzip file follow one another, so one packed megabyte serves for all."""
    block = piece.encode() * (MEGABYTE // len(piece.encode()))
    middle = gzip.compress(block) * megabytes
    return gzip.compress(start.encode()) + middle + gzip.compress(end.encode())


def sheet(rows="", after=""):
    return f"<worksheet {NAMESPACE}><sheetData>{HEADER}{rows}</sheetData>{after}</worksheet>"


def styles(body):
    return f"<styleSheet {NAMESPACE}>{body}</styleSheet>"


def strings(body):
    return f"<sst {NAMESPACE}>{body}</sst>"


def many_sheets(count):
    """All of them are the one part."""
    link = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    each = "".join(f'<sheet name="s{k}" sheetId="1" r:id="rId1"/>' for k in range(count))
    book = f"<workbook {NAMESPACE} {link}><sheets>{each}</sheets></workbook>"
    return repacked(book=book, sheet=sheet("<row/>" * 500_000))


def many_parts():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for k in range(11_000):
            archive.writestr(str(k), "")
    return gzip.compress(out.getvalue())


def numbered(header, row, count=50_001):
    return gzip.compress((header + "".join(row.format(k) for k in range(count))).encode())


def shared_label():
    rows = (
        f'<row><c><v>{k}</v></c><c><v>0</v></c><c t="s"><v>0</v></c></row>' for k in range(9000)
    )
    return repacked(sheet=sheet("".join(rows)), strings=strings(f"<si><t>a{' ' * 30_000}</t></si>"))


def far_cells():
    row = '<row><c r="XFD{0}"><v>1</v></c></row>'
    return repacked(sheet=sheet("".join(row.format(k) for k in range(2, 30_000))))


BOMBS = {
    "blank lines": (lambda: packed("id,b\n", "\n", 60), "200,000 lines"),
    "blank lines in flexMIRT": (
        lambda: packed("1\tx\t1\t1\t2\t2\t0\t1", "\n", 60),
        "200,000 lines",
    ),
    "rows of commas": (lambda: packed("id,b\n", "," * 999 + "\n", 60), "cells"),
    "a huge header": (lambda: packed("id,b", ",aa", 15), "cells"),
    "a wide header": (lambda: packed("id,b", ",aa", 2, "\n" * 100_000), "1,000 columns"),
    "a row of many lines": (
        lambda: packed("id,b\n" + "\n" * 100, '"\n",' + "aa," * 99, 30),
        "1,000 columns",
    ),
    "wide lines": (lambda: packed("", WIDE + "a" * 900_000 + "\n", 150), "no header"),
    "wide characters": (
        lambda: packed("id,b,note\n", "x,0," + WIDE + "a" * 900_000 + "\n", 150),
        "uncompressed",
    ),
    "spaces in a label": (lambda: packed("id,b,label\nx,0,a", " " * 999_999, 1, "a"), "256 char"),
    "enemies": (lambda: numbered("id,b,enemies\n", "{},0," + "a/" * 4999 + "\n", 3000), "enemies"),
    "coded characters": (
        lambda: numbered("id,b,enemies\n", "{},0," + ("_xFFFF_" * 100 + "/") * 5 + "\n", 11_000),
        "uncompressed",
    ),
    "one item too many": (lambda: numbered("id,b" + ",a2" * 30, "\n{},0" + ",0" * 30), "items"),
    "extra columns": (
        lambda: numbered("id,b" + "".join(f",e{k}" for k in range(36)), "\n{},0" + ",x" * 36),
        "items",
    ),
    "unknown numbers": (
        lambda: packed("id,b" + "".join(f",e{k}" for k in range(998)), "\nx,0" + ",2.5" * 998, 7),
        "n't understood",
    ),
    "many thresholds": (
        lambda: numbered(
            "id,model" + "".join(f",b{k}" for k in range(1, 21)), "\n{},pcm" + ",1" * 20
        ),
        "items",
    ),
    "rows like a header": (lambda: packed("", "x" + ",yy" * 998 + "\n", 5), "no column of ids"),
    "repeated flexMIRT rows": (lambda: packed("", NOMINAL, 5), "cells"),
    "a long IRTPRO row": (lambda: packed("x\t1\t2\t2", "\t1", 3), "1,000 columns"),
    "repeated BILOG rows": (lambda: packed("", "x" * 16 + BILOG + "\n", 30), "repeated ones"),
    "PARSCALE blocks": (lambda: packed("\n\n" + PARSCALE, BLOCK, 40), "200,000 lines"),
    "a wide IFILE": (
        lambda: packed(";ENTRY MEASURE" + " X" * 998, "\n1" + " 1" * 999, 30),
        "cells",
    ),
    "repeated anchors": (lambda: packed("", "1 .5 ; a comment\n", 3), "repeated ones"),
    "nested JSON": (lambda: packed("[", '{"t": [' + "0," * 20 + "0]}, ", 3, "{}]"), "values"),
    "empty objects": (lambda: packed("[", "{}," * 999 + "\n", 30, "{}]"), "objects and lists"),
    "JSON numbers": (lambda: packed('[{"id": [', "1.5," * 999 + "\n", 30, "0]}]"), "values"),
    "JSON text": (
        lambda: packed('[{"scale": [', f'"{WIDE}{"a" * 999_999}",\n', 36, "0]}]"),
        "contradicts",
    ),
    "tiny QTI elements": (lambda: packed("<usageData>", "<a/>" * 999 + "\n", 60), "XML elements"),
    "nested QTI elements": (lambda: packed("<usageData>", "<a>" * 999 + "\n", 60), "levels"),
    "a huge QTI tag": (lambda: packed("<usageData", ' a="1"' * 999 + "\n", 60), "one XML tag"),
    "a row of empty cells": (
        lambda: repacked(sheet=sheet(f"<row>{'<c/>' * 5_000_000}</row>")),
        "cells in a row",
    ),
    "rows of empty cells": (
        lambda: repacked(sheet=sheet(f"<row>{'<c/>' * 999}</row>" * 5000)),
        "XML elements",
    ),
    "a far row": (
        lambda: repacked(sheet=sheet('<row r="999999999"><c><v>1</v></c></row>')),
        "200,000 rows",
    ),
    "far cells": (far_cells, "1,000 columns"),
    "a huge list of ranges": (
        lambda: repacked(
            sheet=sheet(after=f'<conditionalFormatting sqref="{"A1 " * 5_000_000}"/>')
        ),
        "one XML tag",
    ),
    "styles": (
        lambda: repacked(styles=styles(f"<cellXfs>{'<xf/>' * 4_000_000}</cellXfs>")),
        "66,000 styles",
    ),
    "fonts": (
        lambda: repacked(styles=styles(f"<fonts>{'<font/>' * 3_000_000}</fonts>")),
        "XML elements",
    ),
    "shared strings": (
        lambda: repacked(strings=strings("<si><t>aa</t></si>" * 1_500_000)),
        "XML elements",
    ),
    "one string in every row": (shared_label, "characters in its cells"),
    "sheets": (lambda: many_sheets(5000), "100 sheets"),
    "one part as every sheet": (lambda: many_sheets(100), "XML elements"),
    "parts": (many_parts, "10,000 parts"),
}


def headings(count):
    return "id," + ",".join(f"q{k}" for k in range(count)) + "\n"


FIXED = {"layout": "fixed", "columns": {"responses": "1-50000"}}
STRINGS = {"columns": {"responses": "s"}}
KEYED = {"layout": "matrix", "key": ["A", "B"]}

# Each has the options that it is read with, too.
RESPONSE_BOMBS = {
    "blank rows": (lambda: packed("id,item,score\n", "\n", 50), "lines", {}),
    "blank rows in a wide table": (lambda: packed(headings(20_000), "\n", 50), "lines", {}),
    "blank rows among full ones": (
        lambda: packed("x" + headings(999), "1" + "," * 999 + "\n" * 32, 50),
        "cells",
        {},
    ),
    "a row of very many lines": (
        lambda: packed("id,q" + "\n" * 100, '"\n",' + "aa," * 99, 30),
        "columns",
        {},
    ),
    "empty rows": (lambda: packed("id,item,score\n", ",,\n", 50), "lines", {}),
    "empty cells": (lambda: packed(headings(999), "," * 999 + "\n", 50), "cells", {}),
    "quoted empty cells": (
        lambda: packed(headings(999), ' ""' + "," * 999 + "\n", 50),
        "cells",
        {},
    ),
    "one response again and again": (lambda: packed("id,item,score\n", "a,q,1\n", 50), "lines", {}),
    "scores": (lambda: packed("", "1," * 999 + "1\n", 50), "responses", {"layout": "matrix"}),
    "examinees": (lambda: packed("q1,q2\n", "1,0\n", 50), "examinees", {}),
    "blanks between cells": (lambda: packed("id q\na 1" + "\n" * 999, " 1", 15), "columns", {}),
    "a row of many cells": (lambda: packed("id,q\n" + ",\n" * 9999, ",aa", 15), "columns", {}),
    "wide first rows": (lambda: packed("", "aa," * 99_999 + "\n", 20), "no header", {}),
    "a huge first row": (lambda: packed("id", ",aa", 15), "columns", {}),
    "one long id": (lambda: packed("id,q\n" + ",\n" * 99_999, "a", 15, ",1"), "128 char", {}),
    "long strings": (lambda: packed("", "1" * 50_000 + "\n", 50), "responses", FIXED),
    "blank strings": (lambda: packed("", "." * 50_000 + "\n", 60), "uncompressed", FIXED),
    "one huge string": (
        lambda: packed("id,s\n" + ",\n" * 99_999 + "a,", "1", 15),
        "items",
        STRINGS,
    ),
    "options": (lambda: numbered("", "A{0},B\n", 31_000), "different responses", KEYED),
    "UTF-16": (lambda: packed("", "中", 60), "in one line", {"encoding": "utf-16-le"}),
}


def bomb(name):
    """Filled up to nearly MAX_SIZE, since the limits grow with a file's size."""
    data = (BOMBS | RESPONSE_BOMBS)[name][0]()
    filling = bytes(MAX_SIZE - len(data) - 200)
    if not data.startswith(b"PK"):
        return data + filling  # gzip ignores zeros at the end
    out = io.BytesIO(data)
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("filling", filling)
    return out.getvalue()


@contextmanager
def memory_capped(pid):
    """Let a process map only MAX_MEMORY more than it has now. This needs Linux."""
    process = psutil.Process(pid)
    before = process.rlimit(resource.RLIMIT_AS)
    process.rlimit(resource.RLIMIT_AS, (process.memory_info().vms + MAX_MEMORY, before[1]))
    try:
        yield
    finally:
        process.rlimit(resource.RLIMIT_AS, before)
