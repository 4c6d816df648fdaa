"""Response files that are easily misread, through the commands, and by the advice they give."""

import csv
import io
import shutil
from pathlib import Path

import pytest

FIT = ("fit", "--bank", "bank.csv", "--scale", 1, "--responses")
RIGHT = "s1 k01 1, s1 k02 0, s1 new1 1, s2 k01 0, s2 k02 1, s3 k02 1, s3 new1 0"
IDS = ("--item-ids", "k01,k02,new1")
FIXED = ("--layout", "fixed", "--column", "examinee_id=1-4", "--column", "responses=6-8")


@pytest.fixture
def case(shared, tmp_path):
    return lambda name: shutil.copytree(
        shared.parent / "cases" / name, tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile
    ).chmod(0o700)


@pytest.mark.parametrize(
    ("name", "doubt", "answer"),
    [
        ("two-score-columns", "'resp' and 'response'.*--column score=", "score=resp"),
        ("concerto-response-log", "'session_id'.*--column examinee_id=", "examinee_id=session_id"),
    ],
)
def test_two_candidates_are_refused_until_the_user_chooses(calibrant, case, name, doubt, answer):
    case(name)
    with pytest.raises(SystemExit, match=doubt):
        calibrant(*FIT, "responses.csv")
    assert calibrant(*FIT, "responses.csv", "--column", answer) == calibrant(*FIT, "right.csv")


def test_a_fit_that_estimates_nothing_fails(calibrant, case):
    case("concerto-response-log")
    with pytest.raises(SystemExit, match=r"No item has an estimate.*No response counts"):
        calibrant(*FIT, "responses.csv", "--column", "examinee_id=id")


@pytest.mark.parametrize(
    ("name", "file", "options"),
    [
        ("other-long-layouts", "dexter.csv", ()),
        ("fixed-width-responses", "strings.dat", (*FIXED, *IDS, "--key", "cab")),
        ("fixed-width-responses", "matrix.dat", ("--layout", "matrix", *IDS, "--missing", "-9")),
    ],
)
def test_other_layouts(calibrant, case, name, file, options):
    case(name)
    _, *rows = csv.reader(io.StringIO(calibrant("inspect", "--responses", file, *options)))
    assert ", ".join(f"s{row[0][-1]} {row[1]} {row[2]}" for row in rows) == RIGHT
    assert calibrant(*FIT, file, *options).splitlines()[1].startswith("new1,2,")


@pytest.mark.parametrize(
    ("name", "file", "cause"),
    [
        ("spss-sav", "responses.sav", "an SPSS file"),
        ("fixed-width-responses", "matrix.dat", "no header.*--layout matrix or fixed"),
        ("fixed-width-responses", "strings.dat", "no header.*--layout matrix or fixed"),
    ],
)
def test_the_real_cause_is_named(calibrant, case, name, file, cause):
    case(name)
    with pytest.raises(SystemExit, match=cause):
        calibrant(*FIT, file)


@pytest.mark.parametrize(("file", "encoding"), [("cp1252.csv", "cp1252"), ("utf16.txt", "utf-16")])
def test_windows_encodings(calibrant, case, file, encoding):
    case("windows-encodings")
    with pytest.raises(SystemExit, match=f"--encoding.*{encoding}"):
        calibrant("inspect", file, "--scale", 1)
    printed = calibrant("inspect", file, "--scale", 1, "--encoding", encoding)
    (item,) = csv.DictReader(io.StringIO(printed))
    assert (item["item_id"], item["a"], item["b"]) == ("v1", "1.3", "-0.4")


def test_each_file_may_have_its_own_encoding_and_accents(calibrant):
    Path("bank.csv").write_bytes("id;b\nthé;0,5\n".encode("cp1252"))
    Path("ids.txt").write_text("the\u0301\nnew\n")
    Path("r.txt").write_bytes("1\t0\n0\t0\n1\t1\n".encode("utf-16"))
    encodings = ("--encoding", "bank:cp1252", "--encoding", "responses:utf-16")
    printed = calibrant(*FIT, "r.txt", *encodings, "--layout", "matrix", "--item-ids", "@ids.txt")
    assert [row.split(",")[:2] for row in printed.splitlines()[1:]] == [["new", "3"]]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_a_file_of_keys_is_read_as_it_was_written_or_refused(calibrant, encoding):
    Path("r.csv").write_text("examinee_id,q1,q2\ne1,A,é\n", "utf-8")
    command = "inspect", "--responses", "r.csv", "--key", "@keys.txt"
    Path("keys.txt").write_text("A\té\n", "utf-8-sig")
    assert [row.split(",")[2] for row in calibrant(*command).splitlines()[1:]] == ["1", "1"]
    Path("keys.txt").write_text("A,é\n", encoding)
    with pytest.raises(SystemExit, match=r"keys\.txt: the text is not UTF-8"):
        calibrant(*command)
