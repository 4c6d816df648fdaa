"""A large calibration serves exams while its responses are read."""

import gc
import weakref

import numpy as np

from calibrant.store import warming
from tests.programme import Person, create
from tests.store.test_replicas import store, whole_test


def test_exams_go_on_while_responses_are_read_and_none_is_missed(database, name, monkeypatch):
    start = store(database, name, create(target_responses=200))
    unbroken = start()
    unbroken.run([whole_test(Person(number)) for number in range(40)])
    monkeypatch.setattr(warming, "_FEW_RESPONSES", 10)
    monkeypatch.setattr(warming, "_EXAMINEES_A_STEP", 7)
    restarted, number = start(), 40
    while not restarted.cache or restarted.cache.calibration.is_warming:
        assert restarted.run([whole_test(Person(number))]) == [5]
        restarted.keep_up()
        number += 1
    assert number > 48
    unbroken.keep_up()
    for item in unbroken.cache.calibration.items.values():
        same = restarted.cache.calibration.items[item.id]
        assert (same.responses, same.given) == (item.responses, item.given)
        assert (same.sample.examinees, same.sample.scores) == (
            item.sample.examinees,
            item.sample.scores,
        )
        for one, other in zip(same.sample.abilities, item.sample.abilities, strict=True):
            np.testing.assert_array_equal(one.log_likelihood, other.log_likelihood)


def test_an_item_that_fills_up_before_it_is_read_awaits_its_refit(database, name, monkeypatch):
    start = store(database, name, create(target_responses=30))
    start().run([whole_test(Person(number)) for number in range(40)])
    monkeypatch.setattr(warming, "_FEW_RESPONSES", 10)
    restarted = start()
    restarted.run([whole_test(Person(number)) for number in range(40, 60)])
    calibration = restarted.cache.calibration
    assert {item.responses for item in calibration.items.values()} == {30}
    assert all(item.mark or item.fitted_at == 30 for item in calibration.items.values())
    assert calibration.unfitted


def test_a_dropped_cache_is_freed_without_the_collector(database, name):
    replica = store(database, name, create())()
    replica.run([whole_test(Person(number)) for number in range(40)])
    sample = weakref.ref(replica.cache.calibration.items["new0"].sample)
    gc.disable()
    try:
        replica.cache = None
        assert sample() is None
    finally:
        gc.enable()
