import csv
import gzip
import io
import json
import random
from pathlib import Path

import pytest

from calibrant.cli.fit import fit
from calibrant.formats.items import read_bank
from tests.batch.data import simulate
from tests.report.reading import number, part, tables, words

FIT = ("fit", "--bank", "bank.csv", "--scale", 1, "--responses")


@pytest.fixture
def long_rows(tmp_path):
    bank, matrix, _, _ = simulate(1, 120, 20, 3, rasch=True)
    items = [item.id for item in bank] + ["new1", "new2", "new10"]
    (tmp_path / "bank.csv").write_text("id,b\n" + "".join(f"{i.id},{i.b}\n" for i in bank))
    wide = [["examinee_id", *items], *([f"e{k}", *row] for k, row in enumerate(matrix.tolist()))]
    (tmp_path / "wide.csv").write_text("\n".join(",".join(map(str, row)) for row in wide))
    return [f"{r[0]},{i},{s}\n" for r in wide[1:] for i, s in zip(items, r[1:], strict=True)]


@pytest.mark.parametrize("estimator", ["bayes", "mml", "oem", "jml-itpar", "mem", "joint", "cml"])
def test_only_csv_is_printed_whatever_the_layout_and_order(calibrant, long_rows, estimator):
    long_rows += ["e0,new1,NA\n", "absent,new2,\n"]
    random.Random(1).shuffle(long_rows)
    text = "examinee_id,item_id,score\n" + "".join(long_rows)
    Path("long.csv.gz").write_bytes(gzip.compress(text.encode()))
    printed = calibrant(*FIT, "wide.csv", "--estimator", estimator)
    assert printed.startswith("item_id,responses,a,b,c,se_a,se_b,flags,")
    wide = list(csv.DictReader(io.StringIO(printed)))
    long = list(
        csv.DictReader(io.StringIO(calibrant(*FIT, "long.csv.gz", "--estimator", estimator)))
    )
    assert [row["item_id"] for row in long] == ["new1", "new2", "new10"]
    for key in ("responses", "a", "b", "se_b"):
        assert [float(r[key]) for r in long] == pytest.approx(
            [float(r[key]) for r in wide], abs=1e-5
        )


@pytest.mark.usefixtures("long_rows")
def test_out_is_private_and_goes_by_its_ending(calibrant):
    assert (
        calibrant(*FIT, "wide.csv", "--out", "out.xlsx", "--model", "3PL", "--set", "fixed_c=0.2")
        == ""
    )
    out = Path("out.xlsx")
    assert (out.read_bytes()[:2], out.stat().st_mode & 0o077) == (b"PK", 0)
    assert [item.c for item in read_bank(out.read_bytes(), "out", 1)] == pytest.approx([0.2] * 3)


@pytest.mark.usefixtures("long_rows")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bank.csv", "--out", "kept.csv"], "bank.csv, row 2, column 'b'"),
        (["wide.csv", "--out", "wide.csv"], "is one of the input files"),
        (["wide.csv", "--out", "nowhere/out.csv"], "There is no folder nowhere"),
        (["wide.csv", "--estimator", "best"], "must be jml-itpar, oem"),
        (["wide.csv", "--estimator", "cml", "--model", "2pl"], "cml can't fit the 2pl"),
        (["wide.csv", "--set", "colour=red"], "colour: Unknown field"),
        (["wide.csv", "--set", "scale=2"], "Use --scale"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_files_alone(calibrant, arguments, message):
    Path("kept.csv").write_text("earlier results")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    with pytest.raises(SystemExit, match=message):
        calibrant(*FIT, *arguments)
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


@pytest.mark.parametrize("estimator", ["bayes", "mem"])
def test_items_says_which_have_more_scores(calibrant, long_rows, estimator):
    essays = [f"e{k},essay,{k % 3}\n" for k in range(120)]
    Path("long.csv").write_text("examinee_id,item_id,score\n" + "".join(long_rows + essays))
    with pytest.raises(SystemExit, match="'e2' has the score 2 on item 'essay'"):
        calibrant(*FIT, "long.csv")
    Path("items.csv").write_text("item_id,max_score,content\nessay,2,writing\n")
    printed = calibrant(*FIT, "long.csv", "--items", "items.csv", "--estimator", estimator)
    essay, new1, *_ = csv.DictReader(io.StringIO(printed))
    assert (essay["model"], essay["max_score"], essay["content"]) == ("pcm", "2", "writing")
    assert float(essay["b"]) == pytest.approx((float(essay["b1"]) + float(essay["b2"])) / 2)
    assert (new1["model"], new1["max_score"], new1["b1"]) == ("1pl", "1", "")


def test_a_bank_that_the_responses_contradict_is_warned_of_or_refused(
    calibrant, long_rows, tmp_path, capsys
):
    bank = read_bank(Path("bank.csv").read_bytes(), "bank.csv", 1)
    for factor, warned in ((1, False), (-1, True)):
        Path("bank.csv").write_text("id,b\n" + "".join(f"{i.id},{factor * i.b}\n" for i in bank))
        fit(tmp_path / "wide.csv", 1, tmp_path / "bank.csv")
        assert ("warning: The bank contradicts" in capsys.readouterr().err) == warned
    Path("bank.csv").write_text("id,b\n" + "".join(f"{i.id},{500 + 45 * i.b}\n" for i in bank))
    with pytest.raises(SystemExit, match="can't be on the θ scale"):
        calibrant(*FIT, "wide.csv")


def test_the_reference_group_can_be_set(calibrant, long_rows):
    head, *rows = Path("wide.csv").read_text().splitlines()
    rows = [f"{row[:-1]}0,4" if k % 3 == 0 else f"{row},5" for k, row in enumerate(rows)]
    Path("wide.csv").write_text("\n".join([f"{head},group", *rows]))
    chosen = (*FIT, "wide.csv", "--format", "json", "--set")
    assert "examinees of '4'" in calibrant(*chosen, "dif_reference.group=4")
    with pytest.raises(SystemExit, match="No examinee is in 'en'"):
        calibrant(*chosen, "dif_reference.group=en")


@pytest.mark.usefixtures("long_rows")
@pytest.mark.parametrize("estimator", ["bayes", "mem", "cml"])
def test_a_report_has_the_estimates_and_is_for_its_owner_alone(calibrant, estimator):
    printed = calibrant(*FIT, "wide.csv", "--estimator", estimator, "--report", "r.html")
    page = Path("r.html").read_text("utf-8")
    [[headings, *rows]] = tables(part(page, "items"))
    for row, fitted in zip(rows, csv.DictReader(io.StringIO(printed)), strict=True):
        shown = [number(row[headings.index(name)]) for name in ("N", "b")]
        assert shown == pytest.approx([int(fitted["responses"]), float(fitted["b"])], abs=0.0051)
    assert f"The estimator is {estimator}." in words(part(page, "methods"))
    assert "the 120 examinees" in words(part(page, "sample"))
    assert Path("r.html").stat().st_mode & 0o777 == 0o600


def test_a_report_says_what_was_left_out_of_the_file(calibrant, long_rows):
    rows = [*long_rows, "lone,new1,1\n", "lone,new2,8\n", "lone,new10,9\n"]
    Path("long.csv").write_text("examinee_id,item_id,score\n" + "".join(rows))
    calibrant(*FIT, "long.csv", "--missing", 9, "--wrong", 8, "--report", "r.html")
    said = words(part(Path("r.html").read_bytes(), "exclusions"))
    assert "Of 362 responses to new items, 2 did not count" in said
    assert "1 examinee has neither an operational response" in said
    assert "empty or holds 9 is taken as an item not given" in said
    assert "holds 8 is scored 0" in said
    assert "rows with no score left out: 1" in said


@pytest.mark.usefixtures("long_rows")
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--report", "wide.csv"), "choose another --report"),
        (("--report", "x", "--out", "./x"), "--out and --report both name"),
        (("--report", "absent/r.html", "--out", "x"), "There is no folder absent"),
    ],
)
def test_a_report_replaces_no_other_file(calibrant, options, cause):
    with pytest.raises(SystemExit, match=cause):
        calibrant(*FIT, "wide.csv", *options)
    assert sorted(each.name for each in Path().iterdir()) == ["bank.csv", "wide.csv"]


def test_criteria_and_attributes_give_verdicts_and_a_table_of_dif(calibrant, long_rows):
    head, *rows = Path("wide.csv").read_text().splitlines()
    rows = [f"{row[:-1]}0,f" if k % 3 == 0 else f"{row},m" for k, row in enumerate(rows)]
    Path("wide.csv").write_text("\n".join([f"{head},Sex", *rows]))
    chosen = (*FIT, "wide.csv", "--column", "attributes.sex=Sex", "--dif", "dif.csv", "--set")
    items = json.loads(calibrant(*chosen, "criteria.max_dif_class=A", "--format", "json"))["items"]
    assert [item["id"] for item in items if item["verdict"] != "pass"] == ["new10"]
    rows = csv.DictReader(Path("dif.csv").read_text().splitlines())
    [row] = [row for row in rows if row["item_id"] == "new10"]
    assert (row["level"], row["reference"], row["flagged"]) == ("f", "m", "1")
    with pytest.raises(SystemExit, match=r"the dif_reference sex\. Its levels are f, m"):
        calibrant(*chosen, "dif_reference.sex=M")


def test_the_banks_drift_is_written_as_numbers(calibrant, long_rows):
    header, first, *rest = Path("bank.csv").read_text().splitlines()
    item, b = first.split(",")
    Path("bank.csv").write_text("\n".join([header, f"{item},{float(b) - 2}", *rest]))
    calibrant(*FIT, "wide.csv", "--drift", "drift.csv")
    rows = csv.DictReader(io.StringIO(Path("drift.csv").read_text()))
    shifts = {row["item_id"]: float(row["drift_shift"]) for row in rows}
    assert shifts.pop(item) == pytest.approx(2, abs=0.7)
    assert max(map(abs, shifts.values())) < 1
