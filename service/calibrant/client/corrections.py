"""Correcting stored responses, and undoing that. With `dry_run`, a call changes nothing."""

from typing import TypeVar

from pydantic import BaseModel

from calibrant.client.connection import Connection, path, waiting
from calibrant.schemas.corrections import (
    Correction,
    CorrectionList,
    Erasure,
    Examinees,
    PastCorrection,
    Person,
    RapidGuesses,
    Rescore,
)

M = TypeVar("M", bound=Correction)

# A correction reads all the responses concerned before it replies.
_TIMEOUT = waiting(900)


class Corrections(Connection):
    def rescore(self, calibration: str, rescore: Rescore, dry_run: bool = False) -> Correction:
        return self._correct(Correction, _url(calibration, "rescore"), rescore, dry_run)

    def void(
        self, calibration: str, examinees: list[str], note: str | None = None, dry_run: bool = False
    ) -> Correction:
        body = Examinees(examinees=examinees, note=note)
        return self._correct(Correction, _url(calibration, "void"), body, dry_run)

    def leave_out_rapid_guesses(
        self, calibration: str, seconds: float, note: str | None = None, dry_run: bool = False
    ) -> Correction:
        body = RapidGuesses(min_response_seconds=seconds, note=note)
        return self._correct(Correction, _url(calibration, "rapid-guesses"), body, dry_run)

    def erase(
        self, calibration: str, examinees: list[str], note: str | None = None, dry_run: bool = False
    ) -> Erasure:
        body = Examinees(examinees=examinees, note=note)
        return self._correct(Erasure, _url(calibration, "erase"), body, dry_run)

    def erase_person(
        self, person_id: str, note: str | None = None, dry_run: bool = False
    ) -> Erasure:
        body = Person(person_id=person_id, note=note)
        return self._correct(Erasure, path("erasures"), body, dry_run)

    def corrections(self, calibration: str) -> list[PastCorrection]:
        return self.call(CorrectionList, "GET", _url(calibration)).corrections

    def undo(
        self, calibration: str, correction_id: int, note: str | None = None, dry_run: bool = False
    ) -> Correction:
        url, params = _url(calibration, str(correction_id)), {"note": note, "dry_run": dry_run}
        return self.call(Correction, "DELETE", url, params=params, timeout=_TIMEOUT)

    def _correct(self, reply: type[M], url: str, body: BaseModel, dry_run: bool) -> M:
        return self.call(reply, "POST", url, body, params={"dry_run": dry_run}, timeout=_TIMEOUT)


def _url(calibration: str, *rest: str) -> str:
    return path("calibrations", calibration, "corrections", *rest)
