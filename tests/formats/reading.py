"""Reading a bank as the command line would, and following a refusal's advice."""

import re
import shlex
from pathlib import Path

from calibrant.file_options import Reading
from calibrant.formats.items import ItemFile

CASES = Path(__file__).with_name("banks")


def item_file(data, options="", **further):
    """`options` are as they would be typed."""
    if isinstance(data, Path):
        data = data.read_bytes()
    words, given = shlex.split(options), {}
    for flag, value in zip(words[::2], words[1::2], strict=True):
        given.setdefault(flag.removeprefix("--").replace("-", "_"), []).append(value)
    (how,) = Reading(given).of(bank=Path("bank"))
    data = data if isinstance(data, bytes) else data.encode()
    return ItemFile(data, "bank", how.model_copy(update=further))


def curves(data, options="", scale=1, **further):
    """Each item's a, thresholds and c, after its model if it is polytomous."""
    return {
        item.id: (*[item.model] * (len(item.steps) > 1), *(round(v, 4) for v in item.values))
        for item in item_file(data, options, **further).bank(scale)
    }


def advice(refusal, flag):
    """The options of one kind that a refusal suggests."""
    return re.findall(rf"{flag} (?:'[^']*'|\S*[^\s.,;])", refusal.detail)
