"""Small files made in memory."""

import io
import zipfile

from openpyxl import Workbook


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


_PARTS = {
    "book": "xl/workbook.xml",
    "sheet": "xl/worksheets/sheet1.xml",
    "styles": "xl/styles.xml",
    "strings": "xl/sharedStrings.xml",
}
_STRINGS_LINKED = {
    "xl/_rels/workbook.xml.rels": (
        "</Relationships>",
        '<Relationship Id="s" Target="sharedStrings.xml" Type="http://schemas.openxmlformats.org'
        '/officeDocument/2006/relationships/sharedStrings"/>',
    ),
    "[Content_Types].xml": (
        "</Types>",
        '<Override PartName="/xl/sharedStrings.xml" ContentType="application/'
        'vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/>',
    ),
}


def repacked(method=zipfile.ZIP_DEFLATED, **parts):
    """A workbook of one item, with the XML of some of its parts replaced."""
    source = zipfile.ZipFile(io.BytesIO(saved(workbook(bank=[["id", "b"], ["x", 0]]))))
    contents = {path: source.read(path) for path in source.namelist()}
    if "strings" in parts:  # openpyxl writes none
        for path, (end, addition) in _STRINGS_LINKED.items():
            contents[path] = contents[path].decode().replace(end, addition + end)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for path, xml in (contents | {_PARTS[key]: xml for key, xml in parts.items()}).items():
            archive.writestr(path, xml)
    return out.getvalue()


# The exports that hold any id, model and standard error. The others have tests of their own.
FULL_FORMATS = ("csv", "xlsx", "json", "catr", "mirt", "irtq", "qti")
