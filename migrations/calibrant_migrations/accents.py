"""Composing the accents in what schema 0001 stored, since requests now arrive composed (NFC).

Two ids that differed only in that way were two items, examinees or calibrations. They stay two:
the one that was not composed gets a number after it.
"""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

import sqlalchemy as sa
from alembic import op

_MAX_ID_LENGTH = 128
_ITEM_COLUMNS = {"item": "id", "assignment": "item", "response": "item", "estimate": "item"}
# Each table's key within a calibration, and its column of JSON.
_DOCUMENTS = {
    "item": ("id", "fact"),
    "event": ("seq", "fact"),
    "examinee": ("number", "evidence"),
    "checkpoint": ("seq", "fact"),
}
_ROWS_AT_ONCE = 2000

Names = Mapping[str, str]


def compose_accents() -> None:
    """No foreign key may tie a response to its assignment's item."""
    calibrations = dict(_rows("SELECT number, id FROM calibration"))
    names = _new_names(calibrations.values())
    _rename("calibration", "id", names)
    _rename("audit", "calibration", names)
    for key_id, listed in _rows("SELECT id, calibrations FROM api_key"):
        if listed:
            change = "UPDATE api_key SET calibrations = :listed WHERE id = :key"
            _run(change, listed=_composed_json(listed, names), key=key_id)
    for number in calibrations:
        _compose_calibration(number)


def _compose_calibration(number: int) -> None:
    own = "calibration = :which"
    items = [each for (each,) in _rows(f"SELECT id FROM item WHERE {own}", which=number)]
    query = f"SELECT fact FROM event WHERE {own} AND kind = 'bank_revised'"
    for (fact,) in _rows(query, which=number):
        items += (item["id"] for item in json.loads(fact)["items"])
    names = _new_names(items)
    for table, column in _ITEM_COLUMNS.items():
        _rename(table, column, names, number)
    for table, (key, column) in _DOCUMENTS.items():
        _compose_documents(table, key, column, names, number)
    for column in ("id", "person_id"):
        query = f"SELECT {column} FROM examinee WHERE {own} AND {_beyond_ascii(column)}"
        ids = {each for (each,) in _rows(query, which=number)}
        # One person may have several tests, so their two spellings become one.
        people = {each: _composed(each) for each in ids if each != _composed(each)}
        _rename("examinee", column, _new_names(ids) if column == "id" else people, number)


def _new_names(ids: Iterable[str]) -> Names:
    taken, names = set(ids), {}
    for old in sorted(each for each in taken if each != _composed(each)):
        endings = (f" ({k})" if k > 1 else "" for k in count(1))
        choices = (_composed(old)[: _MAX_ID_LENGTH - len(end)] + end for end in endings)
        names[old] = next(each for each in choices if each not in taken)
        taken.add(names[old])
    return names


def _rename(table: str, column: str, names: Names, calibration: int | None = None) -> None:
    only = "" if calibration is None else " AND calibration = :which"
    for old, new in names.items():
        change = f"UPDATE {table} SET {column} = :new WHERE {column} = :old{only}"
        _run(change, old=old, new=new, which=calibration)


def _compose_documents(table: str, key: str, column: str, names: Names, calibration: int) -> None:
    own, after = "calibration = :which AND seq > 0", 0
    query = (
        f"SELECT seq, {key}, {column} FROM {table} WHERE {own} AND seq > :after "
        f"AND {_beyond_ascii(column)} ORDER BY seq LIMIT {_ROWS_AT_ONCE}"
    )
    change = f"UPDATE {table} SET {column} = :text WHERE calibration = :which AND {key} = :key"
    while rows := _rows(query, which=calibration, after=after):
        for _, at, text in rows:
            if text != _composed(text):
                _run(change, text=_composed_json(text, names), which=calibration, key=at)
        after = rows[-1][0]


def _composed_json(text: str, names: Names) -> str:
    def composed(value: Any) -> Any:
        if isinstance(value, dict):
            return {composed(key): composed(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(composed, value))
        return names.get(value) or _composed(value) if isinstance(value, str) else value

    return json.dumps(composed(json.loads(text)), ensure_ascii=False, separators=(",", ":"))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _beyond_ascii(column: str) -> str:
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    in_bytes = f"length(CAST({column} AS BLOB))" if is_sqlite else f"octet_length({column})"
    return f"{in_bytes} > length({column})"


def _rows(query: str, **values: object) -> list[Any]:
    return [tuple(row) for row in op.get_bind().execute(sa.text(query), values)]


def _run(change: str, **values: object) -> None:
    op.get_bind().execute(sa.text(change), values)
