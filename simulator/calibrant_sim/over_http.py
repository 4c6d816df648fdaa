"""Take examinees through a service, as a delivery platform would."""

from collections.abc import Iterable, Sequence

from calibrant.client import Client
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.settings import Settings
from calibrant.schemas.calibrations import CalibrationCreate
from calibrant.schemas.items import ItemState
from calibrant_sim.scenario import Examinee


def sit(client: Client, calibration: str, examinee: Examinee) -> int:
    """Send the evidence and answer each item given. Returns how many were."""
    state, given = client.arrive(calibration, examinee.id, examinee.arrival), 0
    while (item := state.next_item) is not None:
        state = client.answer(
            calibration,
            examinee.id,
            item,
            examinee.answers.get(item),
            response=examinee.options.get(item),
            seconds=examinee.seconds.get(item),
        )
        given += 1
    return given


class RemoteRun:
    """A new calibration in a service, with the methods of `in_process.LocalRun`."""

    def __init__(
        self,
        client: Client,
        name: str,
        settings: Settings,
        bank: Sequence[OperationalItem],
        pretest: Sequence[PretestItem],
    ) -> None:
        self.client, self.name = client, name
        client.create(
            CalibrationCreate(
                id=name, operational_items=list(bank), pretest_items=list(pretest), **dict(settings)
            )
        )

    def feed(self, examinees: Iterable[Examinee]) -> None:
        """Seat examinees one after another, until they or the active items run out."""
        for examinee in examinees:
            if not sit(self.client, self.name, examinee) and not self._has_active_items():
                break

    def responses(self) -> list[int]:
        return [item.responses for item in self.client.items(self.name)]

    def estimates(self) -> dict[str, ItemState | None]:
        return {item.id: None if item.b is None else item for item in self.client.items(self.name)}

    def examinees(self) -> int:
        return self.client.calibration(self.name).examinees

    def _has_active_items(self) -> bool:
        return bool(self.client.calibration(self.name).items_by_status.get("active"))
