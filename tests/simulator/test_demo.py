import os
import re
import subprocess
from itertools import islice

import httpx
import pytest
from tenacity import Retrying, retry_if_not_result, stop_after_delay, wait_fixed

from calibrant.client import Client
from calibrant.engine.calibration import Calibration
from calibrant_sim.demo import programmes
from calibrant_sim.in_process import feed
from tests.simulator.commands import COMMAND


def test_the_service_finds_every_planted_fault():
    request, examinees = programmes(seed=1)[-1]
    calibration = Calibration.create(
        request.settings, request.operational_items, request.pretest_items
    )
    # Without the simulator's own scoring, which knows the true bank.
    feed(calibration, (each._replace(ability=None) for each in islice(examinees, 1400)))
    flags = {item.id: item.flags for item in calibration.items.values()}
    assert flags["new04"] == ["miskeyed"]
    assert "flat_slope" in flags["new08"]
    assert "dif" in flags["new12"]
    assert "often_omitted" in flags["new15"]
    assert len(calibration.drift.findings(calibration.bank)) == 1


def test_reading_has_partial_credit_items_among_the_rest():
    request, examinees = programmes(seed=1)[0]
    calibration = Calibration.create(
        request.settings, request.operational_items, request.pretest_items
    )
    feed(calibration, islice(examinees, 200))
    fitted = {(i.estimate.model, len(i.estimate.thresholds)) for i in calibration.items.values()}
    assert fitted == {("3pl", 1), ("gpcm", 3)}


def test_the_link_opens_a_live_service_which_ends_with_the_demo(tmp_path):
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    command = [*COMMAND, "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as demo:
        try:
            link = next(line for line in demo.stdout if "#key=" in line)
            url, key = re.search(r"(http\S+)/#key=(\S+)", link).groups()
            assert "<title>Calibrant" in httpx.get(url, timeout=60).text
            until_true = Retrying(
                retry=retry_if_not_result(bool), stop=stop_after_delay(120), wait=wait_fixed(0.2)
            )
            with Client(url, key) as client:
                until_true(lambda: all(each.answers for each in client.calibrations()))
        finally:
            demo.terminate()
        assert demo.wait(60) == 0
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(httpx.ConnectError):
        httpx.get(url)
