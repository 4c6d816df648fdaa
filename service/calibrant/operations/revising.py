"""Revising the operational bank, undoing a revision, and sending items back to the field."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from calibrant.engine.corrections.correcting import survey_of
from calibrant.engine.corrections.rules import Unrevised
from calibrant.engine.facts.bank import BankRevised
from calibrant.engine.items import recalibrating, revising
from calibrant.engine.items.bank import Bank
from calibrant.engine.state import State
from calibrant.operations.correcting import Call, carry_out
from calibrant.operations.doubts import doubts, revision_doubts
from calibrant.operations.ids import check_new_ids
from calibrant.operations.reading import in_turn
from calibrant.operations.revision import revised
from calibrant.schemas.bank import BankRevision, BankRevisionAccepted, SentBack
from calibrant.schemas.corrections import Correction
from calibrant.schemas.events import MOST_ITEMS_LISTED, ItemValues
from calibrant.store import audit
from calibrant.store.commit import Transaction


class _Plan(NamedTuple):
    revision: BankRevised
    warnings: list[str]


async def revise(call: Call, request: BankRevision) -> BankRevisionAccepted:
    def plan(state: State) -> _Plan:
        check_new_ids((item.id for item in request.items), state.bank.row_of)
        changes = revised(state.bank, request.items)
        items = [each.item for each in changes]
        revision = revising.plan_checked(state.bank, items, request.remove)
        warnings = doubts(state, items) + revision_doubts(state, changes, request.remove)
        return _Plan(revision, warnings)

    seq, (revision, warnings) = await _change(call, "revise_bank", plan)
    return BankRevisionAccepted(
        **revision.counts,
        id=seq,
        dry_run=call.dry_run,
        changed=len(revision.items["id"]),
        items=_listed(revision),
        warnings=warnings,
    )


async def undo(call: Call, seq: int, revision: BankRevised) -> Correction:
    """Put the old values back, and then score by them the examinees who came in between."""

    def plan(state: State) -> _Plan:
        return _Plan(revising.plan_reversal(state.bank, revision, seq), [])

    def arrivals_until_undone(transaction: Transaction) -> int:
        state = transaction.calibration
        return state.bank.undone.get(seq, state.next_number)

    _, (reversal, _) = await _change(call, "undo", plan)
    arrivals = await call.service.writer.submit(call.calibration_id, arrivals_until_undone)
    rule = await in_turn(partial(_rescoring, revision, arrivals))
    reply = Correction(dry_run=call.dry_run, responses=0)
    if rule is not None:
        reply = await carry_out(call, "undo", lambda state: survey_of(state, rule))
    own = {"id": None if call.dry_run else seq, "bank": _listed(reversal)}
    return reply.model_copy(update=own)


async def recalibrate(call: Call, item_ids: list[str]) -> SentBack:
    def check(transaction: Transaction) -> list[list[str]]:
        """In groups that are each sent in one step. Dropping an item's responses takes a while."""
        state = transaction.calibration
        waiting = recalibrating.still_to_send(state, item_ids)
        new = [item_id for item_id in waiting if item_id not in state.items]
        return [new, *([item_id] for item_id in waiting if item_id in state.items)]

    def send(some: list[str], transaction: Transaction) -> None:
        recalibrating.recalibrate(transaction.calibration, some)
        _audit(call, transaction, "recalibrate", items=some)

    submit = partial(call.service.writer.submit, author=call.caller.author(call.note))
    groups = await call.service.writer.submit(call.calibration_id, check)
    if not call.dry_run:
        for some in filter(None, groups):
            await submit(call.calibration_id, partial(send, some))
    return SentBack(dry_run=call.dry_run, items=[item_id for some in groups for item_id in some])


async def _change(
    call: Call, action: str, plan: Callable[[State], _Plan]
) -> tuple[int | None, _Plan]:
    """A large revision takes seconds to work out, so that is done on a copy while exams go on.

    Gives the seq of its fact, if there is one.
    """

    def copy(transaction: Transaction) -> tuple[State, Bank]:
        return transaction.calibration.draft(), transaction.calibration.bank

    def record(transaction: Transaction) -> tuple[int | None, _Plan] | None:
        state, revision = transaction.calibration, planned.revision
        if state.bank is not source or source.version != copied.bank.version:
            return None
        revising.refuse_pretest_ids(state, revision)
        if call.dry_run:
            return None, planned
        seq = revising.carry_out(state, revision)
        _audit(
            call, transaction, action, items=revision.items["id"], removed=revision.removed["id"]
        )
        return seq, planned

    # It goes round again only where another change to the bank came first.
    writer, author = call.service.writer, call.caller.author(call.note)
    while True:
        copied, source = await writer.submit(call.calibration_id, copy)
        planned = await in_turn(partial(plan, copied))
        if done := await writer.submit(call.calibration_id, record, author=author):
            return done


def _rescoring(revision: BankRevised, undone_at: int) -> Unrevised | None:
    """None where the revision changed no curve, or nobody arrived under it."""
    items = frozenset(change.id for change in revision.changes() if change.moves_the_curve)
    if not items or revision.arrivals is None or revision.arrivals == undone_at:
        return None
    return Unrevised(items, revision.version - 1, revision.arrivals, undone_at)


def _listed(revision: BankRevised) -> list[ItemValues]:
    changes = islice(revision.changes(), MOST_ITEMS_LISTED)
    return [ItemValues(item=key, before=old or {}, after=new or {}) for key, old, new in changes]


def _audit(call: Call, transaction: Transaction, action: str, **detail: object) -> None:
    audit.record(transaction.connection, call.caller.key_id, action, call.calibration_id, **detail)
