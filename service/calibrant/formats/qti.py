"""QTI 3 usage data: item statistics, one element to a parameter.

It has no field for D, so we write that into the `context`, and check it there on reading.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from calibrant.engine.inputs import MAX_ITEMS
from calibrant.formats import markup
from calibrant.formats.cells import decode, encode, number
from calibrant.formats.entry import Entry
from calibrant.formats.report import Report
from calibrant.formats.source import bad_file, too_large

START = re.compile(rb"(\xef\xbb\xbf)?\s*<[?!\w]|\xff\xfe<\x00|\xfe\xff\x00<")

# The glossary spells A-Param, and 1EdTech's own example A-Parm.
_PARAMETER = re.compile(r"([abc])-para?m", re.IGNORECASE)
_SCALE = re.compile(r"urn:calibrant:[^:]*:scale=(\d+\.\d+)")

_NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_usagedata_v3p0"
_GLOSSARY = "http://www.imsglobal.org/qti/qtiv3p0/imsqti_usagedatav3p0_itemstatisticsglossary_v1p0"


class _Statistic(NamedTuple):
    kind: str
    attributes: dict[str, str]
    targets: list[str]
    value: str


def entries(elements: Iterable[markup.Element], name: str, whole: bool) -> Iterator[Entry]:
    found: dict[str, Entry] = {}
    targets: list[str] = []
    value: str | None = None
    for parent, tag, attributes, text in elements:
        if not parent and tag != "usageData":
            raise bad_file(name, f"the root element is {tag!r:.64}, not QTI's usageData")
        if parent == "usageData":
            _take(_Statistic(tag, attributes, targets, value or ""), found, name)
            targets, value = [], None
        elif tag == "targetObject":
            targets.append(attributes.get("identifier", ""))
        elif tag == "value" and value is None:
            value = text
    for entry in found.values():
        if whole and "b" not in entry.values:
            raise entry.refuse(None, "B-Param is missing")
        yield entry


def _take(statistic: _Statistic, found: dict[str, Entry], name: str) -> None:
    """Put a parameter into its items' entries. Other statistics are ignored."""
    title = statistic.attributes.get("name", "").strip()
    parameter = _PARAMETER.fullmatch(title)
    if not parameter:
        return
    if not statistic.targets:
        raise bad_file(name, f"a statistic {title} has no targetObject")
    key, values = parameter[1].lower(), None
    for target in statistic.targets:
        item = decode(target.strip())
        entry = found.get(item) or found.setdefault(item, Entry(name, {"id": item}))
        if len(found) > MAX_ITEMS:
            raise too_large(name, f"{MAX_ITEMS:,} items")
        entry.columns[key] = title
        if statistic.kind != "ordinaryStatistic":
            raise entry.polytomous(key, "an item with a statistic for each category")
        if key in entry.values:
            raise entry.refuse(key, "it is given twice; keep one context")
        try:
            values = values or _values(statistic, key)
        except ValueError as cause:
            raise entry.refuse(key, str(cause)) from None
        entry.values.update(values)


def _values(statistic: _Statistic, key: str) -> dict[str, float]:
    values = {key: number(statistic.value)}
    if key != "c" and (error := statistic.attributes.get("stdError")) is not None:
        values[f"se_{key}"] = number(error)
    if scale := _SCALE.fullmatch(statistic.attributes.get("context", "")):
        values["scale"] = float(scale[1])
    return values


def write(report: Report) -> bytes:
    root = Element("usageData", xmlns=_NAMESPACE, glossary=_GLOSSARY)
    context = f"urn:calibrant:{quote(report.name, safe='')}:scale={float(report.scale)}"
    for item in report.items:
        shared = {"context": context, "lastUpdated": date.today().isoformat()}
        if item.responses is not None:
            shared["caseCount"] = str(item.responses)
        statistics = [
            ("A-Param", item.a, item.se_a),
            ("B-Param", item.b, item.se_b),
            ("C-Param", item.c or None, item.se_c),
            ("Calibrant-Flags", " ".join(item.flags) or None, None),
        ]
        for name, value, error in statistics:
            if value is not None:
                statistic = SubElement(root, "ordinaryStatistic", {"name": name, **shared})
                if error is not None:
                    statistic.set("stdError", str(error))
                SubElement(statistic, "targetObject", identifier=encode(item.id))
                SubElement(statistic, "value").text = str(value)
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"
