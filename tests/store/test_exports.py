import pytest
from sqlalchemy import create_engine, make_url

from calibrant.engine.inputs import Arrival
from calibrant.errors import Unavailable
from calibrant.schemas.files import Upload
from calibrant.store import calibrations, exports


def test_pages_show_one_moment_or_fail(service, client, name):
    files = Upload(b"id,b\nop,0", "bank"), Upload(b"id\nnew", "items")
    client.create_from_files({"id": name, "scale": 1}, *files)
    client.arrive(name, "e1", Arrival(responses=[{"item_id": "op", "score": 0}], provisional=True))
    url = make_url(service.database_url)
    engine = create_engine(url if "sqlite" in url.drivername else url.set("postgresql+psycopg"))
    with engine.connect() as connection:
        row = calibrations.find(connection, name)
    moment = exports.Moment(row.number, row.version, row.epoch)

    for examinee in ("e1", "e2"):
        client.arrive(name, examinee, Arrival(responses=[{"item_id": "op", "score": 1}]))
        client.answer(name, examinee, "new", 1)
    with engine.connect() as connection:
        (only,) = exports.examinees_after(connection, moment, -1).examinees
    assert (only.id, only.evidence["responses"][0]["score"], only.answers) == ("e1", 0, [])

    client.void(name, ["e1"])
    with engine.connect() as connection, pytest.raises(Unavailable, match="corrected"):
        exports.examinees_after(connection, moment, -1)
    engine.dispose()
