"""Writing QTI 3 usage data: item statistics, one element to a parameter.

It has no field for D, so we write that into the `context`, and check it there on reading. Nor has
it one for the model, so that and the thresholds' errors are statistics of our own.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from calibrant.formats.cells import encode
from calibrant.formats.exports.reported import Report, ReportedItem, numbered
from calibrant.irt.models import MODELS

MODEL, ERRORS = "Calibrant-Model", "Calibrant-Threshold-Errors"
ORDINARY, CATEGORIZED = "ordinaryStatistic", "categorizedStatistic"

_NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_usagedata_v3p0"
_GLOSSARY = "http://www.imsglobal.org/qti/qtiv3p0/imsqti_usagedatav3p0_itemstatisticsglossary_v1p0"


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
            kind = ORDINARY if isinstance(value, str | float | int) else CATEGORIZED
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
        yield ERRORS, item.se_thresholds, None
    yield "C-Param", item.c or None, item.se_c
    if MODELS[item.model].polytomous and item.a is not None:
        yield MODEL, item.model, None
    yield "Calibrant-Flags", " ".join(item.flags) or None, None
    yield "Calibrant-Status", item.status, None
    if item.review.verdict != "undecided":
        yield "Calibrant-Verdict", item.review.verdict, None
