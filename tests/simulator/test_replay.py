"""`replay`, against a real service."""

import re

import pytest

from calibrant.engine.inputs.items import OperationalItem
from calibrant.errors import Invalid
from calibrant.formats.responses import read_responses
from calibrant_sim.replay import Recording
from tests.simulator.commands import refusal, simulate


@pytest.fixture(scope="module")
def service(sqlite_service):
    return sqlite_service


def test_replay_takes_scores_from_the_items_file_and_models_from_the_bank(
    url, client, name, tmp_path
):
    files = {kind: tmp_path / f"{kind}.csv" for kind in ("bank", "responses", "items")}
    bank = [f"op{k},pcm,0.588,{-k / 4},{k / 4}" for k in range(1, 6)]
    files["bank"].write_text("\n".join(["item_id,model,a,b1,b2", *bank]))
    rows = [f"p{k},{k % 3},{k // 2 % 3},{k % 4},{k % 2}" for k in range(20)]
    files["responses"].write_text("\n".join(["examinee_id,op1,op2,essay,choice", *rows]))
    files["items"].write_text("item_id,max_score\nessay,3\n")
    options = {"scale": 1.702, "url": url, "id": name, **files}
    assert "1pl and pcm (common slope 0.588)" in simulate("replay", **options).stderr
    shown = {item.id: (item.a, len(item.thresholds)) for item in client.items(name)}
    assert shown == {"essay": (0.588, 3), "choice": (0.588, 1)}

    del options["items"]
    assert "give its max_score with --items" in refusal("replay", **options)


def test_replay_excludes_what_was_not_taken_and_says_when_examinees_run_out(
    url, client, name, tmp_path
):
    bank, responses = tmp_path / "bank.csv", tmp_path / "responses.csv"
    bank.write_text("item_id,a,b\nop1,1,-0.5\nop2,1,0.5\n")
    rows = [f"p{k},{k % 2},{k // 2 % 2},{k % 2},{k % 2 if k < 6 else ''}" for k in range(20)]
    responses.write_text("\n".join(["examinee_id,op1,op2,[b]all,some", *rows, "absent,,,1,1"]))
    output = simulate(
        "replay",
        bank=bank,
        responses=responses,
        scale=1,
        url=url,
        id=name,
        target_responses=15,
    ).stdout
    assert re.search(r"\[b\]all +retired", output)
    assert "examinees ran out" in output
    counts = {item.id: (item.responses, item.omitted) for item in client.items(name)}
    assert counts == {"[b]all": (15, 0), "some": (6, 0)}


@pytest.mark.parametrize(("bank", "cause"), [("xy", "none to calibrate"), ("z", "ability")])
def test_a_recording_needs_both_kinds_of_item(tmp_path, bank, cause):
    (tmp_path / "r.csv").write_text("examinee_id,x,y\np,1,0\n")
    with (tmp_path / "r.csv").open("rb") as file, pytest.raises(Invalid, match=cause):
        Recording([OperationalItem(id=id_, b=0) for id_ in bank], read_responses(file, "r.csv"))
