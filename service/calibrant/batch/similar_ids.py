"""Catching an item id that a spreadsheet or R has respelled, such as `007` saved as `7`."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from calibrant.errors import Invalid


def refuse_similar_ids(
    items: Sequence[str], bank: Collection[str], described: Collection[str], is_export: bool
) -> None:
    """Without this, a respelled bank item would be calibrated as a new one, unnoticed.

    `items` are the ids in the responses, and `described` those in the list of pretest items.
    """
    known = {*bank, *described}
    unanswered = {_spelling(item): item for item in sorted(known - set(items))}
    cased = {item.casefold(): item for item in sorted(known)}
    for item in items:
        # An export spells its ids rightly, but the bank file may not. So an id from an export is
        # trusted only if the list of pretest items has it too.
        if item in bank or (is_export and item in described):
            continue
        other = unanswered.get(_spelling(item), item)
        if other == item and not is_export and item not in described:
            other = cased.setdefault(item.casefold(), item)
        if other != item:
            where = "the bank has" if other in bank else "the list of pretest items has"
            remedy = "list it with --items" if is_export else "rename one"
            raise Invalid(
                "similar_ids",
                f"The responses have an item {item!r}, and "
                f"{where if other in known else 'also'} {other!r}. "
                f"Spell them alike, or {remedy} if they are different items.",
            )


def _spelling(item: str) -> str:
    """The id without what programs change: case, leading zeros, `.0`, and R's `X` and dots."""
    plain = unicodedata.normalize("NFKC", item).casefold()
    return re.sub(r"[\W_]", ".", re.sub(r"^x?0*(?=\d)|(?<=\d)\.0$", "", plain))
