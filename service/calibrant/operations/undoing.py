"""Listing what can be undone, and undoing it. Each thing's id is the seq of its fact."""

from collections.abc import Awaitable, Callable
from typing import Any

from sqlalchemy import Connection, Row

from calibrant.engine.corrections.correcting import survey_of_undo
from calibrant.engine.corrections.rules import described
from calibrant.engine.facts.bank import BankRevised
from calibrant.engine.facts.corrections import Corrected, Undone
from calibrant.errors import NotFound
from calibrant.operations import revising
from calibrant.operations.correcting import Call, carry_out
from calibrant.operations.service import Service
from calibrant.schemas.corrections import Correction, CorrectionList, PastCorrection
from calibrant.store import calibrations, queries
from calibrant.store import tables as t
from calibrant.store.codec import KINDS
from calibrant.store.history import fact_in

_FIRST_BANK = 2  # the highest seq that the bank sent at creation can have


async def _undo_correction(call: Call, seq: int, fact: Corrected) -> Correction:
    return await carry_out(call, "undo", lambda state: survey_of_undo(state, seq))


# By the class of the fact to undo.
_UNDO: dict[type, Callable[[Call, int, Any], Awaitable[Correction]]] = {
    Corrected: _undo_correction,
    BankRevised: revising.undo,
}


async def undo(call: Call, seq: int) -> Correction:
    def read(connection: Connection) -> object:
        number = calibrations.find(connection, call.calibration_id).number
        row = queries.event(connection, number, seq)
        return row and fact_in(t.event, row)

    fact = await call.service.database.read(read)
    if type(fact) not in _UNDO:
        raise NotFound("correction_not_found", f"There is no correction {seq}.")
    return await _UNDO[type(fact)](call, seq, fact)


async def listed(service: Service, calibration_id: str) -> CorrectionList:
    def read(connection: Connection) -> CorrectionList:
        number, found = calibrations.find(connection, calibration_id).number, {}
        kinds = KINDS[Corrected], KINDS[Undone], KINDS[BankRevised]
        for row in queries.events_of_kinds(connection, number, *kinds):
            match fact_in(t.event, row):
                case Corrected(correction, responses):
                    found[row.seq] = _past(row, described(correction.rule), responses)
                case Undone(seq) | BankRevised(undoes=int(seq)):
                    if seq in found:
                        found[seq].undone = True
                case BankRevised() as revision if row.seq > _FIRST_BANK:
                    found[row.seq] = _past(row, {"kind": "bank_revision", **revision.counts}, 0)
        return CorrectionList(corrections=list(found.values()))

    return await service.database.read(read)


def _past(row: Row[Any], detail: dict[str, Any], responses: int) -> PastCorrection:
    own = {"id": row.seq, "kind": detail.pop("kind"), "responses": responses}
    return PastCorrection(**row._asdict() | own, detail=detail, undone=False)
