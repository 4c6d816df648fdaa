"""Whatever platforms and admins do, in whatever order, the rules hold."""

import math
import random
from collections import Counter

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from calibrant.engine import replanning
from calibrant.engine.facts.examinees import Assigned
from calibrant.engine.items import lifecycle
from calibrant.engine.refitting.deferred import settle
from calibrant.errors import Refusal
from tests.marks import long_after
from tests.programme import BANK, seat
from tests.random_steps import lower_switches, random_programme, random_step


def are_enemies(calibration, one, other):
    named = {item.id: item.enemies for item in calibration.bank.items} | calibration.bank.removed
    named |= {item.id: item.definition.enemies for item in calibration.items.values()}
    return other in named[one] or one in named[other]


def is_eligible(examinee, item):
    groups, requires = item.definition.groups, item.definition.requires
    met = [each["item_id"] for sent in examinee.arrivals for each in sent.responses or ()]
    return (not groups or examinee.group in groups) and (not requires or {*met} & {*requires})


def check_sets(calibration, facts):
    """A set comes in one piece: in order, with every item that has a place, and never twice."""
    given = [calibration.items[fact.item] for fact in facts]
    for name in {item.definition.set for item in given} - {None}:
        members = [item for item in calibration.items.values() if item.definition.set == name]
        whole = [i for i in members if i in given or (i.status == "active" and i.places_left > 0)]
        start = given.index(whole[0])
        assert given[start : start + len(whole)] == whole
        examinee = calibration.by_number[facts[0].examinee]
        assert [item for item in members if item.id in examinee.given] == whole
        assert not any(item.status == "queued" for item in members)


def check_assignment(calibration, fact, on_arrival):
    """What was given under earlier rules stands, so only the new item is held to the present."""
    examinee, item = calibration.by_number[fact.examinee], calibration.items[fact.item]
    rules = calibration.settings
    assert item.status == "active"
    assert not rules.closed
    assert len(set(examinee.given)) == len(examinee.given)
    asked = examinee.arrivals[0].items_per_examinee
    most = on_arrival[examinee.number].items_per_examinee if asked is None else asked
    assert len(examinee.assigned) + len(examinee.answers) <= most
    assert is_eligible(examinee, item)
    assert item.id not in examinee.answers
    others = (each for each in examinee.given if each != item.id)
    assert not any(are_enemies(calibration, item.id, each) for each in others)
    for arrival in examinee.arrivals:
        assert item.id not in (arrival.exclude or ())
        shown = [response["item_id"] for response in arrival.responses or ()]
        assert not any(are_enemies(calibration, item.id, each) for each in shown)
    areas = Counter(calibration.items[each].definition.content for each in examinee.given)
    area = item.definition.content
    assert areas[area] <= rules.content_limits.get(area, math.inf)
    takers = [each for each in calibration.by_id.values() if item.id in each.given]
    if rules.max_exposure:
        assert len(takers) <= math.ceil(rules.max_exposure * calibration.tally.arrivals)
    if examinee.person_id:
        assert [each for each in takers if each.person_id == examinee.person_id] == [examinee]


def check_pool(calibration, active_before, highest_n):
    items = calibration.items.values()
    held = Counter(item_id for _, item_id in calibration.reservations)
    for item in items:
        late = [each.late.get(item.id) for each in calibration.by_id.values()]
        assert item.unscored == late.count("holds_place")
        # Reopening may set N below the places that are held for late scores.
        from_files = calibration.tally.responses_from_files
        most = highest_n[item.id] = max(highest_n[item.id], item.target)
        assert (
            item.responses
            == len(calibration.sample(item))
            <= most + late.count("scored") + from_files
        )
        answered = {each.number for each in calibration.by_id.values() if item.id in each.answers}
        assert len(answered & set(item.sample.examinees)) == item.responses
        assert item.given == sum(item.id in each.given for each in calibration.by_id.values())
        assert item.reserved == held[item.id]
        assert item.early_stop != "stopped" or not item.status.is_open
        if item.id not in calibration.unfitted:
            assert item.responses < item.target or item.status not in ("active", "queued")
    active = sum(item.status == "active" for item in items)
    room = calibration.settings.max_items_in_field or math.inf
    # An item that joins a set goes where the set is, and each audience has a field of its own.
    if (
        active > max(room, active_before)
        and not calibration.sets
        and not calibration.tally.audiences
    ):
        assert sum(item.status == "active" and item.places_left > 0 for item in items) <= room
    if queue := [item for item in items if item.status == "queued"]:
        first = queue[0].definition.set
        assert active + (sum(item.definition.set == first for item in queue) if first else 1) > room
    expiries = list(calibration.reservations.values())
    assert expiries == sorted(expiries)
    for members in calibration.sets.values():
        assert not {"active", "queued"} <= {item.status for item in members}


@pytest.mark.parametrize("programmes", long_after(1, [6, 30]))
def test_no_constraint_breaks_and_no_item_starves(programmes):
    # Failures aren't shrunk, since a smaller seed is no simpler a programme.
    @settings(max_examples=programmes, phases=[Phase.generate])
    @given(st.integers(0, 10**9), st.booleans())
    def run(seed, low_switches):
        with pytest.MonkeyPatch.context() as patch:
            if low_switches:
                lower_switches(patch)
            run_programme(random.Random(seed))

    run()


def run_programme(rng):
    calibration = random_programme(rng)
    on_arrival, highest_n = {}, Counter()  # the settings by examinee, and N by item
    for now in range(300):
        calibration.expire(now)
        calibration.journal.clear()
        active_before = calibration.statuses["active"]
        try:
            random_step(rng, calibration).run(calibration, now)
        except Refusal:
            assert calibration.journal == []
        assigned = [fact for fact in calibration.journal if isinstance(fact, Assigned)]
        for number in calibration.by_number:
            on_arrival.setdefault(number, calibration.settings)
        for fact in assigned:
            check_assignment(calibration, fact, on_arrival)
        check_sets(calibration, assigned)
        check_pool(calibration, active_before, highest_n)

    # These examinees see every operational item, so only items with no enemy there can finish.
    replanning.change_settings(calibration, {"closed": False}, 300)
    calibration.expire(math.inf)
    calibration.defers_refits = False
    settle(calibration)
    for examinee in calibration.by_id.values():
        for item_id in filter(examinee.awaits_score, examinee.late):
            calibration.answer(examinee, item_id, 1, math.inf)
    bank = [item.id for item in BANK]
    blocked = [
        item.id
        for item in calibration.items.values()
        if item.status in ("active", "queued")
        and any(item.id == each or are_enemies(calibration, item.id, each) for each in bank)
    ]
    lifecycle.withdraw(calibration, blocked)
    for number in range(10_000, 13_000):
        seat(calibration, [number], group="xy"[number % 2])
        if not calibration.statuses["active"]:
            break
    assert not any(item.status in ("active", "queued") for item in calibration.items.values())
