"""A decision on miskeyed items with too many responses for one turn in the queue."""

from collections.abc import Callable, Sequence
from functools import partial

from calibrant.engine.estimation.responses import ItemResponses
from calibrant.engine.items import key_decision, lifecycle
from calibrant.engine.items.item import PoolItem
from calibrant.operations.correcting import Call
from calibrant.operations.paging import by_weight
from calibrant.schemas.items import ItemAction
from calibrant.store import recall
from calibrant.store.commit import Transaction
from calibrant.store.moment import Moment
from calibrant.store.past import StoredPast

# In responses: what one turn takes on, and what an item costs even without any.
_AT_ONCE = 5_000
_AN_ITEM = 200


async def carry_out_if_large(call: Call, request: ItemAction, item_ids: Sequence[str]) -> list[str]:
    """Refuses as the action would. Returns the items on which it has left nothing to decide."""
    decision, submit = request.decision, partial(call.service.writer.submit, call.calibration_id)

    def look(transaction: Transaction) -> tuple[list[PoolItem], Moment]:
        state = transaction.calibration
        lifecycle.entering(state, item_ids, decision, request.target_responses)
        named = map(state.item, dict.fromkeys(item_ids))
        return [item for item in named if item.needs_decision], Moment.of(transaction)

    def refuse_reversal(past: StoredPast) -> None:
        known: dict[int, recall.Taker] = {}
        for item in waiting:
            [sample] = recall.samples(past.history, past.score, [item.id], known).values()
            key_decision.refuse_reversal(item.id, ItemResponses(item.model, sample, population))

    def decide(some: list[PoolItem]) -> Callable[[Transaction], None]:
        ids = [item.id for item in some]
        return lambda transaction: key_decision.decide(transaction.calibration, ids, decision)

    waiting, moment = await submit(look)
    slices = list(by_weight(waiting, lambda item: item.responses + _AN_ITEM, _AT_ONCE))
    is_small = len(slices) < 2 and sum(item.responses for item in waiting) < _AT_ONCE
    if is_small and all(item.sample is not None for item in waiting):
        return []
    if decision == "rescore":
        population = await submit(lambda transaction: transaction.calibration.population)
        await call.read(moment, refuse_reversal)
    for some in slices:
        await submit(decide(some), author=call.caller.author(call.note))
    return [item.id for item in waiting]
