"""QTI 3 usage data: item statistics, one element to a parameter.

It has no field for D, so we write that into the `context`, and check it there on reading.
"""

import re
from collections.abc import Iterator
from datetime import date
from urllib.parse import quote
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException, ElementTree

from calibrant.formats.cells import decode, encode, number
from calibrant.formats.entry import Entry
from calibrant.formats.report import Report
from calibrant.formats.source import bad_file

START = re.compile(rb"(\xef\xbb\xbf)?\s*<[?!\w]|\xff\xfe<\x00|\xfe\xff\x00<")

# The glossary spells A-Param, and 1EdTech's own example A-Parm.
_PARAMETER = re.compile(r"([abc])-para?m", re.IGNORECASE)
_SCALE = re.compile(r"urn:calibrant:[^:]*:scale=(\d+\.\d+)")

_NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_usagedata_v3p0"
_GLOSSARY = "http://www.imsglobal.org/qti/qtiv3p0/imsqti_usagedatav3p0_itemstatisticsglossary_v1p0"


def entries(data: bytes, name: str, whole: bool) -> Iterator[Entry]:
    found: dict[str, Entry] = {}
    for statistic in _root(data, name):
        title = statistic.get("name", "").strip()
        parameter = _PARAMETER.fullmatch(title)
        if not parameter:
            continue
        key = parameter[1].lower()
        targets = statistic.findall("{*}targetObject")
        if not targets:
            raise bad_file(name, f"a statistic {title} has no targetObject")
        for target in targets:
            item = decode(target.get("identifier", "").strip())
            entry = found.setdefault(item, Entry(name, {"id": item}))
            entry.columns[key] = title
            if scale := _SCALE.fullmatch(statistic.get("context", "")):
                entry.values["scale"] = float(scale[1])
            if not statistic.tag.endswith("ordinaryStatistic"):
                raise entry.polytomous(key, "an item with a statistic for each category")
            if key in entry.values:
                raise entry.refuse(key, "it is given twice; keep one context")
            try:
                entry.values[key] = number(statistic.findtext("{*}value", ""))
                if key != "c" and (error := statistic.get("stdError")) is not None:
                    entry.values[f"se_{key}"] = number(error)
            except ValueError as cause:
                raise entry.refuse(key, str(cause)) from None
    for entry in found.values():
        if whole and "b" not in entry.values:
            raise entry.refuse(None, "B-Param is missing")
        yield entry


def _root(data: bytes, name: str) -> Element:
    try:
        root: Element = ElementTree.fromstring(data, forbid_dtd=True)
    except DefusedXmlException:
        raise bad_file(name, "XML with a DTD or entities is refused") from None
    except (ParseError, LookupError, ValueError) as error:
        raise bad_file(name, f"this is not well-formed XML: {error}") from None
    if (tag := root.tag.rpartition("}")[2]) != "usageData":
        raise bad_file(name, f"the root element is {tag!r:.64}, not QTI's usageData")
    return root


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
