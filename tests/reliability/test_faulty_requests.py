"""A request that fails or hangs, by a bug put in on purpose, is kept out of the others' way."""

import os
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from tests.programme import ability, request
from tests.reliability.harness import stored
from tests.servers import assert_try_again, plain_http, wait_for

EVIDENCE = ability().model_dump(exclude_unset=True)
FAULTS = str(Path(__file__).with_name("faults"))


@pytest.fixture
def faulty(start_service, new_database, tmp_path):
    """A service with the bugs of `faults`, and the calibrations `math` and `art`."""
    path = os.pathsep.join(filter(None, [FAULTS, os.environ.get("PYTHONPATH")]))
    service = start_service(
        new_database(), PYTHONPATH=path, FAULTS_FOLDER=str(tmp_path), CALIBRANT_STUCK_SECONDS="1"
    )
    with service.client() as client:
        for name in ("math", "art"):
            client.create(request(name))
            client.arrive(name, "first", ability())
    yield service
    (tmp_path / "hold-loads").unlink(missing_ok=True)
    service.process.kill()


def arrive(service, name, examinee):
    with plain_http(service) as http:
        return http.put(f"/v1/calibrations/{name}/examinees/{examinee}", json=EVIDENCE)


def test_after_one_failure_no_one_waits_for_a_load(faulty, tmp_path):
    def loads():
        return len((tmp_path / "loads").read_text().split())

    before = loads()
    assert arrive(faulty, "math", "raises").status_code == 500
    assert arrive(faulty, "math", "e1").status_code == 200
    wait_for(lambda: loads() == before + 2, "a spare cache", 10)
    (tmp_path / "hold-loads").touch()

    assert arrive(faulty, "math", "raises-too").status_code == 500
    assert arrive(faulty, "math", "e2").status_code == 200
    with ThreadPoolExecutor(4) as pool:
        repeats = [pool.submit(arrive, faulty, "math", "raises") for _ in range(4)]
        for number in range(3, 10):
            assert arrive(faulty, "math", f"e{number}").status_code == 200
        (tmp_path / "hold-loads").unlink()
    assert {each.result().status_code for each in repeats} <= {500, 503}
    assert stored(faulty.database_url, "math")[0] == {"first", *(f"e{n}" for n in range(1, 10))}


@pytest.mark.long
def test_work_that_spins_shows_in_the_probes_and_is_ended(faulty):
    with plain_http(faulty) as http, ThreadPoolExecutor(50) as pool:
        hung, probes = pool.submit(arrive, faulty, "math", "spins"), []
        # No probe waits for the last, which on SQLite may itself be waiting for the writer.
        while not wait([hung], timeout=0.1).done:
            probes.append(pool.submit(http.get, "/readyz"))
        assert "stuck" in [probe.result().json().get("code") for probe in probes]
        assert_try_again(hung.result())
        assert arrive(faulty, "math", "spins").json()["code"] == "set_aside"
        assert [arrive(faulty, name, "e1").status_code for name in ("math", "art")] == [200, 200]
        assert [http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]
        assert "calibrant_stuck_calibrations 1" in http.get("/metrics").text
        assert "writer_stuck" in faulty.log.read_text()

        # When it hangs for someone else too, only admins get through to the calibration.
        assert_try_again(arrive(faulty, "math", "spins-too"))
        assert arrive(faulty, "math", "e2").json()["code"] == "stuck"
        assert http.get("/v1/calibrations/math/items").status_code == 200
        assert arrive(faulty, "art", "e2").status_code == 200
    assert stored(faulty.database_url, "math")[0] == {"first", "e1"}


@pytest.mark.long
def test_work_that_is_blocked_for_good_stops_neither_others_nor_sigterm(faulty):
    assert_try_again(arrive(faulty, "math", "blocks"))
    assert arrive(faulty, "art", "e1").status_code == 200
    with plain_http(faulty) as http:
        assert_try_again(http.get("/healthz"))
        assert http.get("/readyz").status_code == 200
    faulty.process.terminate()
    faulty.process.wait(30)
    assert [stored(faulty.database_url, name)[0] for name in ("math", "art")] == [
        {"first"},
        {"first", "e1"},
    ]
