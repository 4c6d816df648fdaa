"""Refusing a stranger: a column of numbers that isn't understood and could change a curve.

Passing over a column of slopes would give a wrong bank with no sign of it. A column is refused if
its name suggests a parameter, or if its values would do for one that the table lacks. Common
statistics and descriptions are known by name, and pass.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from calibrant.formats.cells import is_missing, number
from calibrant.formats.exports.reported import EXTRA_PREFIX
from calibrant.formats.items.columns import Columns
from calibrant.formats.items.context import to_map

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# These two match any word of a heading. A parameter's word outweighs a statistic's.
_ERROR = re.compile("se[abc]?|[abc]se|sem|sd|std|stderr|err|error|ci|variance|prior")
_STATISTIC = re.compile(
    "(in|out|item|mis)?fit|mn?sq|zstd|rmse|rmsea|rmsd|chi|chisq|square|df|sig|pval|.*pvalue|pplus"
    "|facility|prop|proportion|correct|ctt|classical|r|rit|rir|r?p?t?bis|rpb|ptme|ptma|.*biserial"
    "|corr?|correlation|criterion|total|dif|drift|displ|displace|displacement|exposure|usage|omit"
    "|omitted|time|rt|seconds|minutes|duration|latency|count|freq|frequency|length|words|info"
    "|information|readability|reliability"
)
_OF_A_PARAMETER = re.compile("guess|chance|asympt|slope|discrim|thresh|step|slip|lapse|param")
# These two match a whole heading. The second serves only for whole numbers.
_DESCRIPTION = re.compile(
    "p|m|n|means?|(difficulty|discrimination)index|f1|(adjusted)?meanscore|version|standard"
    "|objective|section"
)
_CODE = re.compile(
    "(item)?(year|grade|level|age|order|position|number|no|index|form|booklet|block|page"
    "|strand|skill|topic|unit|chapter|dok)"
)
_SLOPE = re.compile("slope|disc")
_UPPER = re.compile("slip|lapse|careless|inattent|ceiling|upper")
_FURTHER_SLOPE = re.compile(r"(items)?(a|slope|alpha|z)[2-9]|bcat\d+dim[2-9]")
_NUMBERED = re.compile(r"(.*\D)\d{1,2}")
_HAS_FRACTION = re.compile(r"\d?[.,]\d|%|\de-", re.IGNORECASE)
_LARGEST = 1e100  # so that sums stay finite
_WIDEST = 12  # no slope or threshold on the θ scale is further from 0
_HIGHEST_USUAL_C = 0.5
_TYPICAL_UPPER = 0.6  # the mean of upper asymptotes is above this
_TYPICAL_LOGIT = -0.5  # that of the logits of lower ones is below this
_USUAL_SCALES = {1.7, 1.701, 1.702}
_BALANCED = 0.02  # how far rounding can take the sum of an item's offsets from 0


class Vacancies(NamedTuple):
    """The parameters for which a table has no column."""

    fields: set[str]  # of a, b, c, upper and scale
    threshold: str | None  # the next threshold's field, such as b3, if an item might have more
    has_logits: bool  # whether asymptotes are given as logits, which can be any number


class _Stranger(NamedTuple):
    k: int
    values: set[float]
    has_fractions: bool


def refuse_strangers(columns: Columns, vacancies: Vacancies) -> None:
    strangers = list(_strangers(columns))
    for each in strangers:
        if role := _by_name(each, columns) or _by_values(each, columns, vacancies):
            title, (what, field) = columns.table.title(each.k), role
            mapping = f"If so, give {to_map(field, title)}. If not" if field else "If it doesn't"
            cause = f"it isn't understood, and may hold {what}. {mapping}, give "
            raise columns.refuse(each.k, cause + columns.context.to_ignore(title))
    if columns.table.is_export:
        return
    in_range = [s for s in strangers if s.has_fractions and max(map(abs, s.values)) < _WIDEST]
    # Runs of adjacent columns.
    for _, neighbours in groupby(enumerate(in_range), lambda pair: pair[1].k - pair[0]):
        run = [each for _, each in neighbours]
        if len(run) > 1 and _are_steps(run, columns):
            titles = [columns.table.title(each.k) for each in run]
            mapping = " ".join(to_map(f"d{n}", title) for n, title in enumerate(titles, 1))
            ignoring = " ".join(map(columns.context.to_ignore, titles))
            raise columns.refuse(
                run[0].k,
                "it and those after it aren't understood, and may hold the steps of polytomous "
                f"items. If so, give {mapping}. If not, give {ignoring}",
            )


def refuse_upper_as_lower(columns: Columns, k: int) -> None:
    """For a heading that doesn't say which asymptote it is."""
    if fmean([_number(cell) or 0 for cell in columns.cells(k)] or [0]) > _TYPICAL_UPPER:
        choices = " or ".join(to_map(field, columns.table.title(k)) for field in ("upper", "c"))
        raise columns.refuse(k, f"these are high for lower asymptotes. Give {choices}")


def _strangers(columns: Columns) -> Iterator[_Stranger]:
    """The columns left over that are mostly numbers, under no name that we know."""
    for k in columns.left_over():
        if _is_understood(columns.table.header[k], columns.headings[k]):
            continue
        cells = columns.cells(k)
        numbers = {cell: value for cell in cells if (value := _number(cell)) is not None}
        found = _Stranger(k, set(numbers.values()), any(map(_HAS_FRACTION.search, numbers)))
        if 2 * len(numbers) >= len(cells) > 0 and not _is_code(found, columns):
            yield found


def _is_code(stranger: _Stranger, columns: Columns) -> bool:
    """Whether the column is a whole-number code, such as a grade.

    It isn't if it follows the thresholds and has empty cells, as a further threshold would.
    """
    k, values, has_fractions = stranger
    if not _CODE.fullmatch(columns.headings[k]) or has_fractions or min(values) < 0:
        return False
    return not (_follows_series(k, columns) and any(is_missing(row[k]) for _, row in columns.rows))


def _follows_series(k: int, columns: Columns) -> bool:
    return bool(_NUMBERED.fullmatch(columns.claimed.get(k - 1, "")))


def _is_understood(title: str, heading: str) -> bool:
    words = [heading, *map(str.lower, _WORD.findall(title[:128]))]
    if title.startswith(EXTRA_PREFIX) or any(map(_ERROR.fullmatch, words)):
        return True
    is_statistic = any(map(_STATISTIC.fullmatch, words)) and not _OF_A_PARAMETER.search(heading)
    return is_statistic or bool(_DESCRIPTION.fullmatch(heading))


def _number(cell: str) -> float | None:
    with suppress(ValueError):
        plain = cell.strip()
        value = number(plain[:-1]) / 100 if plain.endswith("%") else number(plain)
        return value if abs(value) < _LARGEST else None
    return None


def _by_name(stranger: _Stranger, columns: Columns) -> tuple[str, str | None] | None:
    """What the column may hold, and the field to map it to."""
    name, values = columns.headings[stranger.k], stranger.values
    follows_a1 = stranger.k - 1 in columns.claimed and columns.headings[stranger.k - 1] == "a1"
    if values != {0} and (
        _FURTHER_SLOPE.fullmatch(name) or (follows_a1 and stranger.has_fractions)
    ):
        return ("a second slope, and only one dimension is supported", None)
    if _UPPER.search(name) and stranger.has_fractions and values not in ({0}, {1}):
        return ("upper asymptotes, which must be 1", None)
    return None


def _by_values(
    stranger: _Stranger, columns: Columns, vacancies: Vacancies
) -> tuple[str, str | None] | None:
    """What the column may hold, and the field to map it to, judged by the range of its values."""
    k, values, has_fractions = stranger
    low, high, mean = min(values), max(values), fmean(values)
    is_small, fields = max(-low, high) < _WIDEST, vacancies.fields
    # Whole numbers are codes or counts, unless they stand where the parameter would.
    before_b = is_small and columns.claimed.get(k + 1) in ("b", "b1", "intercept")
    if "b" in fields and (has_fractions or low < 0):
        return "the difficulties", "b"
    if "scale" in fields and "a" not in fields and values <= _USUAL_SCALES:
        return None if abs(high - columns.context.scale) < 0.005 else ("the constant D", "scale")
    could_be_c = "c" in fields and has_fractions and low >= 0 and 0 < high < 1
    is_slope = "a" in fields and _SLOPE.search(columns.headings[k])
    if could_be_c and high < _HIGHEST_USUAL_C and not (vacancies.threshold or is_slope):
        return "the lower asymptotes", "c"
    if "a" in fields and values != {1} and (has_fractions or before_b):
        return "the slopes", "a"
    if (
        vacancies.threshold
        and is_small
        and (has_fractions or low < 0 or _follows_series(k, columns))
    ):
        return "a further threshold", vacancies.threshold
    if "upper" in fields and has_fractions and 0 < low < 1 and high <= 1 and mean > _TYPICAL_UPPER:
        return "upper asymptotes", "upper"
    if could_be_c:
        return "the lower asymptotes", "c"
    if "c" in fields and (vacancies.has_logits or (high < 0 and mean < _TYPICAL_LOGIT)):
        return "the logits of the lower asymptotes", "logit_c"
    if "upper" in fields and vacancies.has_logits:
        return "the logits of upper asymptotes", "logit_upper"
    return None


def _are_steps(run: list[_Stranger], columns: Columns) -> bool:
    """Whether they are numbered alike and hold more than proportions, or each row sums to 0."""
    stems = [
        match and match[1] for s in run for match in [_NUMBERED.fullmatch(columns.headings[s.k])]
    ]
    is_series = any(stem and stems.count(stem) > 1 for stem in stems)
    if is_series and any(min(s.values) < 0 or max(s.values) > 1 for s in run):
        return True
    rows = {tuple(row[each.k] for each in run) for _, row in columns.rows}
    is_signed = any(min(each.values) < 0 for each in run)
    return is_signed and all(abs(sum(_number(c) or 0 for c in row)) < _BALANCED for row in rows)
