"""What is kept of evidence that later evidence has replaced.

A platform may send the whole vector again after every item. Keeping each would make every request
cost as much as all before it.
"""

from hashlib import blake2b

import orjson

from calibrant.engine.inputs.arrival import Arrival


def fingerprint(arrival: Arrival) -> bytes:
    """Equal for evidence of equal value, in whatever order the responses were listed."""
    fields = arrival.model_dump(exclude={"responses"})
    scores = {each["item_id"]: each["score"] for each in arrival.responses or ()}
    text = orjson.dumps([fields, scores, len(arrival.responses or ())], option=orjson.OPT_SORT_KEYS)
    return blake2b(text, digest_size=16).digest()


def merged(first: Arrival, later: Arrival) -> Arrival:
    """One arrival that names every item that either does, for constraints and eligibility."""
    responses = {each["item_id"]: each for each in first.responses or ()}
    for each in later.responses or ():
        if each["score"] is not None or each["item_id"] not in responses:
            responses[each["item_id"]] = each
    together = {
        "responses": list(responses.values()),
        "exclude": list({*(first.exclude or ()), *(later.exclude or ())}),
        "seen": list({*(first.seen or ()), *(later.seen or ())}),
        "group": later.group or first.group,
    }
    return first.model_copy(update=together)
