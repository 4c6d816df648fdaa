"""Take examinees through the service's engine, with no server or database."""

from collections.abc import Iterable

from calibrant.engine.calibration import Calibration
from calibrant.engine.settings import Settings
from calibrant_sim.scenario import Examinee, Scenario


def calibrate(settings: Settings, scenario: Scenario) -> Calibration:
    """A calibration of the scenario's pretest items, run to its end."""
    calibration = Calibration.create(
        settings, scenario.bank.as_operational(), scenario.pretest.as_pretest()
    )
    feed(calibration, scenario.examinees())
    return calibration


def feed(calibration: Calibration, examinees: Iterable[Examinee]) -> None:
    """Seat examinees one after another, until they or the items run out."""
    for id_, arrival, answers, _, ability in examinees:
        seated = calibration.arrive(id_, arrival, now=0.0, ability=ability)
        if not seated.pending:
            break
        for item_id in list(seated.pending):
            calibration.answer(seated, item_id, answers.get(item_id), now=0.0)
        calibration.journal.clear()
