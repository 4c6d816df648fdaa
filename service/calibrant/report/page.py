"""The report as one HTML file, which runs no script and fetches nothing."""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import jinja2
import numpy as np
from markupsafe import Markup

from calibrant.engine.inputs.fields import MAX_RESPONSES
from calibrant.engine.learning.periods import summaries
from calibrant.engine.quality.dif_classes import DELTA_BOUNDS, EFFECT_SIZE_BOUNDS, worst_class
from calibrant.engine.review.criteria import UNFIT_FOR_USE
from calibrant.engine.settings import Settings
from calibrant.report import terms
from calibrant.report.decisions import Decision
from calibrant.report.description import FEWEST_EXAMINEES, DescribedItem, Description
from calibrant.report.figures import COLOURS, LEAST_SHARE, Figures, colour
from calibrant.report.information import BankInformation

_STYLE = (files(__package__) / "templates" / "report.css").read_text("utf-8")
_STYLE_DIGEST = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
# The Content-Security-Policy. It is in the page itself, so that a saved copy has it too.
POLICY = (
    f"default-src 'none'; style-src 'sha256-{_STYLE_DIGEST}'; base-uri 'none'; form-action 'none'"
)
_SDS_IN_TABLE = np.array([-2, -1, 0, 1, 2])
_LONGEST_NUMBER = 1e5  # larger numbers get an exponent: a flat item's b can be of any size
_MOST_LISTED = 12  # items beside a decision, or DIF comparisons on a card
_MOST_CARDS = 5_000  # about 30 MB, past which a browser struggles
_NONE = "–"


def render(description: Description) -> bytes:
    page = _environment().get_template("report.html")
    return b"".join(map(str.encode, page.generate(_context(description))))


def _context(description: Description) -> dict[str, Any]:
    items, population = description.items, description.population
    everyone, *groups = summaries(population)
    shown = [group for group in groups if group.examinees >= FEWEST_EXAMINEES]
    shown.sort(key=lambda group: -group.examinees)
    abilities = population.mean + population.sd * _SDS_IN_TABLE
    left_out = Counter[str]()
    for item in items:
        left_out.update(item.left_out)
    decisions_on: dict[str, list[Decision]] = defaultdict(list)
    for decision in description.decisions:
        for item_id in decision.items:
            decisions_on[item_id].append(decision)
    return vars(description) | {
        "is_live": isinstance(description.settings, Settings),
        "number_of": {
            item.id: k for k, item in enumerate(items, 1) if k > len(items) - _MOST_CARDS
        },
        "statuses": Counter(item.status.shown for item in items if item.status),
        "flags": Counter(finding.flag for item in items for finding in item.findings),
        "is_polytomous": any(item.model.max_score > 1 for item in items),
        "models": Counter(item.model.name for item in items),
        "bank_models": Counter(each.item.model_name for each in description.bank),
        "verdicts": Counter(item.review.verdict for item in items),
        "dif": _dif_classes(items),
        "everyone": everyone,
        "groups": shown,
        "small_groups": len(groups) - len(shown),
        "left_out": +left_out,
        "abilities": abilities,
        "information": BankInformation.of(description, abilities),
        "decisions_on": dict(decisions_on),
        "figures": Figures(description, shown),
    }


def _dif_classes(items: Sequence[DescribedItem]) -> dict[tuple[str, str, str], Counter[str]]:
    """For each factor, level and reference, how many items are in each class."""
    classes: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for item in items:
        for each in item.review.dif:
            classes[each.factor, each.level, each.reference][each.ets_class] += 1
    return dict(sorted(classes.items()))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("calibrant.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": _number,
        "whole": lambda count: _NONE if count is None else f"{count:,}",
        "percent": lambda share, digits=0: _number(share and 100 * share, digits, "%"),
        "of": _of,
        "faults": _faults,
        "flag": terms.flag,
        "plain": lambda value: f"{value:g}".replace("-", "−"),
        "day": lambda moment: f"{moment.day} {moment:%B %Y}",
        "minute": _minute,
    }
    environment.globals |= {
        "style": Markup(_STYLE),
        "policy": POLICY,
        "version": version("calibrant"),
        "terms": terms,
        "colour": colour,
        "MAX_RESPONSES": MAX_RESPONSES,
        "UNFIT_FOR_USE": UNFIT_FOR_USE,
        "worst_class": worst_class,
        "DELTA_BOUNDS": DELTA_BOUNDS,
        "EFFECT_SIZE_BOUNDS": EFFECT_SIZE_BOUNDS,
        "MOST_LISTED": _MOST_LISTED,
        "LEAST_SHARE": LEAST_SHARE,
        "COLOURS": COLOURS,
        "FEWEST_EXAMINEES": FEWEST_EXAMINEES,
    }
    return environment


def _number(value: float | None, digits: int = 2, unit: str = "") -> str:
    if value is None or np.isnan(value):
        return _NONE
    text = f"{value:z,.{digits}f}" if abs(value) < _LONGEST_NUMBER else f"{value:.0e}"
    return text.replace("-", "−") + unit


def _of(count: int, noun: str, plural: str | None = None) -> str:
    """As in `3 | of("item")`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def _faults(item: DescribedItem) -> list[str]:
    """The criteria that it fails and its flags, each in a few words."""
    reasons = item.review.reasons if item.review.verdict == "fail" else ()
    failed = dict.fromkeys(terms.failure(each.criterion) for each in reasons)
    return [*filter(None, failed), *(terms.flag(each.flag) for each in item.findings)]


def _minute(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}"
