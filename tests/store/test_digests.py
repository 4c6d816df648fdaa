"""A repeated create is known by a stored digest, so the text behind it must never change."""

import json

from calibrant.operations.calibrations import _sorted_json
from tests.programme import pretest, request


def test_the_text_is_the_standard_librarys_with_sorted_keys():
    items = pretest(2, label='é "数"', enemies=["op1", "op2"])
    fields = request("math", items, content_limits={"b": 1, "a": 2}).model_dump(mode="json")
    fields |= {"empty": [], "tiny": 1e-7}
    assert _sorted_json(fields) == json.dumps(fields, sort_keys=True)
