"""A mixed exam: passages for two grades, with partial credit and a few planted faults."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from calibrant.engine.inputs.items import PretestItem
from calibrant.engine.review.criteria import Criteria
from calibrant.schemas.calibrations import CalibrationCreate
from calibrant_sim.demo.exam import Exam
from calibrant_sim.items import Items
from calibrant_sim.layout import Group, Layout
from calibrant_sim.multiple_choice import MultipleChoice
from calibrant_sim.scenario import Examinee, Scenario

_PASSAGES = (
    "The lighthouse",
    "Bees in winter",
    "A letter home",
    "How rivers move",
    "The lost kite",
    "Salt and trade",
    "Night market",
    "The first maps",
    "A seed's journey",
    "Under the ice",
    "The old bridge",
    "Signals in the sky",
)
# What a passage's questions ask. The last is a written answer, scored 0 to 3.
_QUESTIONS = ("Main idea", "Vocabulary", "Inference", "Written answer")
_GRADES = (Group(name="grade 4", shift=-0.3), Group(name="grade 5", shift=0.3))
_ITEMS = len(_PASSAGES) * len(_QUESTIONS)

# The faulty items, by position. All are among the first in the field, so that they show early.
_WRONG_KEY, _FLAT, _HARDER_ON_PAPER, _OMITTED = 1, 6, 8, 13
_IN_FIELD = 2 * len(_QUESTIONS)  # for each grade
_GOOD_SLOPE, _FLAT_SLOPE = 1.4, 0.02
_PAPER_SHARE, _PAPER_SHIFT = 0.4, 1.3
_OMITTED_SHARE = 0.3
_DRIFT = 0.9
_MEDIAN_SECONDS, _SD_OF_LOG_SECONDS = 40, 0.4


def reading(seed: int) -> Exam:
    rng = np.random.default_rng((seed, 2))
    choice = MultipleChoice.drawn(rng, _ITEMS).with_wrong_keys(np.array([_WRONG_KEY]))
    sound = Scenario.generated(
        "2pl", (seed, 1), pretest_size=_ITEMS, polytomous_share=1 / len(_QUESTIONS)
    )
    layout = Layout(set_size=len(_QUESTIONS), groups=_GRADES)
    scenario = replace(
        sound, pretest=_with_faults(sound.pretest), layout=layout, multiple_choice=choice
    )
    stated_bank, drifting = _with_drift(scenario.bank, scenario.scale)
    request = CalibrationCreate(
        id="reading",
        scale=scenario.scale,
        seed=seed,
        target_responses=400,
        items_per_examinee=len(_QUESTIONS),
        max_items_in_field=_IN_FIELD,
        criteria=Criteria(min_a=0.4, min_b=-2.5, max_b=2.5, max_dif_class="B"),
        operational_items=stated_bank.as_operational(),
        pretest_items=[_titled(item, at) for at, item in enumerate(scenario.pretest_items())],
    )
    ids = scenario.pretest.ids
    (key,), (right,) = choice.key(_WRONG_KEY), choice.right_options(_WRONG_KEY)
    description = (
        "`reading` has passages for two grades, each with a written answer for partial credit.\n"
        "In the first minute or two, see the service find out that:\n"
        f"  {ids[_WRONG_KEY]} is keyed {key}, and its right answer is {right}\n"
        f"  {ids[_FLAT]} hardly depends on ability\n"
        f"  {ids[_HARDER_ON_PAPER]} is harder on paper than on screen\n"
        f"  {ids[_OMITTED]} is often left unanswered\n"
        f"  {drifting}, an operational item, is easier than the bank says"
    )
    return Exam(request, _examinees(scenario, rng), description)


def _with_faults(items: Items) -> Items:
    """The faulty items get a fixed curve, so that their faults show under any seed."""
    a, b = items.a.copy(), items.b.copy()
    faulty = [_WRONG_KEY, _FLAT, _HARDER_ON_PAPER, _OMITTED]
    a[faulty], b[faulty] = _GOOD_SLOPE, -0.5
    a[_FLAT] = _FLAT_SLOPE
    return replace(items, a=a, b=b)


def _with_drift(bank: Items, scale: float) -> tuple[Items, str]:
    """The bank with one much-used item's difficulty overstated, as after a leak, and its id."""
    information = bank.curves(scale).information(0.0, np.arange(len(bank)))
    at = int(np.where(np.isin(bank.ids, list(bank.polytomous)), 0, information).argmax())
    return _made_harder(bank, at, _DRIFT), bank.ids[at]


def _made_harder(items: Items, at: int, shift: float) -> Items:
    b = items.b.copy()
    b[at] += shift
    return replace(items, b=b)


def _titled(item: PretestItem, at: int) -> PretestItem:
    passage, question = divmod(at, len(_QUESTIONS))
    title = _PASSAGES[passage]
    label = f"{title}, question {question + 1}"
    return item.model_copy(update={"set": title, "label": label, "content": _QUESTIONS[question]})


def _examinees(scenario: Scenario, rng: np.random.Generator) -> Iterator[Examinee]:
    """Each takes the exam on screen or on paper, and has a time for every answer."""
    ids = scenario.pretest.ids
    on_paper = replace(
        scenario, pretest=_made_harder(scenario.pretest, _HARDER_ON_PAPER, _PAPER_SHIFT)
    )
    for screen, paper in zip(scenario.stream(), on_paper.stream(), strict=True):
        mode, examinee = ("paper", paper) if rng.random() < _PAPER_SHARE else ("screen", screen)
        answers, options = dict(examinee.answers), dict(examinee.options)
        if rng.random() < _OMITTED_SHARE:
            del answers[ids[_OMITTED]], options[ids[_OMITTED]]
        seconds = _MEDIAN_SECONDS * rng.lognormal(0, _SD_OF_LOG_SECONDS, len(ids))
        yield examinee._replace(
            arrival=examinee.arrival.model_copy(update={"attributes": {"mode": mode}}),
            answers=answers,
            options=options,
            seconds=dict(zip(ids, seconds.round(1).tolist(), strict=True)),
            ability=None,  # it was scored by the true bank, which the service doesn't know
        )
