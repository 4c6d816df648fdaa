"""QTI 3 usage data: item statistics, one element to a parameter.

It has no field for D, so we write that into the `context`, and check it there on reading. Nor has
it one for the model, so that and the thresholds' errors are statistics of our own.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from calibrant.engine.inputs import MAX_ITEMS
from calibrant.formats import markup
from calibrant.formats.cells import decode, encode, number
from calibrant.formats.entry import Entry
from calibrant.formats.model_names import model_named
from calibrant.formats.report import Report, ReportedItem, numbered
from calibrant.formats.source import bad_file, too_large
from calibrant.irt.models import MAX_SCORE, MODELS

START = re.compile(rb"(\xef\xbb\xbf)?\s*<[?!\w]|\xff\xfe<\x00|\xfe\xff\x00<")

# The glossary spells A-Param, and 1EdTech's own example A-Parm.
_PARAMETER = re.compile(r"([abcd])-para?m", re.IGNORECASE)
_MODEL, _ERRORS = "Calibrant-Model", "Calibrant-Threshold-Errors"
_OWN = {_MODEL: "model", _ERRORS: "se_thresholds"}
_ORDINARY, _CATEGORIZED = "ordinaryStatistic", "categorizedStatistic"
_SCALE = re.compile(r"urn:calibrant:[^:]*:scale=(\d+\.\d+)")

_NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_usagedata_v3p0"
_GLOSSARY = "http://www.imsglobal.org/qti/qtiv3p0/imsqti_usagedatav3p0_itemstatisticsglossary_v1p0"


class _Statistic(NamedTuple):
    kind: str
    attributes: dict[str, str]
    targets: list[str]
    value: str
    mapping: list[tuple[str, str]]  # each category's key and value


def entries(elements: Iterable[markup.Element], name: str, whole: bool) -> Iterator[Entry]:
    found: dict[str, Entry] = {}
    targets: list[str] = []
    value: str | None = None
    mapping: list[tuple[str, str]] = []
    for parent, tag, attributes, text in elements:
        if not parent and tag != "usageData":
            raise bad_file(name, f"the root element is {tag!r:.64}, not QTI's usageData")
        if parent == "usageData":
            _take(_Statistic(tag, attributes, targets, value or "", mapping), found, name)
            targets, value, mapping = [], None, []
        elif tag == "targetObject":
            targets.append(attributes.get("identifier", ""))
        elif tag == "value" and value is None:
            value = text
        elif tag == "mapEntry" and len(mapping) <= MAX_SCORE:  # one too many is enough to refuse
            mapping.append((attributes.get("mapKey", ""), attributes.get("mappedValue", "")))
    for entry in found.values():
        if whole and entry.values.keys().isdisjoint(("b", "thresholds")):
            raise entry.refuse(None, "B-Param is missing")
        yield entry


def _take(statistic: _Statistic, found: dict[str, Entry], name: str) -> None:
    """Put a parameter into its items' entries. Other statistics are ignored."""
    title = statistic.attributes.get("name", "").strip()
    parameter = _PARAMETER.fullmatch(title)
    key = parameter[1].lower() if parameter else _OWN.get(title)
    if key is None or (key == "d" and statistic.kind == _ORDINARY):
        return
    if not statistic.targets:
        raise bad_file(name, f"a statistic {title} has no targetObject")
    values = None
    for target in statistic.targets:
        item = decode(target.strip())
        entry = found.get(item) or found.setdefault(item, Entry(name, {"id": item}))
        if len(found) > MAX_ITEMS:
            raise too_large(name, f"{MAX_ITEMS:,} items")
        is_repeated, entry.columns[key] = key in entry.columns, title
        if is_repeated:
            raise entry.refuse(key, "it is given twice; keep one context")
        try:
            values = values or _values(statistic, key)
        except ValueError as cause:
            raise entry.refuse(key, str(cause)) from None
        entry.values.update(values)


def _values(statistic: _Statistic, key: str) -> dict[str, Any]:
    values: dict[str, Any]
    if key == "model":
        values = {key: model_named(statistic.value).name}
    elif statistic.kind == _ORDINARY:
        values = {key: number(statistic.value)}
    else:
        keys = [category for category, _ in statistic.mapping]
        if key not in ("b", "se_thresholds") or keys != numbered("b", len(keys)):
            raise ValueError(
                "the item is polytomous, and QTI doesn't say under which model. "
                "Give it in a table, with model, a, b1, b2 and so on"
            )
        numbers = [number(value) for _, value in statistic.mapping]
        values = {"thresholds" if key == "b" else key: numbers}
    if key in ("a", "b") and (error := statistic.attributes.get("stdError")) is not None:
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
        for name, value, error in _statistics(item):
            if value is None:
                continue
            kind = _ORDINARY if isinstance(value, str | float | int) else _CATEGORIZED
            statistic = SubElement(root, kind, {"name": name, **shared})
            if error is not None:
                statistic.set("stdError", str(error))
            SubElement(statistic, "targetObject", identifier=encode(item.id))
            if isinstance(value, str | float | int):
                SubElement(statistic, "value").text = str(value)
            else:
                mapping = SubElement(statistic, "mapping")
                for key, each in zip(numbered("b", len(value)), value, strict=True):
                    SubElement(mapping, "mapEntry", mapKey=key, mappedValue=str(each))
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _statistics(
    item: ReportedItem,
) -> Iterator[tuple[str, str | float | Sequence[float] | None, float | None]]:
    """Each one's name, value and standard error."""
    yield "A-Param", item.a, item.se_a
    if item.max_score == 1:
        yield "B-Param", item.b, item.se_b
    else:  # with no single B-Param, another program can't mistake it for a 2PL item
        yield "B-Param", item.thresholds, item.se_b
        yield _ERRORS, item.se_thresholds, None
    yield "C-Param", item.c or None, item.se_c
    if MODELS[item.model].polytomous and item.a is not None:
        yield _MODEL, item.model, None
    yield "Calibrant-Flags", " ".join(item.flags) or None, None
