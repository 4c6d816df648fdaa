"""A real exam's options, against R's classical statistics."""

import csv
import io
import json

import pytest

from calibrant.schemas.files import Upload
from tests.cli.conftest import calibrant  # noqa: F401


def rows_of(path):
    with path.open() as file:
        return list(csv.DictReader(file))


@pytest.fixture
def enem(shared, tmp_path):
    """Its folder. A bank and a list of pretest items, with their keys, are left in `tmp_path`."""
    folder = shared / "real" / "enem2009_science_options"
    keys = {row["item_id"]: row["key"] for row in rows_of(folder / "items.csv")}
    bank = [
        row | {"key": keys.pop(row["item_id"])} for row in rows_of(folder / "3pl_official/bank.csv")
    ]
    lines = [bank[0].keys(), *(row.values() for row in bank)]
    (tmp_path / "bank.csv").write_text("\n".join(map(",".join, lines)))
    (tmp_path / "new.csv").write_text("\n".join(map(",".join, [("item_id", "key"), *keys.items()])))
    return folder


def check(items, folder):
    expected = {row["item_id"]: row for row in rows_of(folder / "items.csv")}
    options = {(row["item_id"], row["option"]): row for row in rows_of(folder / "options.csv")}
    assert len(items) == 16
    for item in items:
        found, wanted = item["statistics"], expected[item["id"]]
        for ours, theirs in [
            ("p_value", "p"),
            ("point_biserial", "r_rest"),
            ("item_total", "r_total"),
        ]:
            assert found[ours] == pytest.approx(float(wanted[theirs]), abs=1e-6)
        assert found["adjusted_p_value"] == pytest.approx(found["p_value"], abs=0.004)
        assert len(found["options"]) >= 5
        for option in found["options"]:
            wanted = options[item["id"], option["option"]]
            assert (option["responses"], option["is_key"]) == (
                int(wanted["n"]),
                wanted["is_key"] == "1",
            )
            assert option["point_biserial"] == pytest.approx(float(wanted["r_rest"]), abs=1e-6)
    suggested = {item["id"]: item["suggested_key"] for item in items if item["suggested_key"]}
    assert suggested == {"CN60138": "A"}  # one of the two items that the exam board dropped


def test_fit_scores_the_options_by_the_keys(calibrant, enem):  # noqa: F811
    files = "--responses", enem / "choices.csv.gz", "--bank", "bank.csv", "--items", "new.csv"
    printed = calibrant("fit", *files, "--scale", 1, "--estimator", "mml", "--format", "json")
    check(json.loads(printed)["items"], enem)


@pytest.mark.long
def test_an_upload_does_too(start_service, enem, tmp_path):
    files = [Upload((tmp_path / name).read_bytes(), name) for name in ("bank.csv", "new.csv")]
    with start_service().client() as client:
        client.create_from_files({"id": "enem", "scale": 1, "estimator": "mml"}, *files)
        client.upload_responses("enem", Upload((enem / "choices.csv.gz").read_bytes(), "c.csv.gz"))
        check(json.loads(client.export_items("enem", "json"))["items"], enem)
        rows = csv.DictReader(io.StringIO(client.export_items("enem", "csv").decode()))
        assert [row["suggested_key"] for row in rows if row["item_id"] == "CN60138"] == ["A"]
