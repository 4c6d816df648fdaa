import os
import re
from itertools import islice

import httpx
import pytest

from calibrant.engine.calibration import Calibration
from calibrant.engine.items.keys import suggested_by
from calibrant_sim.demo.mathematics import mathematics
from calibrant_sim.demo.reading import reading
from calibrant_sim.in_process import feed
from tests.simulator.commands import COMMAND, running_demo


def calibrated(exam, examinees):
    request = exam.request
    calibration = Calibration.create(
        request.settings, request.operational_items, request.pretest_items
    )
    feed(calibration, islice(exam.examinees, examinees))
    return calibration


def test_the_service_finds_every_fault_that_the_demo_announces():
    exam = reading(seed=1)
    calibration = calibrated(exam, 1400)
    items = calibration.items
    assert items["new02"].flags == ["miskeyed"]
    assert suggested_by(items["new02"].findings) == "B"
    assert "flat_slope" in items["new07"].flags
    assert "dif" in items["new09"].flags
    assert "often_omitted" in items["new14"].flags
    assert list(calibration.drift.findings(calibration.bank)) == ["op125"]
    assert "new02 is keyed C, and its right answer is B" in exam.description
    announced = re.findall(r"(?:new|op)\d+", exam.description)
    assert announced == ["new02", "new07", "new09", "new14", "op125"]


def test_the_exams_mix_models_passages_and_grades():
    exams = reading(seed=1), mathematics(seed=1)
    estimates = [item.estimate for exam in exams for item in calibrated(exam, 200).items.values()]
    fitted = {(each.model, len(each.thresholds)) for each in estimates if each}
    assert fitted == {("2pl", 1), ("3pl", 1), ("gpcm", 3)}
    first, second = exams[0].request.pretest_items[0:8:4]
    assert (first.set, first.groups) == ("The lighthouse", ["grade 4"])
    assert (second.set, second.groups) == ("Bees in winter", ["grade 5"])


@pytest.mark.long
def test_the_link_opens_a_live_service_which_ends_with_the_demo(tmp_path):
    with running_demo(COMMAND, env=os.environ | {"TMPDIR": str(tmp_path)}) as client:
        assert "<title>Calibrant" in httpx.get(client.url, timeout=60).text
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(httpx.ConnectError):
        httpx.get(client.url)
