"""Awkward ids: refused where they are new and can't work, and served where they are stored."""

import io

import pytest
from sqlalchemy import text

from calibrant.client import ApiError
from calibrant.engine.inputs.arrival import Arrival
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.formats.items import read_bank
from calibrant.formats.responses import read_responses
from calibrant.schemas.calibrations import CalibrationCreate
from tests.formats.samples import FULL_FORMATS
from tests.servers import connection_to

ARRIVAL = Arrival(responses=[{"item_id": "b", "score": 1}, {"item_id": "b ", "score": 0}])
RENAMES = [
    "UPDATE calibration SET id = '.'",
    "UPDATE examinee SET id = '..'",
    "UPDATE item SET id = '.', fact = replace(fact, 'DOTS', '.')",
    "UPDATE assignment SET item = '.'",
]


def create(client, name, bank=("b", "b "), pretest=("new",)):
    operational = [OperationalItem(id=each, b=0) for each in bank]
    items = [PretestItem(id=each) for each in pretest]
    request = CalibrationCreate(
        id=name, scale=1, operational_items=operational, pretest_items=items
    )
    return client.create(request)


def exported_scores(client, name, layout):
    read = read_responses(io.BytesIO(b"".join(client.export_responses(name, layout))), layout)
    return {examinee: read.of(k) for k, examinee in enumerate(read.examinees)}


@pytest.mark.parametrize("dots", [".", ".."])
def test_nothing_new_is_named_by_dots(client, name, dots):
    create(client, name)
    for attempt in (
        lambda: create(client, dots),
        lambda: create(client, f"{name}-2", bank=[dots]),
        lambda: create(client, f"{name}-2", pretest=[dots]),
        lambda: client.add_items(name, [PretestItem(id=dots)]),
        lambda: client.revise_bank(name, [OperationalItem(id=dots, b=0)]),
        lambda: client.arrive(name, dots, ARRIVAL),
    ):
        with pytest.raises(ApiError, match="most clients can't send in a URL"):
            attempt()
    assert {dots, f"{name}-2"}.isdisjoint(each.id for each in client.calibrations())


def test_spaces_and_noncharacters_survive(client, name):
    ids = ["b", "b ", "\uffff"]
    assert "'b '" in create(client, name, bank=ids).warnings[0]
    for layout in FULL_FORMATS:
        assert [i.id for i in read_bank(client.export_items(name, layout, "bank"), "x", 1)] == ids
    for examinee in ("e", "e "):
        client.arrive(name, examinee, ARRIVAL)
    for layout in ("long", "wide"):
        scores = {"b": 1, "b ": 0}
        assert exported_scores(client, name, layout) == {"e": scores, "e ": scores}


@pytest.mark.long
def test_stored_dots_keep_working(new_database, start_service):
    """The rows are renamed behind the service's back, to what an older one would have stored."""
    service = start_service(new_database())
    with service.client() as client:
        create(client, "old", pretest=["DOTS"])
        client.arrive("old", "e", ARRIVAL)
    service.stop()
    with connection_to(service.database_url) as connection:
        for statement in RENAMES:
            assert connection.execute(text(statement)).rowcount
        connection.commit()
    service.start()
    with service.client() as client:
        assert client.arrive(".", "..", ARRIVAL).next_item == "."
        client.answer(".", "..", ".", 1)
        assert client.add_items(".", [PretestItem(id=".")]).changed == 0
        assert client.item(".", ".").responses == 1
        assert exported_scores(client, ".", "long")[".."] == {"b": 1, "b ": 0, ".": 1}
