"""The option chosen: storing it, exporting it, and what it says of the key."""

import csv
import io

import pytest

from calibrant.batch.calibrate import calibrate
from calibrant.client import ApiError
from calibrant.engine.methods import MethodSettings
from calibrant.formats.responses import read_responses
from calibrant.schemas.corrections import Rescore
from calibrant.schemas.files import Upload
from tests.programme import BANK, Person, ability, pretest, request, sit


def exported(client, name):
    text = b"".join(client.export_responses(name)).decode()
    return [row for row in csv.DictReader(io.StringIO(text)) if row["role"] == "pretest"]


def test_options_are_stored_counted_and_exported(client, http, name):
    client.create(request(name, pretest(1, key=2)))
    sent = [(1, "2"), (0, "=b"), (0, "=B "), (0, None), (None, "blank")]
    for k, (score, option) in enumerate(sent):
        client.arrive(name, f"e{k}", ability(1 - k))
        client.answer(name, f"e{k}", "new0", score, response=option)
    url = f"/v1/calibrations/{name}/examinees/e0/responses/new0"
    assert http.put(url, json={"score": 1, "response": 2}).status_code == 200
    assert http.put(url, json={"score": 1, "response": 3}).status_code == 409
    assert http.put(url, json={"score": 1, "response": ""}).status_code == 422
    assert [row["response"] for row in exported(client, name)][:2] == ["2", "'=b"]
    item = client.item(name, "new0")
    assert item.key == "2"
    right, wrong = item.statistics.options
    assert (right.option, right.is_key, right.share) == ("2", True, pytest.approx(1 / 3))
    assert (wrong.option, wrong.is_key, wrong.responses) == ("=B ", False, 2)
    assert right.share_by_ability == [None, None, 0, 0, 1]
    assert item.statistics.options_by_ability == [0, 0, 1, 1, 1]


def test_a_late_score_keeps_the_option_of_its_answer(client, name):
    client.create(request(name, 1))
    client.arrive(name, "e", ability())
    client.answer(name, "e", "new0", None, pending=True, response="B")
    assert exported(client, name)[0]["response"] == "B"
    with pytest.raises(ApiError, match="different answer"):
        client.answer(name, "e", "new0", 1, response="C")
    for _ in range(2):
        client.answer(name, "e", "new0", 1)
    assert [each.option for each in client.item(name, "new0").statistics.options] == ["B"]


def test_fit_on_the_export_has_the_options_times_and_omissions(client, name):
    client.create(request(name, 2))
    for person in map(Person, range(40)):
        state = client.arrive(name, person.id, person.arrival(prefetch=True))
        for item in state.items:
            score = None if person.number < 3 else person.score(item)
            option = None if score is None else "A" if score else "BC"[person.number % 2]
            client.answer(
                name, person.id, item, score, person.number + 0.1, not person.number, option
            )
    export = b"".join(client.export_responses(name))
    client.create(request(f"{name}-copy", 2))
    client.upload_responses(f"{name}-copy", Upload(export, "export.csv"))
    copied, own = (client.item(each, "new0").statistics for each in (f"{name}-copy", name))
    assert (copied.seconds, copied.options[1].share) == (own.seconds, own.options[1].share)
    responses = read_responses(io.BytesIO(export), "")
    for fitted in calibrate(BANK, responses, MethodSettings(scale=1), "mml").items:
        live, found = client.item(name, fitted.id).statistics, fitted.statistics
        assert (found.omitted, found.seconds.median) == (2, 21.1)
        assert (found.omitted, found.seconds) == (live.omitted, live.seconds)
        for own, other in zip(found.options, live.options, strict=True):
            assert (own.option, own.responses) == (other.option, other.responses)
            assert own.point_biserial == pytest.approx(other.point_biserial)


def choice(number):
    """On new0, whose right option is C."""
    return "C" if Person(number).score("new0") else "ABD"[number % 3]


def answer_by_key_a(client, name, number, sends_option=True):
    option = choice(number)
    response = option if sends_option else None
    client.answer(name, f"e{number}", "new0", int(option == "A"), response=response)


def test_a_wrong_key_is_named_mended_in_one_step_and_undone(client, name):
    client.create(request(name, pretest(1, key="A")))
    for count in range(150):
        if client.arrive(name, f"e{count}", Person(count).arrival()).next_item is None:
            break
        if count > 1:  # the first two are still thinking
            answer_by_key_a(client, name, count, sends_option=count > 2)
    flagged, right = client.item(name, "new0"), [choice(k) == "C" for k in range(3, count)]
    assert (flagged.status, flagged.suggested_key, flagged.flags) == ("paused", "C", ["miskeyed"])
    assert "'C' looks like the key" in flagged.findings[0].evidence
    with pytest.raises(ApiError, match="more than two options"):
        client.act(name, "resume", ["new0"], decision="rescore")
    with pytest.raises(ApiError, match="No one chose 'E'"):
        client.rescore(name, Rescore(item="new0", key="E"))

    rekey = Rescore(item="new0", key="c")
    preview = client.rescore(name, rekey, dry_run=True)
    assert client.item(name, "new0") == flagged
    done = client.rescore(name, rekey)
    assert (
        preview.responses == done.responses == 1 + sum(choice(k) in "AC" for k in range(3, count))
    )
    assert done.warnings == ["Answers that came with no `response` can't count: 1."]
    assert client.rescore(name, rekey).id == done.id
    [item] = client.act(name, "resume", ["new0"])
    assert (item.key, item.suggested_key, item.flags, item.a > 0) == ("c", None, [], True)
    assert client.add_items(name, pretest(1, key="A")).changed == 0
    with pytest.raises(ApiError, match="A correction has set"):
        client.change_item(name, "new0", key=None)

    answer_by_key_a(client, name, 0)
    answer_by_key_a(client, name, 1, sends_option=False)
    later = next(k for k in range(count + 1, 999) if choice(k) == "C")
    client.arrive(name, f"e{later}", Person(later).arrival())
    answer_by_key_a(client, name, later)
    found = client.item(name, "new0").statistics
    assert found.responses == len(right) + 2
    assert found.p_value == pytest.approx((sum(right) + (choice(0) == "C") + 1) / found.responses)
    assert [each.option for each in found.options if each.is_key] == ["C"]
    assert [exported(client, name)[-1][column] for column in ("score", "sent_score")] == ["1", "0"]

    client.undo(name, done.id)
    item = client.item(name, "new0")
    assert (item.key, item.suggested_key, item.status) == ("A", "C", "paused")
    assert item.responses == flagged.responses + 3


@pytest.mark.parametrize(
    ("item", "cause"), [("new0", "came with a `response`"), ("new1", "0 to 2"), ("op1", "bank")]
)
def test_a_key_needs_stored_options_that_are_right_or_wrong(client, name, item, cause):
    client.create(request(name, [*pretest(1), *pretest(1, 1, max_score=2)]))
    sit(client, name, range(1))
    with pytest.raises(ApiError, match=cause):
        client.rescore(name, Rescore(item=item, key="A"))
