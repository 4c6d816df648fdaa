"""The calls that a delivery key may make."""

from calibrant.client.connection import Connection, path
from calibrant.engine.inputs.arrival import Arrival
from calibrant.schemas.examinees import Answer, ExamineeState


class Delivery(Connection):
    def arrive(self, calibration: str, examinee: str, arrival: Arrival) -> ExamineeState:
        url = path("calibrations", calibration, "examinees", examinee)
        return self.call(ExamineeState, "PUT", url, arrival)

    def answer(
        self,
        calibration: str,
        examinee: str,
        item: str,
        score: int | None,
        seconds: float | None = None,
        pending: bool = False,
        response: str | None = None,
    ) -> ExamineeState:
        """A score of None is an omission or, if it is `pending`, comes in a later call.

        `response` is the option chosen.
        """
        url = path("calibrations", calibration, "examinees", examinee, "responses", item)
        late = {"pending": True} if pending else {}
        chosen = {} if response is None else {"response": response}
        answer = Answer.model_validate({"score": score, "seconds": seconds, **late, **chosen})
        return self.call(ExamineeState, "PUT", url, answer)

    def examinee(self, calibration: str, examinee: str) -> ExamineeState:
        url = path("calibrations", calibration, "examinees", examinee)
        return self.call(ExamineeState, "GET", url)
