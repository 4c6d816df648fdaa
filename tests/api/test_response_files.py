"""Responses gathered elsewhere, loaded into a live calibration."""

import csv
import gzip
import io
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from calibrant.batch.calibrate import calibrate
from calibrant.client import ApiError
from calibrant.engine.methods import MethodSettings
from calibrant.formats.responses import read_responses
from calibrant.schemas.files import FileOptions, Upload
from calibrant.store import tables
from tests.programme import BANK, Person, draw, pretest, request, sit, true_b
from tests.servers import connection_to

_NOT_BLANKED = tables.examinee.c.seq != tables.BLANKED


def wide(count, items=4, mean=0.0, prefix="f", group=""):
    rng, new = random.Random(prefix), [f"new{n}" for n in range(items)]
    curves = [(item.a, item.b) for item in BANK] + [(1.2, true_b(item)) for item in new]
    lines = [["examinee_id", "group", *(item.id for item in BANK), *new]]
    for number in range(count):
        theta = rng.gauss(mean, 1)
        lines.append([f"{prefix}{number}", group, *(str(draw(rng, theta, *c)) for c in curves)])
    return Upload("\n".join(map(",".join, lines)).encode(), "wide.csv")


def long(*rows):
    return Upload("\n".join(["examinee_id,item_id,score", *rows]).encode(), "long.csv")


def exported(client, name):
    return b"".join(client.export_responses(name))


def counts(client, name):
    return [item.responses for item in client.items(name)]


@pytest.mark.parametrize("estimator", ["bayes", "mml"])
def test_a_file_alone_gives_the_estimates_of_fit_and_again_changes_nothing(client, name, estimator):
    client.create(request(name, 4, target_responses=200, estimator=estimator))
    file = wide(300, mean=0.5)
    loaded = client.upload_responses(name, file)
    assert (loaded.examinees, loaded.responses, loaded.counted) == (300, 1200, 1200)
    items, state = client.items(name), client.calibration(name)
    responses = read_responses(io.BytesIO(file.data), "")
    fitted = calibrate(BANK, responses, MethodSettings(scale=1), estimator).items
    for item, other in zip(items, fitted, strict=True):
        assert (item.status, item.responses) == ("retired", 300)
        assert abs(item.a - other.estimate.a) < 0.2 * item.se_a
        assert abs(item.b - other.estimate.b) < 0.2 * item.se_b
    assert (state.arrivals, state.examinees_from_files, state.phase) == (0, 300, "complete")
    assert state.populations[0].mean == pytest.approx(0.5, abs=0.15)

    client.act(name, "approve", ["new0"])
    before = client.items(name), client.calibration(name), exported(client, name)
    for same in (file, Upload(gzip.compress(before[2]), "export.csv.gz")):
        again = client.upload_responses(name, same)
        assert (again.examinees, again.responses, again.unchanged) == (0, 0, 300 * 34)
    assert (client.items(name), client.calibration(name), exported(client, name)) == before


def with_column(heading, *cells):
    """A long file with an examinee for each cell, who got `new0` right."""
    rows = [f"e{k},{BANK[0].id},1,\ne{k},new0,1,{cell}" for k, cell in enumerate(cells)]
    return Upload("\n".join([f"examinee_id,item_id,score,{heading}", *rows]).encode(), "long.csv")


def test_a_dry_run_leaves_out_the_rapid_guesses_that_the_load_will(client, name):
    client.create(request(name, 1, min_response_seconds=5))
    file = with_column("seconds", 1, 2, 30)
    preview = client.upload_responses(name, file, dry_run=True)
    assert preview.counted == client.upload_responses(name, file).counted == 1


def test_options_that_were_saved_as_decimals_match_a_later_key(client, name):
    client.create(request(name, 1))
    client.upload_responses(name, with_column("response", "2.0", "2", "3.0", '"2,000"'))
    statistics = client.change_item(name, "new0", key="2").statistics
    assert statistics.p_value == 0.5
    assert [each.responses for each in statistics.options] == [2, 1, 1]


def test_a_later_file_counts_on_retired_items_and_gets_its_own_population(client, http, name):
    client.create(request(name, 4, target_responses=100))
    client.upload_responses(name, wide(150, group="x"))
    errors = [item.se_b for item in client.items(name)]
    client.upload_responses(name, wide(250, mean=1, prefix="g", group="y"))
    assert counts(client, name) == [400] * 4
    assert all(item.se_b < se for item, se in zip(client.items(name), errors, strict=True))
    means = {each.group: each.mean for each in client.calibration(name).populations}
    assert means["y"] - means["x"] == pytest.approx(1, abs=0.3)
    assert http.get(f"/v1/calibrations/{name}/items/new0/curve").json()["responses"] == 400


def test_files_and_exams_share_items_but_not_traffic(client, http, name):
    client.create(request(name, 4, target_responses=60, items_per_examinee=4))
    sit(client, name, range(5))
    client.upload_responses(name, wide(50))
    sit(client, name, range(5, 12))
    assert counts(client, name) == [60] * 4
    traffic = http.get(f"/v1/calibrations/{name}/progress").json()["traffic"]
    assert sum(traffic["arrivals"]) == pytest.approx(12, abs=0.1)
    rows = list(csv.DictReader(exported(client, name).decode().splitlines()))
    sources = [row["source"] for row in rows if row["item_id"] == "new0"]
    assert sources == [""] * 5 + ["file-1"] * 50 + [""] * 5


def test_corrections_and_erasure_cover_a_files_responses(client, http, name):
    client.create(request(name, 4))
    client.upload_responses(name, wide(60))
    assert client.void(name, ["f1"]).responses == 4
    assert client.erase(name, ["f2"]).responses == 4
    flipped = http.post(
        f"/v1/calibrations/{name}/corrections/rescore", json={"item": "new0", "reverse": True}
    )
    assert flipped.json()["responses"] == 58
    assert counts(client, name) == [58] * 4
    assert client.calibration(name).populations[0].examinees == 58
    assert b"\nf2," not in exported(client, name)
    assert "f1" not in str([entry.detail for entry in client.audit(name)])


def test_a_file_scores_pending_answers_and_says_what_it_left_out(client, name):
    client.create(request(name, pretest(1, max_score=3), items_per_examinee=1))
    for person in map(Person, range(3)):
        client.arrive(name, person.id, person.arrival())
        client.answer(name, person.id, "new0", None, 30, pending=True)
    client.void(name, ["e2"])
    loaded = client.upload_responses(name, long("e0,new0,3", "e2,new0,1", "stranger,new0,2"))
    assert (loaded.responses, loaded.counted, loaded.left_out) == (2, 1, 1)
    assert "row 4" in loaded.warnings[0]
    item = client.item(name, "new0")
    assert (item.responses, item.pending, item.omitted) == (1, 1, 0)
    assert client.answer(name, "e0", "new0", 3).reason == "done"
    with pytest.raises(ApiError, match="different answer"):
        client.answer(name, "e0", "new0", 2)


def test_a_bad_file_is_refused_by_row_and_stores_nothing(client, name):
    client.create(request(name, 2))
    client.upload_responses(name, long("z,op0,1", "z,new0,1"))
    before = exported(client, name), client.calibration(name)
    sound = [f"a{n},{item},1" for n in range(400) for item in ("op0", "new0")]
    for row, status, cause in [
        ("z,new0,0", 409, "row 802: examinee 'z' has the score 0 on item 'new0', where 1 is"),
        ("z,op0,0", 409, "row 802: examinee 'z' has the score 0 on item 'op0'"),
        ("z,op1,0", 409, "row 802: examinee 'z' is stored with no score"),
        ("z,new1,2", 422, "row 802: item 'new1' is scored 0 to 1, not 2"),
        ("y,op1,2", 422, "row 802: item 'op1' is scored 0 to 1, not 2"),
        ("z,other,1", 422, "row 802: item 'other' is neither"),
        ("..,op0,1", 422, "An id may not be"),
    ]:
        with pytest.raises(ApiError, match=cause) as refusal:
            client.upload_responses(name, long(*sound, row))
        assert refusal.value.status == status
    with pytest.raises(ApiError, match="Nothing was loaded"):
        client.upload_responses(name, long("y,new0,1"))
    with pytest.raises(ApiError, match="over the limit"):
        client.upload_responses(name, Upload(gzip.compress(b"id,op0\n" + b"\n" * 2**22), "f"))
    assert (exported(client, name), client.calibration(name)) == before


def test_files_without_ids_hold_different_examinees(client, name):
    client.create(request(name, 1))
    for data in (b"op0,new0\n1,1\n0,0\n", b"op0,new0\n0,1\n1,0\n", b"op0,new0\n1,1\n0,0\n"):
        client.upload_responses(name, Upload(data, "f"))
    assert counts(client, name) == [4]


def test_the_command_loads_a_file(service, client, name, tmp_path):
    client.create(request(name, 1))
    (file := tmp_path / "scores.csv").write_bytes(long("a,op0,1", "a,new0,1", "b,new0,1").data)
    command = [sys.executable, "-m", "calibrant", "add-responses", name, file, "--url", service.url]
    environment = os.environ | {"CALIBRANT_ADMIN_KEY": service.key}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert "Pretest responses added: 1," in done.stdout
    assert "Left out: 1 responses, the first in row 4" in done.stderr


def wait_for_rows(url):
    for _ in range(3000):
        with connection_to(url) as connection:
            if connection.scalar(select(func.count()).select_from(tables.response)):
                return
        time.sleep(0.005)


@pytest.mark.long
def test_an_exam_that_takes_a_staged_id_wins_and_the_load_leaves_no_rows(
    start_service, new_database
):
    url = new_database()
    with start_service(url).client() as client, ThreadPoolExecutor(1) as thread:
        client.create(request("c", 4))
        upload = thread.submit(client.upload_responses, "c", wide(4000))
        wait_for_rows(url)
        assert client.arrive("c", "f0", Person(0).arrival()).next_item is not None
        assert upload.exception().code == "load_interrupted"
        assert counts(client, "c") == [0] * 4
    with connection_to(url) as connection:
        assert connection.scalars(select(tables.examinee.c.id).where(_NOT_BLANKED)).all() == ["f0"]


@pytest.mark.long
def test_a_kill_in_mid_load_counts_nothing_and_the_same_file_finishes(start_service, new_database):
    url, file = new_database(), wide(2500)
    first = start_service(url)
    with first.client(0) as client, ThreadPoolExecutor(1) as thread:
        client.create(request("c", 4))
        upload = thread.submit(client.upload_responses, "c", file)
        wait_for_rows(url)
        first.process.kill()
        first.process.wait()
        assert isinstance(upload.exception(), ApiError)
    with start_service(url).client() as client:
        assert counts(client, "c") == [0] * 4
        assert exported(client, "c").count(b"\n") == 1
        # An id that was staged is still free for an exam.
        state = client.arrive("c", "f0", Person(0).arrival())
        client.answer("c", "f0", state.next_item, 1)
        assert exported(client, "c").count(b"\n") == 1 + 31
        client.erase("c", ["f0"])
        assert client.upload_responses("c", file).counted == 9_996  # less the one erased
        assert [(item.responses, item.status) for item in client.items("c")] == [
            (2499, "retired")
        ] * 4
    with connection_to(url) as connection:
        assert connection.scalar(select(func.count()).where(_NOT_BLANKED)) == 2499


def test_options_say_how_a_file_is_read_and_inspection_shows_it(client, name):
    client.create(request(name, 1))
    options = FileOptions(
        layout="fixed",
        columns={"examinee_id": "1-4", "responses": "6-8"},
        item_ids=[BANK[0].id, BANK[1].id, "new0"],
        key=list("cab"),
        missing=["*"],
        encoding="cp1252",
    )
    file = Upload("Zoé  c*b\ns2   aad\n".encode("cp1252"), "strings.dat", options)
    seen = client.inspect(file, which="responses", limit=2)
    assert (seen.count, seen.examinees, seen.response_count) == (3, 2, 5)
    assert [(r.examinee_id, r.item_id, r.score, r.response) for r in seen.responses] == [
        ("Zoé", "new0", 1, "b"),
        ("Zoé", BANK[0].id, 1, "c"),
    ]
    client.upload_responses(name, file)
    rows = csv.DictReader(io.StringIO(exported(client, name).decode()))
    new = {row["examinee_id"]: row["score"] for row in rows if row["item_id"] == "new0"}
    assert new == {"Zoé": "1", "s2": "0"}

    extra = Upload(b"id,item,score,site\ns2,new0,0,x", "more.csv")
    assert client.upload_responses(name, extra).warnings == ["more.csv: columns left out: site."]
