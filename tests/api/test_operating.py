"""A programme's life through the client: items, the bank, corrections, keys and the audit trail."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from calibrant.client import ApiError, Client
from calibrant.engine.inputs.items import OperationalItem
from calibrant.schemas.corrections import Rescore
from tests.programme import Person, ability, create, pretest, request, seat, sit


def parameters(item):
    return item.responses, item.a, item.b, item.se_a, item.se_b


def test_32_clients_retire_every_item_at_exactly_n_and_repeats_count_once(client, name):
    client.create(request(name, 8, target_responses=40))

    def take_test(person):
        given = []
        client.arrive(name, person.id, person.arrival())
        state = client.arrive(name, person.id, person.arrival())
        while state.next_item:
            given.append(item := state.next_item)
            client.answer(name, person.id, item, person.score(item))
            state = client.answer(name, person.id, item, person.score(item))
        return given

    with ThreadPoolExecutor(32) as pool:
        tests = list(pool.map(take_test, map(Person, range(110))))
    assert all(len(set(given)) == len(given) for given in tests)
    assert sum(map(len, tests)) == client.calibration(name).answers == 8 * 40
    assert {(item.status, item.responses) for item in client.items(name)} == {("retired", 40)}


@pytest.mark.long
def test_a_run_restarted_midway_ends_like_an_unbroken_one(start_service, new_database):
    service = start_service(new_database())
    with service.client() as client:
        client.create(request("c", 8, target_responses=40))
        given = sit(client, "c", range(33))
        person = Person(33)
        state, items = client.arrive("c", person.id, person.arrival()), []
        while state.next_item:
            if len(items) == 2:
                service.stop()
                service.start()
            items.append(state.next_item)
            state = client.answer("c", person.id, items[-1], person.score(items[-1]))
        given += [items, *sit(client, "c", range(34, 70))]
        served = [parameters(item) for item in client.items("c")]

    unbroken = create(8, target_responses=40)
    assert given == seat(unbroken, range(70))
    assert len(items) == 5
    assert served == [parameters(item.estimate) for item in unbroken.items.values()]


def test_an_item_from_addition_to_approval(client, name):
    client.create(request(name, [], target_responses=20, max_items_in_field=1))
    assert client.add_items(name, pretest(2)).changed == 2
    assert client.add_items(name, pretest(2)).changed == 0
    assert [(i.status, i.queued) for i in client.items(name)] == [
        ("active", False),
        ("active", True),
    ]
    assert client.act(name, "withdraw", ["new1"])[0].status == "withdrawn"
    assert client.act(name, "pause", ["new0"])[0].status == "paused"
    assert client.arrive(name, "early", ability()).reason == "no_items"
    client.act(name, "resume", ["new0"])
    sit(client, name, range(20))
    client.act(name, "reopen", ["new0"], target_responses=25)
    sit(client, name, range(20, 30))
    [approved] = client.act(name, "approve", ["new0"])

    history, banked = client.estimates(name, "new0"), client.bank(name)[-1]
    assert [estimate.responses for estimate in history] == [10, 20, 25]
    assert parameters(history[-1]) == parameters(approved)
    assert (banked.id, banked.a, banked.se_b) == ("new0", approved.a, approved.se_b)
    assert client.revise_bank(name, [OperationalItem(id="op0", b=0.25)]).changed == 1
    assert client.bank(name)[0].b == 0.25
    trail = client.audit(name)
    assert [entry.action for entry in trail] == [
        "create", "add_items", "add_items", "withdraw", "pause", "resume", "reopen", "approve",
        "revise_bank",
    ]  # fmt: skip
    assert {entry.key_id for entry in trail} == {"environment"}


def test_prefetch_lists_every_item_and_takes_answers_in_any_order(client, name):
    client.create(request(name))
    items = client.arrive(name, "e", ability(prefetch=True)).items
    states = [client.answer(name, "e", item, 1) for item in reversed(items)]
    assert [state.items for state in states] == [items[:left] for left in range(4, -1, -1)]
    assert (states[0].remaining, states[-1].reason) == (4, "done")


def test_a_retaker_meets_no_item_again(client, name):
    client.create(request(name))
    first, second = sit(client, name, [1, 2], person_id="p")
    assert sorted(first + second) == [item.id for item in client.items(name)]


def reference(numbers):
    calibration = create(1, estimator="jml-itpar", target_responses=len(numbers))
    seat(calibration, numbers)
    return pytest.approx(parameters(calibration.items["new0"].estimate))


def test_estimates_follow_rescoring_voiding_and_rapid_guesses(client, name):
    client.create(
        request(name, 1, estimator="jml-itpar", target_responses=40, pause_miskeyed=False)
    )
    for person in map(Person, range(40)):
        if person.number == 25:
            fixed = datetime.now(UTC)
        client.arrive(name, person.id, person.arrival())
        wrongly = person.number < 25 or person.number == 39
        client.answer(name, person.id, "new0", person.score("new0") ^ wrongly, person.number)

    reverse = Rescore(item="new0", reverse=True, before=fixed)
    assert [client.rescore(name, reverse).responses for _ in range(2)] == [25, 0]
    client.rescore(name, Rescore(item="new0", scores={"e39": Person(39).score("new0")}))
    assert parameters(client.item(name, "new0")) == reference(range(40))
    # The platform's repeat is still judged by what it first sent.
    assert client.answer(name, "e0", "new0", 1 - Person(0).score("new0"), 0).next_item is None

    assert client.leave_out_rapid_guesses(name, 3).responses == 3
    assert client.calibration(name).min_response_seconds == 3
    assert client.void(name, ["e38", "e39"]).responses == 2
    assert parameters(client.item(name, "new0")) == reference(range(3, 38))
    with pytest.raises(ApiError, match="nobody"):
        client.void(name, ["e5", "nobody"])
    assert client.item(name, "new0").responses == 35


def test_an_erased_person_is_gone_from_every_calibration_and_from_the_file(start_service, tmp_path):
    with start_service().client() as client:
        for name in "ab":
            client.create(request(name, 1, estimator="jml-itpar", target_responses=21))
            sit(client, name, range(20))
            client.arrive(name, "their-test", ability(person_id="their-name", provisional=True))
            client.arrive(name, "their-test", ability(1, person_id="their-name"))
            client.answer(name, "their-test", "new0", 1)
        erasure = client.erase_person("their-name")
        assert (erasure.examinees, erasure.responses) == (2, 2)
        assert parameters(client.item("b", "new0")) == reference(range(20))
        with pytest.raises(ApiError, match="no examinee"):
            client.examinee("a", "their-test")
        assert not any(b"their-" in path.read_bytes() for path in tmp_path.iterdir())


def test_a_delivery_key_is_held_to_its_calibrations_until_it_is_revoked(client, service, name):
    client.create(request(name))
    made = client.create_key("delivery", [name])
    with Client(service.url, made.key) as platform:
        assert platform.arrive(name, "e", ability()).next_item
        for forbidden in (lambda: platform.items(name), lambda: platform.examinee("other", "e")):
            with pytest.raises(ApiError) as refusal:
                forbidden()
            assert refusal.value.status == 403
        client.revoke_key(made.id)
        with pytest.raises(ApiError, match="revoked"):
            platform.examinee(name, "e")
    listed = client.keys()
    assert next(key for key in listed if key.id == made.id).revoked_at
    assert made.key not in str(client.audit())


def test_the_learned_populations_can_be_read_and_forget_the_erased(client, name):
    assert [vars(each) for each in client.create(request(name, 1)).populations] == [
        {"group": None, "examinees": 0, "mean": 0, "sd": 1}
    ]
    for k in range(80):
        group, theta = [("low", -1.0), ("high", 1.0)][k % 2]
        client.arrive(name, f"{group}{k}", ability(theta + k % 7 / 4 - 0.75, group=group))
    everyone, high, low = client.calibration(name).populations
    assert (everyone.examinees, high.group, low.group) == (80, "high", "low")
    assert (everyone.mean, high.mean, low.mean) == pytest.approx((0, 1, -1), abs=0.1)
    client.erase(name, [f"low{k}" for k in range(0, 80, 2)])
    everyone, high = client.calibration(name).populations
    assert (everyone.examinees, high.examinees) == (40, 40)
    assert everyone.mean == pytest.approx(1, abs=0.15)
