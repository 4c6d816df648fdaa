"""The commands that operate a service, against a real one."""

import gzip
from pathlib import Path

import pytest

from calibrant.cli.status import status
from calibrant.client import ApiError, Client
from calibrant.engine.inputs.arrival import Arrival
from tests.programme import BANK, EASINESS, ability, request, sit

pytestmark = pytest.mark.usefixtures("connected")


def row_of(table, first):
    return next(line.split() for line in table.splitlines() if line.startswith(f"{first} "))


def test_a_miskeyed_item_is_resumed_only_with_a_decision(calibrant, client, name):
    client.create(request(name, 1))
    sit(client, name, range(80), lambda person, item: 1 - person.score(item))
    assert client.item(name, "new0").needs_decision
    with pytest.raises(SystemExit, match="`rescore` reverses their scores"):
        calibrant("resume", name, "new0")
    with pytest.raises(SystemExit, match="key_is_right"):
        calibrant("resume", name, "new0", "--decision", "maybe")
    for _ in range(2):
        assert "active" in calibrant("resume", name, "new0", "--decision", "rescore")
    item = client.item(name, "new0")
    assert (item.needs_decision, item.a > 0.7) == (False, True)
    assert client.audit(name)[-1].detail["decision"] == "rescore"


def test_a_contradicted_bank_is_warned_of_until_it_is_revised(client, name, capsys):
    assert client.create(request(name, 1, operational_items=EASINESS)).warnings == []
    sit(client, name, range(60))
    [warning] = client.calibration(name).warnings
    assert warning.startswith("The bank contradicts the responses")
    status(name)
    assert warning in capsys.readouterr().err
    with pytest.raises(ApiError, match="can't be on the θ scale"):
        client.revise_bank(name, [item.model_copy(update={"b": 500}) for item in BANK])
    client.revise_bank(name, BANK)
    assert client.calibration(name).warnings == []


def test_an_items_life_from_the_command_line(calibrant, client, name):
    Path("bank.csv").write_text("id,a,b\nop1,1.2,0\n")
    Path("new.csv").write_text("item_id\n[red]x\n")
    create = f"create {name} --scale 1 --bank bank.csv --items new.csv --target-responses 2"
    further = "--set update_every=1 --set population.kind=fixed --set content_limits.algebra=2"
    said = calibrant(*create.split(), *further.split())
    assert said == f"{name} has 1 operational and 1 pretest items.\n"
    state = client.calibration(name)
    assert (state.update_every, state.population.kind) == (1, "fixed")
    assert state.content_limits == {"algebra": 2}

    assert row_of(calibrant("pause", name, "[red]x"), "[red]x")[1:4] == ["paused", "0/2", "-"]
    assert "active" in calibrant("resume", name, "[red]x")
    for score in (0, 1):
        client.arrive(name, f"e{score}", Arrival(responses=[{"item_id": "op1", "score": score}]))
        client.answer(name, f"e{score}", "[red]x", score)
    (item,) = client.items(name)
    assert row_of(calibrant("status", name), "[red]x")[1:4] == ["retired", "2/2", f"{item.a:.3f}"]
    assert row_of(calibrant("status"), name) == [name, "complete", "2", "0", "0", "1", "0", "0"]
    assert calibrant("status", name, "--flagged").split()[:3] == ["item", "flag", "evidence"]

    calibrant("export", name, "responses", "--wide", "--out", "responses.csv.gz")
    assert gzip.decompress(Path("responses.csv.gz").read_bytes()).endswith(b"e1,,,,,1,1\n")
    assert calibrant("export", name, "--format", "irtq").splitlines()[1].startswith("[red]x,2,2PLM")
    assert "approved" in calibrant("approve", name, "[red]x")
    assert f"[red]x,,{item.a},{item.b}" in calibrant("export", name, "bank")

    Path("new.csv").write_text("item_id\ny\n")
    assert calibrant("add", name, "new.csv") == "Pretest items added: 1.\n"
    assert "withdrawn" in calibrant("withdraw", name, "y")
    assert "0/9" in calibrant("reopen", name, "y", "--target-responses", 9)
    Path("bank.csv").write_text("id,a,b\nop1,1.3,0\n")
    assert "changed: 1.\n" in calibrant("revise-bank", name, "bank.csv")
    with pytest.raises(SystemExit, match="'y' is active and can't be approved"):
        calibrant("approve", name, "y")


def test_status_shows_models_and_thresholds(calibrant, client, name):
    Path("bank.csv").write_text("id,model,a,b1,b2\nop1,GRM,1.2,-1,1\n")
    Path("new.csv").write_text("item_id,max_score,model\nessay,2,PCM\n")
    create = f"create {name} --scale 1 --bank bank.csv --items new.csv --target-responses 3"
    calibrant(*create.split())
    assert row_of(calibrant("pause", name, "essay"), "essay")[3] == "pcm"
    calibrant("resume", name, "essay")
    for score in range(3):
        client.arrive(name, f"e{score}", Arrival(responses=[{"item_id": "op1", "score": score}]))
        client.answer(name, f"e{score}", "essay", score)
    (item,) = client.items(name)
    shown = row_of(calibrant("status", name), "essay")
    assert shown[8:10] == [f"{threshold:.3f}" for threshold in item.thresholds]


def test_a_failed_export_leaves_no_file(calibrant):
    with pytest.raises(SystemExit, match="There is no calibration 'none'"):
        calibrant("export", "none", "responses", "--out", "out.csv")
    assert not list(Path().iterdir())


def test_keys(calibrant, service, client, name):
    key = calibrant("keys", "create", "--role", "admin", "--label", name).strip()
    (made,) = [each for each in client.keys() if each.label == name]  # noqa: SIM118
    listed = calibrant("keys", "list")
    assert row_of(listed, made.id)[1:4] == ["admin", name, "all"]
    assert key not in listed
    with Client(service.url, key) as holder:
        assert holder.keys()
        calibrant("keys", "revoke", made.id)
        with pytest.raises(ApiError) as refusal:
            holder.keys()
    assert refusal.value.status == 401


def test_criteria_go_in_and_verdicts_are_acted_on(calibrant, client, name):
    Path("bank.csv").write_text("id,a,b\n" + "".join(f"{i.id},{i.a},{i.b}\n" for i in BANK))
    Path("items.csv").write_text("id\nnew0\nnew4\n")
    files = "--bank", "bank.csv", "--items", "items.csv", "--target-responses", "120"
    calibrant("create", name, "--scale", "1", *files, "--set", "criteria.max_b=0")
    sit(client, name, range(120), attributes={"sex": "f"})
    failed = calibrant("status", name, "--verdict", "fail")
    assert row_of(failed, "new4")[1:3] == ["stopped", "early"]
    assert "above 0" in failed
    assert calibrant("export", name, "dif").startswith("item_id,factor,level,reference,")
    assert row_of(calibrant("approve", name, "--passed"), "new0")[1] == "approved"
    assert row_of(calibrant("withdraw", name, "--failed"), "new4")[1] == "withdrawn"


def test_options_are_shown_and_rescored_by_another_key(calibrant, client, name):
    client.create(request(name, 1))
    for number, option in enumerate("AABC"):
        client.arrive(name, f"e{number}", ability(number - 2))
        client.answer(name, f"e{number}", "new0", int(option == "A"), response=option)
    assert row_of(calibrant("statistics", name), "new0")[1:4] == ["4", "0", "0.500"]
    assert "changed: 4" in calibrant("rescore", name, "new0", "--key", "B", "--key", "C")
    shown = calibrant("statistics", name, "new0")
    assert row_of(shown, "new0")[-3:] == ["B", "C", "-"]
    assert [row_of(shown, each)[1:3] for each in "AB"] == [["wrong", "2"], ["right", "1"]]
