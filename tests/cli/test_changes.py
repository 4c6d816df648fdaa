"""The commands that change a running calibration, against a real service."""

import gzip
import io
import json
from pathlib import Path

import pytest

from tests.programme import request, sit

pytestmark = pytest.mark.usefixtures("connected")


def test_a_window_is_changed_closed_and_deleted(calibrant, client, name, monkeypatch):
    client.create(request(name, 2, criteria={"min_b": -3, "stop_early": False}))
    sit(client, name, range(30))
    calibrant(
        "change", name, "--target-responses", 800, "--set", "criteria.max_b=3", "--note", "Why"
    )
    state = client.calibration(name)
    assert (state.target_responses, state.criteria.min_b, state.criteria.max_b) == (800, -3, 3)
    with pytest.raises(SystemExit, match="every stored parameter is on that scale"):
        calibrant("change", name, "--set", "scale=1.7")
    for pair, cause in {"note=x": "Use --note", "calibration=x": "Unknown field"}.items():
        with pytest.raises(SystemExit, match=cause):
            calibrant("change", name, "--set", pair)

    calibrant("change-item", name, "new0", "--label", "Sums", "--enemy", "op1", "--enemy", "op2")
    calibrant("change-item", name, "new0", "--enemy", "", "--content", "algebra")
    item = client.item(name, "new0")
    assert (item.label, item.content, item.enemies) == ("Sums", "algebra", [])
    Path("more.csv").write_text("id\nnew7\n")
    assert "would be added: 1" in calibrant("add", name, "more.csv", "--dry-run")
    assert len(client.items(name)) == 2

    with pytest.raises(SystemExit, match="Close it before"):
        calibrant("delete", name, "--yes")
    calibrant("close", name)
    assert "closed" in calibrant("status", name)
    assert "retired" in calibrant("retire", name, "new0", "--note", "The window has\nended")
    calibrant("approve", name, "new0", "--force")
    assert "retired" in calibrant("unapprove", name, "new0")
    told = calibrant("events", name, "--item", "new0")
    assert "target_responses 500 -> 800" in told
    assert "The window has ended" in told

    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    with pytest.raises(SystemExit):
        calibrant("delete", name)
    calibrant("delete", name, "--yes")
    assert name not in calibrant("status")


def test_a_compressed_export_takes_its_format_from_the_ending_before_gz(calibrant, client, name):
    client.create(request(name, 2))
    calibrant("export", name, "bank", "--out", "bank.json.gz")
    written = json.loads(gzip.decompress(Path("bank.json.gz").read_bytes()))
    assert len(written["items"]) == len(client.bank(name))
