"""Changing plans in a running calibration: its settings, its window and its items."""

import csv

import pytest

from calibrant.client import ApiError
from calibrant.engine.fixed_settings import FIXED
from calibrant.engine.inputs.items import PretestItem
from calibrant.schemas.corrections import Rescore
from calibrant.schemas.files import Upload
from tests.programme import Person, ability, pretest, request, sit


def refusal(call, *arguments, **fields):
    with pytest.raises(ApiError) as caught:
        call(*arguments, **fields)
    return caught.value


def progress(client, name):
    return [(item.status, item.responses, item.target_responses) for item in client.items(name)]


def test_a_new_n_holds_for_open_items_and_a_lower_one_retires_them(client, name):
    client.create(request(name, 3, target_responses=20))
    sit(client, name, range(15))
    client.act(name, "pause", ["new1"])
    client.act(name, "retire", ["new2"])
    assert client.change(name, "More time", target_responses=40).target_responses == 40
    sit(client, name, range(15, 33))
    assert progress(client, name) == [("active", 33, 40), ("paused", 15, 40), ("retired", 15, 20)]
    client.change(name, target_responses=30)
    assert progress(client, name) == [("retired", 33, 30), ("paused", 15, 30), ("retired", 15, 20)]
    assert [client.estimates(name, item)[-1].responses for item in ("new0", "new2")] == [33, 15]
    first, _ = [each for each in client.events(name, "new1") if each.kind == "settings_changed"]
    assert (first.before, first.after) == ({"target_responses": 20}, {"target_responses": 40})
    assert first.note == "More time"


def test_answers_that_found_no_place_count_once_n_rises(client, name):
    client.create(request(name, 1, target_responses=12))
    people = list(map(Person, range(12)))
    for person in people:
        client.arrive(name, person.id, person.arrival())
    client.change(name, target_responses=4)
    for person in people[:3]:
        client.answer(name, person.id, "new0", person.score("new0"))
    client.act(name, "pause", ["new0"])
    for person in people[3:]:
        client.answer(name, person.id, "new0", person.score("new0"))
    client.void(name, ["e5"])
    client.rescore(name, Rescore(item="new0", reverse=True))
    assert progress(client, name) == [("paused", 4, 4)]

    def counted():
        rows = csv.DictReader(b"".join(client.export_responses(name)).decode().splitlines())
        return {
            r["examinee_id"]: int(r["score"])
            for r in rows
            if r["item_id"] == "new0" and r["counted"] == "1"
        }

    client.change(name, target_responses=7)
    reversed_scores = {each.id: 1 - each.score("new0") for each in people if each.id != "e5"}
    assert counted() == dict(list(reversed_scores.items())[:7])
    assert client.act(name, "resume", ["new0"])[0].status == "retired"
    client.act(name, "reopen", ["new0"], 20)
    assert (progress(client, name), counted()) == ([("active", 11, 20)], reversed_scores)
    assert client.estimates(name, "new0")[-1].responses == 11
    placed = [each.after for each in client.events(name, "new0") if each.kind == "responses_placed"]
    assert placed == [{"counted": 3}, {"counted": 4}]


def test_examinees_keep_the_number_of_items_they_arrived_under(client, name):
    client.create(request(name, items_per_examinee=1))
    item = client.arrive(name, "early", ability(provisional=True)).next_item
    client.change(name, items_per_examinee=3, selector="random")
    assert client.answer(name, "early", item, 1).reason == "done"
    assert client.arrive(name, "early", ability(0.5)).next_item is None
    assert [len(items) for items in sit(client, name, range(2))] == [3, 3]


def test_what_is_refused_changes_nothing_and_names_the_cause(client, http, name):
    items = [*pretest(3, set="passage"), PretestItem(id="new3", max_score=2)]
    state = client.create(request(name, items))
    fixed = refusal(client.change, name, scale=1.7, target_responses=9)
    assert (fixed.code, FIXED["scale"] in fixed.detail) == ("fixed_setting", True)
    assert refusal(client.change, name, items_per_examinee=2).code == "ungivable_set"
    assert refusal(client.change, name, target_se=0.1, target_responses=50).status == 422
    for body in ({"target_responses": None}, {"target_responses": 0}, {"unknown": 1}):
        assert http.patch(f"/v1/calibrations/{name}", json=body).status_code == 422
    assert client.change(name, **state.model_dump(include=set(FIXED))) == state
    assert refusal(client.change_item, name, "new0", max_score=3).code == "fixed_field"
    assert refusal(client.change_item, name, "new0", enemies=["new1"]).code == "ungivable_set"
    assert client.events(name)[-1].kind == "added"


def test_a_closed_calibration_takes_answers_and_gives_nothing(client, name):
    client.create(request(name))
    item = client.arrive(name, "under-way", ability()).next_item
    assert client.change(name, closed=True).closed
    turned_away = client.arrive(name, "late", ability())
    assert (turned_away.next_item, turned_away.reason) == (None, "closed")
    assert client.answer(name, "under-way", item, 1).reason == "closed"
    assert client.item(name, item).responses == 1
    client.change(name, closed=False)
    assert client.arrive(name, "late", ability()).reason == "closed"
    assert client.arrive(name, "next", ability()).next_item is not None
    assert [event.kind for event in client.events(name)[-2:]] == ["closed", "opened"]


def test_an_item_s_new_description_decides_who_gets_it(client, name):
    client.create(request(name, 4, items_per_examinee=4, content_limits={"algebra": 0}))
    client.change_item(name, "new0", content="algebra")
    client.change_item(name, "new1", groups=["x"])
    changed = client.change_item(name, "new2", "It gives new3 away", enemies=["new3"], label="Sums")
    assert (changed.label, changed.enemies) == ("Sums", ["new3"])
    assert {tuple(items) for items in sit(client, name, range(8))} <= {("new2",), ("new3",)}
    assert "new1" in sit(client, name, [8], group="x")[0]
    event = client.events(name, "new2")[-1]
    assert (event.kind, event.note) == ("changed", "It gives new3 away")
    assert event.before == {"label": None, "enemies": []}


def test_a_new_key_rescores_the_options_and_can_be_undone(client, name):
    client.create(request(name, pretest(2, key="A")))
    for person in map(Person, range(20)):
        for item in client.arrive(name, person.id, person.arrival(prefetch=True)).items:
            option = "ABCC"[person.number % 4]
            named = {"response": option} if item == "new0" else {}
            client.answer(name, person.id, item, int(option == "A"), **named)

    def key_and_p(item):
        return item.key, item.statistics.p_value

    assert refusal(client.change_item, name, "new0", key="C", max_score=2).code == "fixed_field"
    assert refusal(client.change_item, name, "new0", key="E", label="x").code == "unknown_option"
    assert key_and_p(client.item(name, "new0")) == ("A", 0.25)
    for _ in range(2):
        assert key_and_p(client.change_item(name, "new0", key="C", label="Sums")) == ("C", 0.5)
    assert key_and_p(client.change_item(name, "new1", key="C")) == ("C", 0.25)
    [corrected] = [each for each in client.events(name, "new0") if each.kind == "corrected"]
    client.undo(name, corrected.after["correction"])
    assert key_and_p(client.item(name, "new0")) == ("A", 0.25)


def test_an_approval_shows_when_it_is_outdated_and_can_be_taken_back(client, name):
    client.create(request(name, 1))
    sit(client, name, range(60))
    [retired] = client.act(name, "retire", ["new0"])
    assert (retired.status, retired.responses, retired.refitting) == ("retired", 60, False)
    client.act(name, "approve", ["new0"])
    client.change_item(name, "new0", label="Sums")
    assert (client.bank(name)[-1].label, client.bank(name)[-1].b) == ("Sums", retired.b)

    right = [person.id for person in map(Person, range(60)) if person.score("new0")]
    client.void(name, right[:10])
    assert "moved_since_approval" in client.item(name, "new0").flags
    [again] = client.act(name, "approve", ["new0"])
    assert "moved_since_approval" not in again.flags
    assert client.bank(name)[-1].b == again.b != retired.b

    for _ in range(2):
        assert client.act(name, "unapprove", ["new0"], note="Too early")[0].status == "retired"
    assert "new0" not in [item.id for item in client.bank(name)]
    assert (client.events(name)[-1].kind, client.events(name)[-1].note) == (
        "unapproved",
        "Too early",
    )


def test_a_dry_run_says_what_an_upload_would_do_and_stores_nothing(client, name):
    client.create(request(name, 2, items_per_examinee=1))
    [[given]] = sit(client, name, [1])
    client.void(name, ["e1"])
    other = ({"new0", "new1"} - {given}).pop()
    rows = f"examinee_id,item_id,score\ne1,{other},1\nf1,op1,1\nf1,new0,0\nf2,new0,1\n"
    responses, items = Upload(rows.encode(), "r.csv"), Upload(b"id\nnew1\nnew2\n", "i.csv")
    uploads = [
        lambda **how: client.upload_responses(name, responses, **how),
        lambda **how: client.upload(name, "items", items, **how),
        lambda **how: client.add_items(name, pretest(2, 3, enemies=["unknown"]), **how),
    ]
    before = client.events(name), client.audit(name), client.calibration(name)
    previews = [upload(dry_run=True) for upload in uploads]
    assert refusal(client.add_items, name, pretest(1, label="Other"), dry_run=True).status == 409
    assert (client.events(name), client.audit(name), client.calibration(name)) == before
    assert (previews[0].responses, previews[0].counted_by_item) == (2, {"new0": 1})
    assert [upload(note="From the pilot") for upload in uploads] == previews
    assert [event.note for event in client.events(name)[-4:]] == ["From the pilot"] * 4


def test_many_items_are_added_all_or_none_with_their_sets_whole(client, name):
    client.create(request(name, 1))
    items = [*pretest(1, 1, set="passage"), *pretest(1100, 2), *pretest(1, 1102, set="passage")]
    assert refusal(client.add_items, name, [*items, PretestItem(id="op1")]).code == "item_exists"
    assert len(client.items(name)) == 1
    assert client.add_items(name, items).added == 1102
    first, *_ = (each.detail["items"] for each in client.audit(name) if each.action == "add_items")
    assert {"new1", "new1102"} < set(first) < {item.id for item in client.items(name)}


def test_an_action_on_many_items_moves_all_or_none_and_admits_none_of_them(client, name):
    client.create(request(name, 1200, max_items_in_field=5))
    ids = [f"new{n}" for n in range(1199)]
    client.act(name, "retire", ["new1198"])
    assert refusal(client.act, name, "pause", ids).code == "wrong_status"
    assert client.calibration(name).items_by_status["paused"] == 0
    assert [item.id for item in client.act(name, "withdraw", ids)] == ids
    assert client.calibration(name).items_by_status["withdrawn"] == 1199
    assert [event.item for event in client.events(name) if event.kind == "admitted"] == ["new1199"]
