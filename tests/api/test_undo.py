"""Corrections, their dry runs and their undoing, against scores worked out here."""

import csv
import io
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from sqlalchemy import text

from calibrant.client import ApiError
from calibrant.schemas.corrections import Rescore
from calibrant.schemas.files import Upload
from tests.marks import long_after
from tests.programme import BANK, Person, ability, request, sit
from tests.servers import connection_to


def exported(client, name):
    return b"".join(client.export_responses(name, "long"))


def counted(client, name, role="pretest"):
    rows = csv.DictReader(io.StringIO(exported(client, name).decode()))
    return {
        (row["examinee_id"], row["item_id"]): int(row["score"])
        for row in rows
        if (row["role"], row["counted"]) == (role, "1")
    }


def refusal(call, *arguments):
    with pytest.raises(ApiError) as error:
        call(*arguments)
    return error.value.status, error.value.code


class Book:
    """What should count, found by going through all that happened, less what was undone."""

    def __init__(self):
        self.steps, self.undone = [], set()

    def counted(self):
        scores, sent, limit, voided = {}, {}, 0, set()
        for correction_id, kind, *what in self.steps:
            if correction_id in self.undone:
                continue
            if kind == "answer":
                key, score, seconds = what
                sent[key] = score, seconds
                if seconds >= limit:
                    scores[key] = score
            elif kind == "void":
                voided.update(what)
            elif kind == "rapid":
                [limit] = what
                scores = {key: score for key, score in scores.items() if sent[key][1] >= limit}
            elif kind == "reverse":
                scores |= {key: 1 - sent[key][0] for key in scores if key[1] in what}
            elif kind == "drop":
                scores = {key: score for key, score in scores.items() if key[1] not in what}
            else:
                scores |= {key: score for key, score in what if key in scores}
        return {key: score for key, score in scores.items() if key[0] not in voided}


@pytest.mark.parametrize("seed", long_after(1, range(2)))
def test_undoing_in_any_order_leaves_what_the_other_corrections_give(client, name, seed):
    client.create(request(name, 3, target_responses=1000, quality_checks=False))
    rng, book, made, erased = random.Random(seed), Book(), [], set()

    def correct(dry_run, kind, item, key):
        if kind == "undo":
            return client.undo(name, rng.choice(made), dry_run=dry_run), None
        if kind in ("void", "erase"):
            return getattr(client, kind)(name, [key[0]], dry_run=dry_run), ("void", key[0])
        if kind == "rapid":
            seconds = rng.choice([0, 3, 6, 60])
            return client.leave_out_rapid_guesses(name, seconds, dry_run=dry_run), (kind, seconds)
        how, step = (
            ({"scores": {key[0]: 1}}, (key, 1)) if kind == "scores" else ({kind: True}, item)
        )
        return client.rescore(name, Rescore(item=item, **how), dry_run), (kind, step)

    for person in map(Person, range(25)):
        for item in client.arrive(name, person.id, person.arrival(prefetch=True)).items:
            score, seconds = person.score(item), rng.uniform(1, 12)
            client.answer(name, person.id, item, score, seconds)
            book.steps.append((None, "answer", (person.id, item), score, seconds))
        kinds = ["void", "erase", "rapid", "reverse", "drop", "scores", *["undo"] * 4 * bool(made)]
        answered = (step[2] for step in book.steps if step[1] == "answer")
        key = rng.choice([each for each in answered if each[0] not in erased])
        kind, state, before = rng.choice(kinds), rng.getstate(), book.counted()
        preview, _ = correct(True, kind, key[1], key)
        assert (preview.id, counted(client, name)) == (None, before)
        rng.setstate(state)
        reply, step = correct(False, kind, key[1], key)
        if step is None:
            book.undone.add(reply.id)
        else:
            book.steps.append((reply.id, *step))
            if kind == "erase":
                erased.add(key[0])
            else:
                made.append(reply.id)
        after = book.counted()
        changed = sum(before.get(key) != after.get(key) for key in before | after)
        assert counted(client, name) == after, person
        assert (preview.responses, preview.items) == (changed, reply.items)
        by_item = Counter(item for _, item in after)
        assert +Counter({item.id: item.responses for item in client.items(name)}) == by_item


def test_a_typo_in_the_limit_is_undone_with_its_estimates_and_history(client, name):
    client.create(request(name, 2, target_responses=30))
    for person in map(Person, range(30)):
        for item in client.arrive(name, person.id, person.arrival(prefetch=True)).items:
            client.answer(name, person.id, item, person.score(item), 20)
    before, rows = client.items(name), exported(client, name)

    typo = client.leave_out_rapid_guesses(name, 300, note="meant 3")
    assert [(item.responses, item.a) for item in client.items(name)] == [(0, None)] * 2
    assert client.leave_out_rapid_guesses(name, 300).id == typo.id  # as when a reply was lost
    assert client.undo(name, typo.id, note="sorry").responses == typo.responses == 60
    assert client.undo(name, typo.id).responses == 0

    assert (exported(client, name), client.calibration(name).min_response_seconds) == (rows, 0)
    for was, now in zip(before, client.items(name), strict=True):
        assert (now.status, now.flags, now.responses) == ("retired", was.flags, 30)
        assert (now.a, now.b) == pytest.approx((was.a, was.b), abs=0.05)
    [listed] = client.corrections(name)
    assert (listed.id, listed.kind, listed.note, listed.undone) == (
        typo.id,
        "rapid_guesses",
        "meant 3",
        True,
    )
    told = [e for e in client.events(name, "new0") if e.after.get("correction") == typo.id]
    assert [(e.kind, e.note, e.after["responses"]) for e in told] == [
        ("corrected", "meant 3", 0),
        ("undone", "sorry", 30),
    ]
    assert refusal(client.undo, name, typo.id + 10**6) == (404, "correction_not_found")
    assert refusal(client.undo, name, 1) == (404, "correction_not_found")


def test_a_correction_takes_in_the_answers_that_come_while_it_is_made(client, name):
    client.create(request(name, 2, target_responses=1000, quality_checks=False))
    with ThreadPoolExecutor(1) as thread:
        exams = thread.submit(sit, client, name, range(40))
        while not exams.done():
            client.undo(name, client.rescore(name, Rescore(item="new0", drop=True)).id)
            client.rescore(name, Rescore(item="new1", drop=True))
        exams.result()
    by_item = Counter(item for _, item in counted(client, name))
    assert [item.responses for item in client.items(name)] == [40, by_item["new1"]]


def test_an_erased_examinee_comes_back_by_no_undo_or_file(service, client, name):
    client.create(request(name, 1))
    file = Upload(b"examinee_id,op1,op2,new0\nanna-k,1,0,1\nboris-m,0,1,0\n", "paper.csv")
    client.upload_responses(name, file)
    client.rescore(name, Rescore(item="new0", scores={"anna-k": 0, "boris-m": 0}))
    void = client.void(name, ["anna-k", "boris-m"])
    erasure = client.erase(name, ["anna-k", "nobody"])
    assert (erasure.examinees, erasure.responses) == (1, 0)
    assert refusal(client.undo, name, erasure.id) == (409, "erasure_is_final")
    assert client.undo(name, void.id).responses == 1
    again = client.upload_responses(name, file)
    assert (again.examinees, "1 examinees whose ids" in again.warnings[-1]) == (0, True)
    assert counted(client, name) == {("boris-m", "new0"): 0}
    told = client.events(name), client.audit(name), client.corrections(name), exported(client, name)
    assert "anna" not in repr(told)
    with connection_to(service.database_url) as connection:
        own = (
            f"SELECT fact FROM event JOIN calibration c ON calibration = c.number AND id = '{name}'"
        )
        assert sum('"scores":{"1":0}' in fact for fact in connection.scalars(text(own))) == 1

    for _ in range(2):  # an exam may use the id again
        assert client.arrive(name, "anna-k", ability()).next_item == "new0"
        assert client.erase(name, ["anna-k"]).examinees == 1
    client.change(name, closed=True)
    client.delete(name)


def test_a_wrong_operational_key_is_corrected_up_to_when_it_was_mended(client, name):
    client.create(request(name, 1))
    right = {}
    for person in map(Person, range(4)):
        if person.number == 3:
            mended = datetime.now(UTC)
        sit(client, name, [person.number])
        right |= {(person.id, r["item_id"]): r["score"] for r in person.arrival().responses}
    client.arrive(name, "estimate", ability())
    wrong = right | {(f"e{k}", "op3"): 1 - right[f"e{k}", "op3"] for k in range(3)}

    reply = client.rescore(name, Rescore(item="op3", reverse=True, before=mended))
    assert (reply.responses, reply.items[0].changed, reply.warnings) == (3, 0, [])
    assert counted(client, name, "operational") == wrong
    client.undo(name, reply.id)
    assert counted(client, name, "operational") == right

    reply = client.rescore(name, Rescore(item="op3", drop=True))
    assert (reply.responses, reply.warnings[0][:41]) == (
        4,
        "1 examinees sent only an ability estimate",
    )
    client.rescore(name, Rescore(item="op4", scores={"e1": 1 - right["e1", "op4"]}))
    expected = {key: score for key, score in right.items() if key[1] != "op3"}
    assert counted(client, name, "operational") == expected | {
        ("e1", "op4"): 1 - right["e1", "op4"]
    }
    for scores, cause in ({"estimate": 1}, "response_not_found"), ({"e1": 2}, "invalid_request"):
        assert refusal(client.rescore, name, Rescore(item="op4", scores=scores))[1] == cause


def test_a_decision_on_many_items_is_one_correction_for_each(client, name):
    ids = [f"new{k}" for k in range(25)]
    client.create(request(name, len(ids), target_responses=500))
    header = ["examinee_id", *(item.id for item in BANK), *ids]
    rows = [
        [person.id, *(each["score"] for each in person.arrival().responses)]
        + [1 - person.score(item) for item in ids]
        for person in map(Person, range(200))
    ]
    table = "\n".join(",".join(map(str, row)) for row in [header, *rows])
    client.upload_responses(name, Upload(table.encode(), "paper.csv"))
    with pytest.raises(ApiError, match="no pretest item 'gone'"):
        client.act(name, "resume", [*ids, "gone"], decision="rescore")
    assert client.corrections(name) == []
    resumed = client.act(name, "resume", ids, decision="rescore")
    assert {(item.status, item.needs_decision) for item in resumed} == {("active", False)}
    assert [each.detail["item"] for each in client.corrections(name)] == ids
    assert counted(client, name) == {
        (f"e{k}", i): Person(k).score(i) for k in range(200) for i in ids
    }
