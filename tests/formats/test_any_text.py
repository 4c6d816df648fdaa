"""Whatever text the API takes comes back from every export as it went in."""

import io
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from calibrant.engine.inputs.fields import MAX_ID_LENGTH, MAX_VECTOR, composed
from calibrant.errors import Invalid
from calibrant.formats.cells import heading
from calibrant.formats.exports.reported import Report, ReportedItem
from calibrant.formats.exports.response_log import Long, Wide
from calibrant.formats.exports.results import FORMATS
from calibrant.formats.items import read_bank, read_pretest
from calibrant.formats.responses import read_responses
from calibrant.formats.responses.columns import RESERVED
from tests.formats.samples import FULL_FORMATS

PIECES = [
    *" \xa0\u3000\u200b\ufeff\ufffe\uffff'\"=-@,;|.<&_\\#bB0😀",
    "_x0020_",
    "_x005F",
    "x005F_",
]
PIECES += ["NA", "None", "Total", "id", "item", "item_id", "group", "TRUE", "]]>"]
ANY_CHARACTER = st.characters(
    exclude_categories=["Cc", "Cs"], exclude_characters="/\u2028\u2029\ufffd"
)
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join) | st.text(
    ANY_CHARACTER, min_size=1, max_size=4
)
KNOWN = [
    ["b", "b ", " b", " ", ".", ".."],
    ["\uffff", "a\ufffe", "\ufeffa", "b_x0020_", "_x0041 ", "'=x"],
    ["Total", "item", "NA", "None", "id", "b"],
    ["e1", "E1", "x", "|".join(["id", "b", *"cdefghijklmnopqrstuvw"]), "id;b;b"],
]


def any_texts(test):
    for texts in KNOWN:
        test = example(texts=texts)(test)
    lists = st.lists(TEXTS.map(composed), min_size=2, max_size=6, unique=True)
    return settings(max_examples=50)(given(texts=lists)(test))


def written(layout, items):
    return FORMATS[layout].write(Report("math", 1.0, items))


@pytest.mark.parametrize("layout", FULL_FORMATS)
@any_texts
def test_items_read_back(layout, texts):
    items = [
        ReportedItem(text, 9, 1.5, 0.5, 0.0, label=text, content=text, enemies=texts[k:])
        for k, text in enumerate(texts)
    ]
    data = written(layout, items)
    described = layout in ("csv", "xlsx", "json")
    for field in ("id", "label", "content", "enemies") if described else ("id",):
        for read in (read_bank(data, "out", 1), read_pretest(data, "out")):
            assert [getattr(i, field) for i in read] == [getattr(i, field) for i in items]


@pytest.mark.parametrize("layout", ["long", "wide"])
@any_texts
def test_responses_read_back(layout, texts):
    # The wide layout refuses an item named like one of its own columns.
    items = [f"{t}1" if layout == "wide" and heading(t) in RESERVED else t for t in texts]
    sittings = [
        SimpleNamespace(
            id=text,
            evidence={"group": text},
            answers=[(item, 1, 1, None, None, None, False)],
            operational=[],
            source=None,
            voided=0,
        )
        for text, item in zip(texts, items, strict=True)
    ]
    writer = Wide(items) if layout == "wide" else Long()
    read = read_responses(io.BytesIO(writer.header + writer.rows(sittings)), "out")
    assert {e: (read.groups.get(k), read.of(k)) for k, e in enumerate(read.examinees)} == {
        text: (text, {item: 1}) for text, item in zip(texts, items, strict=True)
    }


def test_the_longest_list_of_enemies_is_never_cut_short():
    enemies = [str(k).zfill(MAX_ID_LENGTH) for k in range(MAX_VECTOR)]
    items = [ReportedItem("x", enemies=enemies)]
    assert read_pretest(written("csv", items), "out")[0].enemies == enemies
    with pytest.raises(Invalid, match="more enemies than an xlsx cell holds"):
        written("xlsx", items)


def test_another_programs_codes_are_left_alone():
    assert read_pretest(b"id\nItem_x0020_1", "new.csv")[0].id == "Item_x0020_1"
