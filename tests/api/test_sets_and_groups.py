"""Sets and eligibility through a service: files in and out, progress and starved items."""

import pytest

from calibrant.engine.inputs.items import PretestItem
from calibrant.formats.items import read_pretest
from calibrant.schemas.files import Upload
from tests.programme import Person, ability, pretest, request, sit

FILE = b"""item_id,set,groups,requires,unit
new0,fox,3|4,op1;op2,u
new1,fox,3|4,,u
new2,,grade 5/6|,,u
new3,NA,,,u
"""


def design(items):
    return [(item.set, item.groups, item.requires) for item in items]


@pytest.mark.parametrize("layout", ["csv", "xlsx", "json"])
def test_item_files_carry_sets_groups_and_requires_in_and_out(client, name, layout):
    client.create(request(name, 0))
    client.upload(name, "items", Upload(FILE, "items.csv"))
    expected = [
        ("fox", ["3", "4"], ["op1", "op2"]),
        ("fox", ["3", "4"], []),
        (None, ["grade 5/6"], []),
        (None, [], []),
    ]
    assert design(client.items(name)) == expected
    assert design(read_pretest(client.export_items(name, layout), "out")) == expected


def test_a_unit_is_a_set_only_where_that_is_asked_for():
    file = b"item_id,unit\nq1,R055\n"
    assert [read_pretest(file, "f", asked)[0].set for asked in (False, True)] == [None, "R055"]


def test_a_set_comes_one_item_at_a_time_or_all_at_once(client, name):
    client.create(request(name, pretest(3, set="fox")))
    state = client.arrive(name, "one", ability(items_per_examinee=4))
    assert (state.next_item, state.remaining, state.items) == ("new0", 4, None)
    assert client.answer(name, "one", "new0", 1).next_item == "new1"
    assert client.arrive(name, "all", ability(prefetch=True)).items == ["new0", "new1", "new2"]
    assert client.arrive(name, "none", ability(items_per_examinee=0)).reason == "done"


def test_an_ungivable_set_is_refused_and_nothing_is_stored(client, http, name):
    client.create(request(name, 0))
    items = [{"id": "lone"}, *({"id": f"q{k}", "set": "fox"} for k in range(6))]
    reply = http.post(f"/v1/calibrations/{name}/items", json={"items": items})
    assert (reply.status_code, client.items(name)) == (422, [])
    assert "it has 6 items, and items_per_examinee is 5" in reply.json()["detail"]


def test_items_that_no_arrival_can_get_are_starved_until_one_can(client, http, name):
    items = [
        *pretest(1),
        *pretest(1, 1, groups=["3"], set="fox"),
        *pretest(1, 2, set="fox"),
        PretestItem(id="new3", enemies=["op1"]),
        PretestItem(id="new4", requires=["op77"]),
    ]
    created = client.create(request(name, items, target_responses=30))
    assert "Required items that are not in the operational bank: op77." in created.warnings
    assert not any(item.starved for item in client.items(name))
    sit(client, name, range(24), group="4")
    progress = http.get(f"/v1/calibrations/{name}/progress").json()
    assert progress["starved"] == ["new1", "new2", "new3", "new4"]
    assert (progress["examinees_needed"], progress["seconds_left"]) == (6, None)
    assert client.item(name, "new2").starved

    sit(client, name, [24], group="3")
    assert [item.id for item in client.items(name) if item.starved] == ["new3", "new4"]
    client.act(name, "withdraw", ["new3", "new4"])
    progress = http.get(f"/v1/calibrations/{name}/progress").json()
    assert (progress["starved"], progress["examinees_needed"]) == ([], 29 * 25)
    assert progress["seconds_left"] > 0


def test_two_items_that_give_each_other_away_are_flagged(client, name):
    client.create(request(name, pretest(3, set="fox"), target_responses=80))
    sit(client, name, range(80), lambda p, item: Person.score(p, item.replace("new2", "new1")))
    items = client.items(name)
    assert ["dependent" in item.flags for item in items] == [False, True, True]
    assert "'new2' (residual correlation" in items[1].findings[-1].evidence
