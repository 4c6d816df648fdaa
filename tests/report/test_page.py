import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import get_args

import pytest
from scipy.special import expit

from calibrant.batch.calibrate import JOINT
from calibrant.engine.corrections.rules import LeftOut
from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.estimation.estimators import ESTIMATORS
from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.items.status import Status
from calibrant.engine.quality.dif_classes import Comparison
from calibrant.engine.review.criteria import Criteria, Flag
from calibrant.engine.review.summary import OptionStatistics, Statistics
from calibrant.engine.review.verdict import Review
from calibrant.engine.selection.selectors import SELECTORS
from calibrant.irt.models import MODELS, model_for
from calibrant.report import terms
from calibrant.report.decisions import Decision, gathered, of_event
from calibrant.report.description import DescribedItem, Description, Examinees, bank_items
from calibrant.report.page import render
from tests.programme import create
from tests.report.reading import drawn, part, tables, words

COVARIANCE = (0.01, 0, 0), (0, 0.01, 0), (0, 0, 0)
ITEM = DescribedItem(
    PretestItem(id="new"),
    model_for("2pl"),
    500,
    Estimate("2pl", 500, (1.0, 0.0, 0.0), COVARIANCE),
    (),
    Review(),
    status=Status.RETIRED,
    target=500,
)


def page_of(*items, **settings):
    state = create(0, **settings)
    known = state.settings, state.settings.estimator, state.population, []
    bank = bank_items(state.bank, state.drift)
    return render(Description("c", *known, bank, items or [ITEM], Examinees(10, 300)))


def test_every_name_has_words():
    assert terms.MODELS.keys() == MODELS.keys()
    assert terms.ESTIMATORS.keys() == ESTIMATORS.keys() | JOINT.keys()
    assert terms.SELECTORS.keys() == SELECTORS.keys()
    assert terms.FLAGS.keys() >= set(get_args(Flag))
    assert terms.LEFT_OUT.keys() >= {*get_args(LeftOut), "wrong_key"} - {"ruled_out"}
    assert terms.STATUSES.keys() == {status.shown for status in Status}
    limited = {name[len("min_") :] for name in Criteria.model_fields if name.startswith("m")}
    assert limited == {*terms.QUANTITIES, "se", "dif_class", "responses"}


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"selector": "random"}, "assigned at random"),
        ({"estimator": "mml"}, "The first 250 examinees get them at random"),
        ({"estimator": "mml"}, "with no prior on slopes"),
        ({"flat_prior": False}, "makes every slope positive"),
        ({"scale": 1.702}, "D = 1.702"),
        ({"max_exposure": 0.125}, "more than 12.5% of examinees"),
        ({"target_se": 0.1}, "from 100 responses on"),
        ({"target_responses": 800}, "unless its card gives another target"),
        ({"content_limits": {"algebra": 2}}, "at most 2 from algebra."),
        ({"quality_checks": False}, "turned off"),
        ({"criteria": {"min_b": -2.5, "max_b": 2}}, "b is at least −2.5 and at most 2."),
        ({"criteria": {"min_responses": 400}}, "It has at least 400 responses."),
        ({"criteria": {"reject_flags": ["misfit"]}}, "fit failed; poor fit."),
    ],
)
def test_the_methods_follow_the_settings(settings, said):
    assert said in words(part(page_of(**settings), "methods"))
    assert said not in words(part(page_of(), "methods"))


def test_an_estimate_that_awaits_a_refit_is_not_final():
    assert "†" not in page_of().decode()
    assert "could be approved" in words(part(page_of(), "information"))
    page = page_of(replace(ITEM, awaits_refit=True))
    assert "1 item awaits a new estimate" in words(part(page, "summary"))
    assert "new †" in words(part(page, "items"))
    assert "† awaits a new estimate" in words(part(page, "item-1"))
    assert "could be approved" not in words(part(page, "information"))


@pytest.mark.parametrize("values", [(1e-6, 3e7, 0.0), (900.0, -1e-9, 0.0), (-2.0, 0.0, 0.0)])
def test_a_wild_estimate_is_still_drawn(values):
    card = part(page_of(replace(ITEM, estimate=ITEM.estimate._replace(values=values))), "item-1")
    [(theta, shares)] = drawn(card, "Share answering right", "line")
    away = abs(theta - values[1]) > 0.1
    assert shares[away] == pytest.approx(expit(values[0] * (theta - values[1]))[away], abs=0.004)
    assert "nan" not in card


def test_what_few_examinees_typed_is_left_out():
    def option(text, count):
        figures = {"share": 0.5, "point_biserial": 0, "mean_ability": 0, "is_key": False}
        return OptionStatistics(option=text, responses=count, share_by_ability=[0.5] * 5, **figures)

    options = [option("3/4 m", 47), option("D", 2), option("I am Ada", 1)]
    statistics = Statistics(options=options, options_by_ability=[10] * 5)
    page = page_of(replace(ITEM, statistics=statistics))
    [[_, *rows]] = tables(part(page, "item-1"))
    assert [row[:2] for row in rows] == [["3/4 m", "47"], ["D", "2"], ["Rare others", "1"]]
    assert b"Ada" not in page


def test_a_card_lists_the_worst_of_many_dif_comparisons():
    sizes = dict.fromkeys(["delta", "se_delta", "smd", "effect_size", "se_effect_size", "p"], 0.1)
    alike = {"factor": "group", "reference": "en", "responses": 100, "reference_responses": 100}
    dif = [
        Comparison(level=f"g{k}", ets_class="AC"[k == 19], flagged=False, **alike, **sizes)
        for k in range(20)
    ]
    [[_, first, *rest]] = tables(part(page_of(replace(ITEM, review=Review(dif=dif))), "item-1"))
    assert (first[1], first[-1]) == ("g19", "C")
    assert rest[11:] == [["And 8 more, in no worse a class."]]


def test_of_too_many_items_the_last_have_cards(monkeypatch):
    monkeypatch.setattr("calibrant.report.page._MOST_CARDS", 2)
    page = page_of(*(replace(ITEM, definition=PretestItem(id=name)) for name in "xyz"))
    assert [row[0] for row in tables(part(page, "items"))[0][1:]] == ["x", "y", "z"]
    assert re.findall(rb'<article id="([^"]*)"', page) == [b"item-2", b"item-3"]
    assert b'href="#item-1"' not in page
    assert "Only the last 2 items have cards." in words(part(page, "cards"))


@pytest.mark.parametrize(
    ("kind", "before", "after", "said"),
    [
        (
            "settings_changed",
            {"criteria": {"min_a": 0.6, "max_b": 2.5, "reject_flags": []}, "max_exposure": 0.2},
            {"criteria": {"min_a": 0.6, "max_b": 3.0, "reject_flags": []}, "max_exposure": None},
            ("Settings changed", ["x"], ["criteria.max b: 2.5 → 3", "max exposure: 0.2 → none"]),
        ),
        (
            "corrected",
            {},
            {"correction": 7299, "kind": "drop", "item": "op3", "role": "operational"},
            ("Operational item’s responses dropped", ["op3"], ["correction: 7299"]),
        ),
        (
            "stopped_early",
            {},
            {"reasons": [{"criterion": "min_a", "evidence": "Its a is low."}]},
            ("Stopped early", ["x"], ["Its a is low"]),
        ),
    ],
)
def test_an_event_is_put_in_words(kind, before, after, said):
    decision = of_event(datetime.now(UTC), "A", kind, ["x"], before, after, None)
    assert (decision.what, decision.items, decision.changes) == said


@pytest.mark.parametrize(
    ("kinds", "kept"),
    [
        (["bank_revised", "approved"], ["approved"]),
        (["key", "key_mended"], ["key"]),
        (["bank_revised", "added"], ["bank_revised", "added"]),  # a recalibration
    ],
)
def test_a_side_effect_gets_no_line(kinds, kept):
    at = datetime.now(UTC)
    found = gathered([Decision(at, "A", kind, ["x"], [], None) for kind in kinds])
    assert [each.kind for each in found] == kept


def test_like_decisions_are_gathered_and_each_item_keeps_its_order():
    def made(seconds, kind, item, by="A"):
        at = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)
        return Decision(at, by, kind, [item], [], None)

    found = gathered(
        [
            made(0, "paused", "x"),
            made(0, "paused", "y"),
            made(1, "paused", "z", by="B"),
            made(2, "resumed", "x"),
            made(3, "paused", "x"),
            made(900, "paused", "w"),
        ]
    )
    assert [(each.kind, *each.items) for each in found] == [
        ("paused", "x", "y"),
        ("paused", "z"),
        ("resumed", "x"),
        ("paused", "x"),
        ("paused", "w"),
    ]
