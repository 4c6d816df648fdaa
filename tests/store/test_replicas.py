"""Replicas that restart at random end exactly where one unbroken engine does."""

import asyncio
import random
import re
from dataclasses import fields
from types import SimpleNamespace

import pytest
from pydantic_core import to_jsonable_python

from calibrant.engine.items.item import PoolItem
from calibrant.errors import Refusal
from calibrant.operations.sweeping import Sweeper
from calibrant.store import (
    audit,
    calibrations,
    commit,
    creation,
    deletion,
    events,
    feed,
    staged,
    tables,
)
from calibrant.store.commit import Committer, Job
from tests.marks import long_after
from tests.programme import Person, create
from tests.random_steps import Step, lower_switches, random_programme, random_step


def store(database, name, calibration):
    with database.writer.begin() as connection:
        creation.create(connection, name, "", calibration, 0.0)
    return lambda: Committer(database, name, lambda *_: None)


def job(step):
    def work(transaction):
        if step.clears:
            where = transaction.connection, transaction.number
            for stretch in staged.stretches(*where):
                staged.delete_stretch(*where, step.clears, stretch)
        return step.run(transaction.calibration, transaction.now)

    return Job(work, step.examinee_id, step.person_id, None, 0.0)


def outcome(run, *arguments):
    try:
        return run(*arguments)
    except Refusal as refusal:
        return refusal


def comparable(outcomes):
    return [each.code if isinstance(each, Refusal) else each for each in outcomes]


def picture(calibration, now=None):
    cached = {"sample", "holds_voided", "slot", "description"}
    names = [field.name for field in fields(PoolItem) if field.name not in cached]
    items = [[getattr(item, name) for name in names] for item in calibration.items.values()]
    learned = calibration.population, calibration.priors, calibration.drift
    held = list(calibration.reservations.items()), list(calibration.unlearned)
    held += calibration.loads.uncounted.copy(), list(calibration.unfitted)
    held += calibration.settings, list(calibration.earlier_turns), dict(calibration.audiences)
    held += ({name: [item.id for item in mates] for name, mates in calibration.sets.items()},)
    held += [each.id for each in calibration.rules.in_force], calibration.rules.limits
    held += calibration.learned_under is None, calibration.unswept.copy()
    held += (dict(calibration.level_sizes.largest),)
    return items, learned, held, repr(calibration.tally), calibration.phase, calibration.bank.items


def replica_of_a_deleted_one(database, name, rng):
    """It has served a calibration with this id, and has not heard that it is gone."""
    old = random_programme(rng)
    replica = store(database, name, old)()
    for _ in range(30):
        step = random_step(rng, old)
        outcome(step.run, old, 0.0)
        replica.run([job(step)])
    with database.writer.begin() as connection:
        row = calibrations.find(connection, name)
        # Other tests stored calibrations without the audit entry that a create leaves.
        while (entry := audit.record(connection, "key", "create", name)) < row.number:
            pass
        deletion.hide(connection, row, entry)
    assert not asyncio.run(Sweeper(database).finish())
    with database.reader.begin() as connection:
        for table in tables.OF_A_CALIBRATION:
            assert not connection.execute(
                table.select().where(table.c.calibration == row.number)
            ).all()
    return replica


def poll(database, name, after):
    with database.reader.begin() as connection:
        return list(feed.entries(connection, calibrations.find(connection, name).number, after))


def whole(shown):
    """As JSON has it, where a tuple is a list."""
    parts = [(shown.item, shown.before, shown.after), *shown.items]
    return to_jsonable_python([shown.kind, [(item, {**old}, {**new}) for item, old, new in parts]])


@pytest.mark.parametrize("seed", long_after(2, range(8)))
def test_replicas_and_restarts_change_nothing(database, name, seed, monkeypatch):
    rng = random.Random(seed)
    if seed % 2:
        lower_switches(monkeypatch)
    stale = replica_of_a_deleted_one(database, name, rng)
    unbroken = random_programme(rng)
    start = store(database, name, unbroken)
    replicas, history = [start(), start()], []
    for now in range(160):
        if now == 40:  # by when the new calibration has more facts than it had
            replicas[0] = stale
        monkeypatch.setattr(commit, "time", SimpleNamespace(time=lambda now=now: float(now)))
        unbroken.expire(now)
        groups, expected = [], []
        for _ in range(rng.randint(1, 5)):
            step = random_step(rng, unbroken)
            expected.append(outcome(step.run, unbroken, float(now)))
            if step.alone or not groups or groups[-1][0].alone:
                groups.append([])
            groups[-1].append(step)
        groups.append([Step(picture)])
        expected.append(picture(unbroken))
        if rng.random() < 0.1:
            replicas[rng.randrange(2)] = start()
        got = [each for group in groups for each in rng.choice(replicas).run([*map(job, group)])]
        assert comparable(got) == comparable(expected)
        if rng.random() < 0.2 or now == 159:
            history += poll(database, name, history[-1].seq if history else 0)
    told = [whole(entry.shown) for entry in history]
    assert told == [whole(each) for each in map(events.shown, unbroken.journal) if each]
    assert not re.search(r"'(e\d+|p\d|f0\.\d+)'", repr(told))  # no examinee's or person's id


def whole_test(person):
    def run(calibration, now):
        examinee = calibration.arrive(person.id, person.arrival(), now)
        while examinee.assigned:
            calibration.answer(
                examinee, examinee.assigned[0], person.score(examinee.assigned[0]), now
            )
        return len(examinee.answers)

    return job(Step(run, person.id))


def test_a_request_that_breaks_fails_alone_and_leaves_no_trace(database, name):
    def breaks(calibration, now):
        calibration.arrive("broken", Person(9).arrival(), now)
        raise KeyError

    replica = store(database, name, create())()
    jobs = [whole_test(Person(1)), job(Step(breaks, "broken")), whole_test(Person(2))]
    first, failed, last = replica.run(jobs)
    assert (first, type(failed), last) == (5, KeyError, 5)
    [found] = replica.run([job(Step(lambda c, now: (c.tally.arrivals, [*c.by_id]), "broken"))])
    assert found == (2, [])


def test_memory_holds_only_open_items_and_waiting_examinees(database, name):
    replica = store(database, name, create(target_responses=10))()
    replica.run([whole_test(Person(number)) for number in range(20)])
    calibration = replica.cache.calibration
    assert calibration.phase == "complete"
    assert calibration.by_id == {}
    assert [item.sample for item in calibration.items.values()] == [None] * 8
