"""The history: who, when, why, and the values before and after."""

from calibrant.client import Client
from calibrant.schemas.bank import BankChange
from tests.programme import Person, pretest, request, sit


def test_an_item_s_life_is_told_with_keys_notes_and_values(service, client, name):
    client.create(request(name, 2, target_responses=30))
    key = client.create_key("admin", label="Ada")
    with Client(service.url, key.key) as ada:
        ada.act(name, "pause", ["new0"], note="A typo\nin the stem")
        ada.act(name, "pause", ["new0"], note="A repeat changes nothing")
    client.act(name, "resume", ["new0"])
    sit(client, name, range(30))
    [approved] = client.act(name, "approve", ["new0"], force=True)
    client.revise_bank(name, [BankChange(id="new0", b=0.25), BankChange(id="op1", a=2)])

    events = [each for each in client.events(name, "new0") if "flag" not in each.kind]
    assert [(each.kind, each.key_id) for each in events] == [
        ("added", "environment"),
        ("paused", key.id),
        ("resumed", "environment"),
        ("retired", None),
        ("bank_revised", "environment"),
        ("approved", "environment"),
        ("bank_revised", "environment"),
    ]
    paused, revised = events[1], events[-1]
    assert (paused.key_label, paused.note) == ("Ada", "A typo\nin the stem")
    assert (paused.before["status"], paused.after["status"]) == ("active", "paused")
    assert (revised.item, revised.before, revised.after) == ("new0", {"b": approved.b}, {"b": 0.25})
    whole = client.events(name)
    assert (whole[0].kind, whole[0].after["target_responses"]) == ("created", 30)
    assert [(each.item, each.before) for each in whole[-1].items][1] == ("op1", {"a": 1.5})
    assert not any(f'"e{n}"' in each.model_dump_json() for each in whole for n in range(30))


def test_polling_gives_each_event_once(client, http, name):
    def reversed_key(person, item_id):
        return person.score(item_id) ^ (item_id == "new1")

    client.create(request(name, 3, target_responses=150))
    seen, after = [], 0
    for start in range(0, 150, 50):
        client.add_items(name, pretest(1, 3 + start))
        sit(client, name, range(start, start + 50), reversed_key if start < 100 else Person.score)
        url = f"/v1/calibrations/{name}/events"
        while (page := http.get(url, params={"after": after, "limit": 2}).json())["next"]:
            seen += page["events"]
            after = page["next"]
    assert seen == [each.model_dump(mode="json") for each in client.events(name)]
    flagged, paused = client.events(name, "new1")[1:3]
    assert (flagged.kind, flagged.before, flagged.key_id) == ("flagged", {"flags": []}, None)
    assert "miskeyed" in flagged.after["flags"]
    assert paused.kind == "paused"


def test_newest_first_gives_the_same_events_backward(client, http, name):
    client.create(request(name, 250))
    client.act(name, "pause", ["new1", "new249"])
    client.add_items(name, pretest(1, 250))
    for item in (None, "new1"):
        seen, query = [], {"newest_first": True, "limit": 230} | ({"item": item} if item else {})
        while (page := http.get(f"/v1/calibrations/{name}/events", params=query).json())["next"]:
            seen += [event["id"] for event in page["events"]]
            query["after"] = page["next"]
        assert seen[::-1] == [event.id for event in client.events(name, item)]
