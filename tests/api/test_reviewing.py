"""What a reviewer's pages ask of the service: actions on items as seen, tables and exports."""

import csv
import io
from urllib.parse import unquote

import httpx
import pytest

from calibrant.client import ApiError
from calibrant.engine.inputs.items import PretestItem
from calibrant.formats.exports.results import FORMATS
from calibrant.operations.acting import ITEMS_AT_ONCE
from calibrant.schemas.corrections import Rescore
from calibrant.schemas.files import Upload
from tests.programme import BANK, Person, pretest, request, sit


@pytest.fixture
def get(http, name):
    return lambda path, **query: http.get(f"/v1/calibrations/{name}/{path}", params=query)


@pytest.fixture
def act(http, name):
    """Gives the ids of the items acted on, and the code of each that was skipped."""

    def act(action, rows, **options):
        seen = [{key: row[key] for key in ("id", "status", "flags", "verdict")} for row in rows]
        body = {"action": action, "seen": seen, **options}
        reply = http.post(f"/v1/calibrations/{name}/item-actions", json=body).json()
        return [item["id"] for item in reply["items"]], {
            each["id"]: each["code"] for each in reply["skipped"]
        }

    return act


def ids_in(table):
    return [row["id"] for row in table.json()["rows"]]


def omitting(omitted_item):
    return lambda person, item: None if item == omitted_item else person.score(item)


def reversing(reversed_item):
    return lambda person, item: abs((item == reversed_item) - person.score(item))


def test_an_action_skips_the_items_that_have_changed_since_they_were_seen(client, name, get, act):
    client.create(request(name, 4, target_responses=80))
    rows = get("item-table").json()["rows"]
    sit(client, name, range(60), omitting("new1"))
    client.act(name, "retire", ["new2"])
    unknown = rows[0] | {"id": "nothing"}
    assert act("withdraw", [*rows, unknown]) == (
        ["new0", "new3"],
        {"new1": "flags_changed", "new2": "status_changed", "nothing": "item_not_found"},
    )
    statuses = [item.status for item in client.items(name)]
    assert statuses == ["withdrawn", "active", "retired", "withdrawn"]
    assert client.audit(name)[-1].detail["items"] == ["new0", "new3"]


def test_one_item_that_cannot_take_an_action_does_not_stop_a_large_one(client, name, get, act):
    client.create(request(name, ITEMS_AT_ONCE + 10))
    client.act(name, "withdraw", ["new3"])
    rows = get("item-table", limit=1000).json()["rows"]
    client.act(name, "retire", ["new255"])
    done, skipped = act("pause", rows)
    assert skipped == {"new3": "wrong_status", "new255": "status_changed"}
    assert len(done) == client.calibration(name).items_by_status["paused"] == ITEMS_AT_ONCE + 8


def test_approval_skips_doubtful_items_and_a_decision_reaches_the_one_seen(client, name, get, act):
    settings = {"target_responses": 120, "pause_miskeyed": False}
    client.create(request(name, 3, criteria={"max_b": 3, "stop_early": False}, **settings))
    sit(client, name, range(120), reversing("new2"))
    rows = get("item-table", sort="id").json()["rows"]
    client.change(name, criteria={"min_b": (rows[0]["b"] + rows[1]["b"]) / 2})
    assert act("approve", rows) == (["new1"], {"new0": "verdict_changed", "new2": "item_flagged"})
    assert act("reopen", rows[2:], target_responses=200) == ([], {"new2": "decision_needed"})
    assert act("reopen", rows[2:], target_responses=200, decision="rescore") == (["new2"], {})
    assert client.item(name, "new2").a > 0.5


def test_a_retired_items_key_is_confirmed_and_doubted_again(client, name):
    client.create(request(name, 2, target_responses=80, pause_miskeyed=False))
    sit(client, name, range(80), reversing("new1"))
    with pytest.raises(ApiError, match="is not flagged miskeyed"):
        client.confirm_key(name, "new0")
    for is_right in (True, True, False):
        item = client.confirm_key(name, "new1", is_right, "Read it")
        assert (item.status, item.needs_decision) == ("retired", not is_right)
    events = [(event.kind, event.note) for event in client.events(name, "new1")[-2:]]
    assert events == [("key_confirmed", "Read it"), ("key_doubted", "Read it")]


def test_the_table_filters_and_sorts_by_what_a_reviewer_judges(client, name, get):
    items = [
        *pretest(2, set="fox"),
        *pretest(1, 2, groups=["4"]),
        *pretest(1, 3, groups=["5"]),
        *pretest(1, 4),
    ]
    client.create(
        request(name, items, target_responses=60, criteria={"max_b": 0.5, "stop_early": False})
    )
    sit(client, name, range(60), group="4")
    table = get("item-table", statistics=True, sort="id").json()
    assert (table["sets"], table["groups"], table["has_criteria"]) == (["fox"], ["4", "5"], True)
    assert ids_in(get("item-table", set="fox")) == ["new0", "new1"]
    assert ids_in(get("item-table", search="FOX", sort="id", descending=True)) == ["new1", "new0"]
    assert ids_in(get("item-table", group="4")) == ["new2"]
    assert ids_in(get("item-table", starved=True)) == ["new3"]
    assert ids_in(get("item-table", verdict="fail")) == ["new4"]
    assert ids_in(get("item-table", sort="verdict")) == ["new4", "new3", "new0", "new1", "new2"]

    def share_right(item):
        return sum(Person(number).score(item) for number in range(60)) / 60

    answered = {row["id"]: row["statistics"] for row in table["rows"] if row["statistics"]}
    by_share = sorted(["new0", "new1", "new2", "new4"], key=share_right)
    assert ids_in(get("item-table", sort="p_value")) == [*by_share, "new3"]
    for item in by_share:
        assert answered[item]["p_value"] == pytest.approx(share_right(item))

    client.rescore(name, Rescore(item="new0", reverse=True))
    [row] = get("item-table", statistics=True, search="new0").json()["rows"]
    assert row["statistics"]["p_value"] == pytest.approx(1 - share_right("new0"))
    sit(client, name, [60], group="5")
    get("item-table", statistics=True)
    sit(client, name, range(61, 70), group="5")
    [row] = get("item-table", statistics=True, search="new3").json()["rows"]
    assert row["statistics"]["p_value"] == client.item(name, "new3").statistics.p_value


def test_the_table_shows_the_key_that_holds(client, name, get):
    client.create(request(name, [PretestItem(id="new0", key="A")]))
    client.arrive(name, "e1", Person(1).arrival())
    client.answer(name, "e1", "new0", 0, response="B")
    client.rescore(name, Rescore(item="new0", key="B"))
    assert get("item-table").json()["rows"][0]["key"] == "B"


def test_an_item_has_neighbours_even_after_it_has_left_the_filter(client, name, get):
    client.create(request(name, 5))
    client.act(name, "pause", ["new1", "new2"])
    view = {"status": "active", "sort": "id", "descending": True}
    found = get("items/new2/neighbours", **view).json()
    assert found == {"previous": "new3", "next": "new0", "position": 3, "matching": 4}
    assert get("items/new4/neighbours", **view).json()["previous"] is None
    last = get(f"bank/{BANK[-1].id}/neighbours", sort="b").json()
    assert (last["previous"], last["next"]) == (BANK[-2].id, None)
    assert get("bank/op3").json()["b"] == BANK[3].b
    assert get("items/op3/neighbours").status_code == get("bank/new0").status_code == 404


def test_exports_hold_what_the_table_shows_under_telling_names(client, name, get):
    def file_name(reply):
        return unquote(reply.headers["content-disposition"].split("''")[1]).removeprefix(name)

    def exported(which, **view):
        reply = get(f"files/{which}", **view)
        return file_name(reply), [row["item_id"] for row in csv.DictReader(io.StringIO(reply.text))]

    client.create(request(name, 4, target_responses=80))
    sit(client, name, range(60), omitting("new1"))
    client.act(name, "pause", ["new0", "new1", "new2"])
    assert exported("items") == ("-items.csv", ["new0", "new1", "new2", "new3"])
    view = {"status": "paused", "flag": "none", "sort": "id", "descending": True}
    assert exported("items", **view) == ("-items-paused-unflagged.csv", ["new2", "new0"])
    assert exported("bank", search="op29") == ("-bank-op29.csv", ["op29"])
    replies = [get("files/bank", format=each, search="op29") for each in FORMATS]
    replies += [get("files/responses", layout=each) for each in ("long", "wide")]
    names = [file_name(reply) for reply in replies if reply.is_success]
    assert len(set(names)) == len(names) >= 10


def test_a_pretest_id_that_is_taken_is_refused_with_its_file_and_row(client, name):
    bank = Upload(b"id,a,b\nop1,1,0\nop2,1,1\n", "bank.csv")
    items = Upload(b"id\nnew1\nop2\n", "new.csv")
    message = "new.csv, row 3: The id 'op2' is already in the operational bank."
    with pytest.raises(ApiError, match=message):
        client.create_from_files({"id": name, "scale": 1}, bank, items)
    client.create_from_files({"id": name, "scale": 1}, bank, Upload(b"id\nnew1\n", "first.csv"))
    with pytest.raises(ApiError, match=message):
        client.upload(name, "items", items)
    with pytest.raises(ApiError, match=r"more\.csv, row 2: The id 'new1' is another pretest"):
        client.upload(name, "items", Upload(b"id,label\nnew1,Other\n", "more.csv"))


@pytest.mark.parametrize("role", ["admin", "viewer", "delivery"])
def test_a_key_learns_its_role_and_that_it_was_revoked(service, client, role):
    def ask(key):
        return httpx.get(f"{service.url}/v1/me", headers={"Authorization": f"Bearer {key}"})

    key = client.create_key(role, ["math"], label="Ada")
    own = {"id": key.id, "role": role, "label": "Ada", "calibrations": ["math"]}
    assert ask(key.key).json() == own
    client.revoke_key(key.id)
    assert ask(key.key).status_code == 401
    assert ask(key.key).json()["detail"].startswith("This key was revoked on 20")
    assert "revoked" not in ask("cal_unknown").json()["detail"]


def test_work_waits_on_a_complete_calibration_until_it_is_done(client, name, get, act):
    client.create(request(name, 2, target_responses=120, pause_miskeyed=False))
    sit(client, name, range(120), reversing("new1"))
    assert client.calibration(name).phase == "complete"
    assert get("waiting").json() == {"flagged": 1, "to_review": 2, "drifting": 0}
    client.act(name, "approve", ["new0"])
    client.act(name, "withdraw", ["new1"])
    assert get("waiting").json() == {"flagged": 0, "to_review": 0, "drifting": 0}

    client.void(name, [Person(number).id for number in range(40)])
    [moved] = get("item-table", flag="open").json()["rows"]
    assert (moved["flags"], moved["actions"]) == (
        ["moved_since_approval"],
        ["approve", "unapprove"],
    )
    assert get("waiting").json()["flagged"] == 1
    assert act("approve", [moved]) == (["new0"], {})
    assert get("waiting").json()["flagged"] == 0
