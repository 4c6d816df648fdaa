"""Saying how to read a file, through the commands and so through the client and the API."""

import csv
from pathlib import Path

import pytest

from calibrant.cli.inspect import inspect
from calibrant.client import ApiError
from calibrant.schemas.files import FileOptions, Upload
from tests.formats.reading import CASES

BANK = "code,steep,hard,lucky,year\nop1,1.2,545.5,0.2,2019\nop2,0.8,409,0.1,2020\nop3,,,,2021\n"
HOW = (
    *("--column", "a=steep", "--column", "b=hard", "--column", "c=lucky"),
    *("--origin", "500", "--unit", "45.5"),
)


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def test_inspect_prints_the_bank_and_says_what_it_left_out(calibrant, capsys):
    printed = calibrant("inspect", CASES / "mixed-bank/testdesign.csv", "--scale", 1)
    assert (
        printed
        == "item_id,model,a,b,c,b1,b2\nt1,3pl,1.1,0.2,0.2,,\nt2,gpcm,0.9,0.25,0.0,-0.3,0.8\n"
    )
    inspect(CASES / "winsteps/ifile.txt", 1)
    layout, columns, left_out = capsys.readouterr().err.splitlines()
    assert (layout, left_out) == (
        "Layout: winsteps. Items: 3.",
        "Rows left out, as extreme: ratio4.",
    )
    assert "IN.MSQ" in columns
    assert (
        rows(calibrant("inspect", CASES / "inep-itens/itens.csv", "--pretest"))[2]["item_id"]
        == "7003"
    )


def test_options_reach_the_service_and_extra_columns_come_back(calibrant, connected, client, name):
    Path("bank.csv").write_text(BANK)
    Path("new.csv").write_text("ref,note\nnew1,x\nnew2,y\n")
    files = "--bank", "bank.csv", "--items", "new.csv", "--column", "item_id=ref"
    assert "2 operational and 2 pretest" in calibrant("create", name, "--scale", 1, *files, *HOW)
    Path("more.csv").write_text("id,diff,owner\nop2,0.5,Ann\n")
    calibrant("revise-bank", name, "more.csv", "--column", "b=diff")
    assert [
        [row[key] for key in ("item_id", "a", "b", "c", "year", "owner")]
        for row in rows(calibrant("export", name, "bank"))
    ] == [["op1", "1.2", "1.0", "0.2", "2019", ""], ["op2", "0.8", "0.5", "0.1", "2020", "Ann"]]

    calibrant("withdraw", name, "new2")
    chosen = rows(calibrant("export", name, "--status", "withdrawn,approved"))
    assert [row["item_id"] for row in chosen] == ["new2"]
    told = []
    assert not rows(client.export_items(name, "irtq", on_left_out=told.append).decode())
    assert told == ["Left out of this format, with no estimate: new1, new2."]


def test_the_api_shows_how_a_file_would_be_read(client):
    with pytest.raises(ApiError, match="no column of difficulties"):
        client.inspect(Upload(BANK.encode(), "bank.csv"), 1)
    how = FileOptions(columns={"a": "steep", "b": "hard"}, ignore=["lucky"], origin=500, unit=45.5)
    found = client.inspect(Upload(BANK.encode(), "bank.csv", how), 1, limit=1)
    assert (found.layout, found.count) == ("plain", 2)
    assert [item.values for item in found.operational_items] == [(1.2, 1, 0)]
    assert (found.left_out_columns, found.extra_columns) == (["lucky"], ["year"])
    assert found.left_out_rows == {"with no parameters": ["op3"]}


def test_fit_sends_each_option_to_its_own_file(calibrant):
    Path("bank.csv").write_text("id,b,p3\n" + "".join(f"op{k},{k / 4 - 1},0.2\n" for k in range(8)))
    scores = (
        ",".join(str(int((e * 7 + k * 3) % 11 < e % 10)) for k in range(9)) for e in range(90)
    )
    header = ",".join(f"op{k}" for k in range(8)) + ",p3\n"
    Path("scores.csv").write_text(header + "\n".join(scores))
    command = "fit", "--scale", 1, "--bank", "bank.csv", "--responses", "scores.csv"
    with pytest.raises(SystemExit, match=r"--column c=p3\. If not, give --ignore bank:p3"):
        calibrant(*command)
    for advice in (("--column", "c=p3"), ("--ignore", "bank:p3")):
        assert [row["item_id"] for row in rows(calibrant(*command, *advice))] == ["p3"]
