"""`moved_since_approval`: later responses or corrections have outdated the values in the bank."""

from collections.abc import Sequence

from calibrant.engine.estimation.estimate import Estimate, Finding

FLAG = "moved_since_approval"

# Less is about one standard error of an item with 500 responses, and not worth revising a bank for.
_LEAST_MOVE = 0.1  # of a or a threshold
_LEAST_MOVE_OF_C = 0.05


def check(approved: Sequence[float], estimate: Estimate | None) -> Finding | None:
    """`approved` holds the a, thresholds and c that went into the bank."""
    if estimate is None:
        return Finding(FLAG, "It has had no estimate since its approval. Unapprove it.")
    count = len(estimate.thresholds)
    names = ["a", *(["b"] if count == 1 else (f"b{k + 1}" for k in range(count))), "c"]
    moves = [
        f"{name} from {old:.2f} to {new:.2f}"
        for name, old, new in zip(names, approved, estimate.values, strict=False)
        if abs(new - old) >= (_LEAST_MOVE_OF_C if name == "c" else _LEAST_MOVE)
    ]
    if not moves:
        return None
    return Finding(
        FLAG,
        f"Its estimate has moved since its approval: {', '.join(moves)}. "
        "Approve it again to update the bank.",
    )
