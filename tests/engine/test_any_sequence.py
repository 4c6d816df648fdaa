"""Whatever platforms and admins do, in whatever order, the rules hold."""

import math
import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibrant.engine.facts.examinees import Assigned
from calibrant.engine.items import lifecycle
from calibrant.errors import Refusal
from tests.programme import lower_switches, random_programme, random_step, seat


def are_enemies(calibration, one, other):
    items = {item.id: item for item in calibration.bank.items}
    items |= {item.id: item.definition for item in calibration.items.values()}
    return other in items[one].enemies or one in items[other].enemies


def check_assignment(calibration, fact):
    examinee, item = calibration.by_number[fact.examinee], calibration.items[fact.item]
    rules = calibration.settings
    assert item.status == "active"
    assert len(set(examinee.given)) == len(examinee.given)
    assert len(examinee.pending) + len(examinee.answers) <= rules.items_per_examinee
    assert not any(are_enemies(calibration, *pair) for pair in combinations(examinee.given, 2))
    for arrival in examinee.arrivals:
        assert item.id not in (arrival.exclude or ())
        shown = [response["item_id"] for response in arrival.responses or ()]
        assert not any(are_enemies(calibration, item.id, each) for each in shown)
    areas = Counter(calibration.items[each].definition.content for each in examinee.given)
    assert all(areas[area] <= limit for area, limit in rules.content_limits.items())
    takers = [each for each in calibration.by_id.values() if item.id in each.given]
    if rules.max_exposure:
        assert len(takers) <= math.ceil(rules.max_exposure * calibration.tally.arrivals)
    if examinee.person_id:
        assert [each for each in takers if each.person_id == examinee.person_id] == [examinee]


def check_pool(calibration, active_before):
    items = calibration.items.values()
    held = Counter(item_id for _, item_id in calibration.reservations)
    for item in items:
        late = [each.late.get(item.id) for each in calibration.by_id.values()]
        assert item.unscored == late.count("holds_place")
        # Reopening may set N below the places that are held for late scores.
        assert item.responses == len(item.sample) <= item.target + late.count("scored")
        assert item.reserved == held[item.id]
        assert item.responses < item.target or item.status not in ("active", "queued")
    active = sum(item.status == "active" for item in items)
    room = calibration.settings.max_items_in_field or math.inf
    if active > max(room, active_before):
        assert sum(item.status == "active" and item.places_left > 0 for item in items) <= room
    assert active >= room or not any(item.status == "queued" for item in items)


@settings(max_examples=30)
@given(st.integers(0, 10**9), st.booleans())
def test_no_constraint_breaks_and_no_item_starves(seed, low_switches):
    with pytest.MonkeyPatch.context() as patch:
        if low_switches:
            lower_switches(patch)
        run_programme(random.Random(seed))


def run_programme(rng):
    calibration = random_programme(rng)
    for now in range(300):
        calibration.expire(now)
        calibration.journal.clear()
        active_before = calibration.statuses["active"]
        try:
            random_step(rng, calibration).run(calibration, now)
        except Refusal:
            assert calibration.journal == []
        for fact in calibration.journal:
            if isinstance(fact, Assigned):
                check_assignment(calibration, fact)
        check_pool(calibration, active_before)

    # These examinees see every operational item, so only items with no enemy there can finish.
    calibration.expire(math.inf)
    for examinee in calibration.by_id.values():
        for item_id in filter(examinee.awaits_score, examinee.late):
            calibration.answer(examinee, item_id, 1, math.inf)
    bank = [item.id for item in calibration.bank.items if item.id.startswith("op")]
    blocked = [
        item.id
        for item in calibration.items.values()
        if item.status in ("active", "queued")
        and any(are_enemies(calibration, item.id, each) for each in bank)
    ]
    lifecycle.withdraw(calibration, blocked)
    for number in range(10_000, 13_000):
        seat(calibration, [number])
        if not calibration.statuses["active"]:
            break
    assert not any(item.status in ("active", "queued") for item in calibration.items.values())
