"""Take examinees through the service's engine, with no server or database."""

from collections.abc import Iterable, Sequence

from calibrant.engine.calibration import Calibration
from calibrant.engine.estimation.estimate import Estimate
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.settings import Settings
from calibrant_sim.scenario import Examinee, Scenario


def calibrate(settings: Settings, scenario: Scenario) -> Calibration:
    """A calibration of the scenario's pretest items, run to its end."""
    calibration = Calibration.create(
        settings, scenario.bank.as_operational(), scenario.pretest_items()
    )
    feed(calibration, scenario.examinees())
    return calibration


def estimates_of(calibration: Calibration) -> dict[str, Estimate | None]:
    return {item.id: item.estimate for item in calibration.items.values()}


def feed(calibration: Calibration, examinees: Iterable[Examinee]) -> None:
    """Seat examinees one after another, until they or the active items run out."""
    for each in examinees:
        seated = calibration.arrive(each.id, each.arrival, now=0.0, ability=each.ability)
        if not seated.assigned and not calibration.active:
            break
        while seated.assigned:
            item_id = seated.assigned[0]
            calibration.answer(
                seated,
                item_id,
                each.answers.get(item_id),
                now=0.0,
                option=each.options.get(item_id),
                seconds=each.seconds.get(item_id),
            )
        calibration.journal.clear()


class LocalRun:
    """A calibration in this process, with the methods of `over_http.RemoteRun`."""

    def __init__(
        self, settings: Settings, bank: Sequence[OperationalItem], pretest: Sequence[PretestItem]
    ) -> None:
        self.calibration = Calibration.create(settings, bank, pretest)

    def feed(self, examinees: Iterable[Examinee]) -> None:
        feed(self.calibration, examinees)

    def responses(self) -> list[int]:
        return [item.responses for item in self.calibration.items.values()]

    def estimates(self) -> dict[str, Estimate | None]:
        return estimates_of(self.calibration)

    def examinees(self) -> int:
        return self.calibration.examinees
