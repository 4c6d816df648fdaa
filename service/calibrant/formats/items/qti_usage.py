"""QTI usage data: item statistics, one element to a parameter. `exports/qti.py` writes it."""

import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from calibrant.engine.inputs.fields import composed
from calibrant.engine.inputs.items import MAX_ITEMS
from calibrant.formats.cells import decode, number
from calibrant.formats.exports.qti import ERRORS, MODEL, ORDINARY
from calibrant.formats.exports.reported import numbered
from calibrant.formats.items.context import Context
from calibrant.formats.items.curves import from_offsets, settle
from calibrant.formats.items.entry import Entry
from calibrant.formats.markup import Markup
from calibrant.formats.model_names import model_named
from calibrant.formats.source import bad_file, too_large
from calibrant.irt.models import MAX_SCORE

# The second is UTF-16, which XML states for itself.
SIGNATURE = re.compile(r"\A\s*<[?!\w]|\A\ufffd{2}\0?<")

# The glossary spells A-Param, and 1EdTech's own example A-Parm.
_PARAMETER = re.compile(r"([abcd])-para?m", re.IGNORECASE)
_OWN = {MODEL: "model", ERRORS: "se_thresholds"}
_SCALE = re.compile(r"urn:calibrant:[^:]*:scale=(\d+\.\d+)")
_MAX_NAMES = 1_000


class _Statistic(NamedTuple):
    kind: str
    attributes: dict[str, str]
    targets: list[dict[str, str]]
    value: str
    mapping: list[tuple[str, str]]  # each category's key and value


def entries(content: io.BufferedReader, context: Context) -> Iterator[Entry]:
    found: dict[str, Entry] = {}
    unread: dict[str, None] = {}
    for statistic in _statistics(content, context):
        title = statistic.attributes.get("name", "").strip()
        parameter = _PARAMETER.fullmatch(title)
        key = parameter[1].lower() if parameter else _OWN.get(title)
        # A single D-Param is no step, and tools put different things there.
        if key is not None and not (key == "d" and statistic.kind == ORDINARY):
            _take(statistic, key, title, found, context)
        elif title and not title.startswith("Calibrant-") and len(unread) < _MAX_NAMES:
            unread[title[:64]] = None
    context.notes.left_out_columns += unread
    for entry in found.values():
        values = entry.values
        if "offsets" in values:
            entry.columns["offsets"] = entry.columns["thresholds"] = entry.columns["d"]
            values["thresholds"] = from_offsets(entry, values.pop("offsets"), context)
        if context.is_whole(values["id"]) and values.keys().isdisjoint(("b", "thresholds")):
            raise entry.refuse(None, "B-Param is missing")
        if "model" not in values and context.purpose != "pretest":
            settle(entry, context)
        yield entry


def _statistics(content: io.BufferedReader, context: Context) -> Iterator[_Statistic]:
    targets: list[dict[str, str]] = []
    value: str | None = None
    mapping: list[tuple[str, str]] = []
    for parent, tag, attributes, text in Markup(context.name, context.limits).elements(content):
        if not parent and tag != "usageData":
            raise bad_file(context.name, f"the root element is {tag!r:.64}, not QTI's usageData")
        if parent == "usageData":
            yield _Statistic(tag, attributes, targets, value or "", mapping)
            targets, value, mapping = [], None, []
        elif tag == "targetObject":
            targets.append(attributes)
            if len(targets) > MAX_ITEMS:
                raise too_large(context.name, f"{MAX_ITEMS:,} items")
        elif tag == "value" and value is None:
            value = text
        elif tag == "mapEntry" and len(mapping) <= MAX_SCORE:  # one too many is enough to refuse
            mapping.append((attributes.get("mapKey", ""), attributes.get("mappedValue", "")))


def _take(
    statistic: _Statistic, key: str, title: str, found: dict[str, Entry], context: Context
) -> None:
    """Put a parameter into its items' entries."""
    if not statistic.targets:
        raise bad_file(context.name, f"a statistic {title} has no targetObject")
    values = None
    for target in statistic.targets:
        item = composed(decode(target.get("identifier", "").strip()))
        if target.get("objectType", "item") != "item":
            left_out = context.notes.left_out_rows["as not about one whole item"]
            left_out += [item[:128]] if len(left_out) < MAX_ITEMS else []
            continue
        entry = found.get(item) or found.setdefault(item, Entry(context.name, {"id": item}))
        if len(found) > MAX_ITEMS:
            raise too_large(context.name, f"{MAX_ITEMS:,} items")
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
    elif statistic.kind == ORDINARY:
        values = {key: number(statistic.value)}
    elif key in ("a", "c"):
        raise ValueError("it has a value for each category: nominal items are not supported")
    else:
        by_step = {name.lstrip("bdBD"): value for name, value in statistic.mapping}
        steps = numbered("", len(statistic.mapping))
        if not steps or by_step.keys() != set(steps):
            raise ValueError("the categories must be numbered from 1, such as d1, d2 and so on")
        field = {"b": "thresholds", "d": "offsets"}.get(key, key)
        values = {field: [number(by_step[step]) for step in steps]}
    if key in ("a", "b") and (error := statistic.attributes.get("stdError")) is not None:
        values[f"se_{key}"] = number(error)
    if scale := _SCALE.fullmatch(statistic.attributes.get("context", "")):
        values["scale"] = float(scale[1])
    return values
