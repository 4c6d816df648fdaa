"""When an item has had enough responses."""

from calibrant.engine.items.item import PoolItem
from calibrant.engine.settings import Settings


def is_precise(item: PoolItem, settings: Settings) -> bool:
    """Whether the item has met `target_se`, by an estimate from all its present responses."""
    estimate = item.estimate
    return (
        settings.target_se is not None
        and item.responses >= max(item.min_responses, settings.asked_responses)
        and estimate is not None
        and not item.mark
        and estimate.responses == item.responses
        and not estimate.at_bound
        and estimate.largest_se <= settings.target_se
    )
