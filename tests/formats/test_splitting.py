"""Splitting whole blocks of lines must give the cells that the csv module gives."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibrant.errors import Invalid
from calibrant.formats.responses import read_responses
from calibrant.formats.tables import chunks
from calibrant.formats.tables.chunks import PlainLines

PIECES = ["", "0", "NA", "é", "a" * 9, "b" * 40, " ", '"', '""', '"x"', ",", "\n", "\r", "\0"]
CELLS = st.lists(st.sampled_from(PIECES[:6] * 6 + PIECES), max_size=2).map("".join)


def cells_of(chunk, width):
    spellings, index = chunk.spelled(range(width))
    return [[spellings[k] for k in row] for row in index]


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.lists(CELLS, min_size=2, max_size=2), min_size=1, max_size=3),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(", \t"),
)
def test_plain_lines_are_split_as_the_csv_module_splits_them(rows, end, separator):
    text = end.join(separator.join(row) for row in rows)
    if chunk := PlainLines.of(text.encode(), separator, 2):
        expected = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
        assert cells_of(chunk, 2) == [row[:2] for row in expected]
        assert not any(cell for row in expected for cell in row[2:])


def test_quoted_text_as_r_writes_it_is_plain():
    chunk = PlainLines.of(b'"e1","",1\r\n"e2","x",NA\r\n', ",", 3)
    assert cells_of(chunk, 3) == [["e1", "", "1"], ["e2", "x", "NA"]]


def test_cells_with_the_same_hash_stay_apart(monkeypatch):
    monkeypatch.setattr(chunks, "_MIXER", np.uint64(0))
    chunk = PlainLines.of(b"examinee-1,0\nexaminee-2,1\n", ",", 2)
    assert cells_of(chunk, 2) == [["examinee-1", "0"], ["examinee-2", "1"]]


def long_file(count=60_000, end="\n"):
    """Several blocks, some with a comment that only the csv module can split."""
    scores = np.random.default_rng(1).integers(0, 3, count)
    comments = dict.fromkeys(range(30000, 45000, 7), '"late,\nand ""ill"""')
    rows = [f"e{k // 10},q{k % 10},{s},{comments.get(k, '')}" for k, s in enumerate(scores)]
    return end.join(["id,item,score,comment", *rows, ""]), scores


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_plain_and_awkward_blocks_make_one_table(end):
    text, scores = long_file(end=end)
    responses = read_responses(io.BytesIO(text.encode()), "r.csv")
    assert responses.examinees[:11] == [f"e{k}" for k in range(11)]
    assert np.array_equal(responses.matrix().ravel(), scores)


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("x,q1,77,", "row 60002, column 'score': '77'"),
        ("x,q1", "row 60002: it has 2 cells"),
        ('x,"q"1,1,', "line 62145: a quotation mark"),
        ("e3,q4,1,", "row 60002: examinee 'e3' already has a score for item 'q4' in row 36"),
    ],
)
def test_a_fault_far_down_is_refused_with_its_row(last, message):
    with pytest.raises(Invalid, match=message):
        read_responses(io.BytesIO((long_file()[0] + last).encode()), "r.csv")
