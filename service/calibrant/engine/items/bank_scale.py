"""Whether a bank's difficulties can be on the θ scale at all."""

from collections.abc import Collection, Sequence
from statistics import median

from calibrant.engine.inputs.items import OperationalItem
from calibrant.errors import Invalid
from calibrant.wording import naming

_WILD_B = 10
# A flat item's b can be anything, and real banks hold many. An item with a larger |a × b| than this
# is not flat, so its b is truly out of reach.
_BEYOND_FLAT = 6
# Up to this many items out of reach, or this share, are taken for slips and get only a warning.
_FEW = 4
_FEW_AS_A_SHARE = 0.25
_TOO_FEW_TO_TELL = 2


def refuse_off_scale(sent: Sequence[OperationalItem], bank: Sequence[OperationalItem] = ()) -> None:
    """Only new difficulties are judged, so that a stored bank can be mended in parts."""
    known = {item.id: item for item in bank}
    fresh = [item for item in sent if item.id not in known or known[item.id].b != item.b]
    if len(out_of_reach(fresh)) > max(_FEW, _FEW_AS_A_SHARE * len(fresh)):
        raise Invalid("bank_off_scale", _explained(fresh))
    if _wild(fresh) and (found := warnings([*(known | {i.id: i for i in sent}).values()])):
        raise Invalid("bank_off_scale", found[0])


def warnings(bank: Sequence[OperationalItem]) -> list[str]:
    return [_explained(bank)] if is_mostly_wild([item.b for item in bank]) else []


def is_mostly_wild(difficulties: Collection[float]) -> bool:
    wild = sum(abs(b) > _WILD_B for b in difficulties)
    return wild > max(len(difficulties) / 2, _TOO_FEW_TO_TELL)


def wild_items(items: Sequence[OperationalItem]) -> list[str]:
    """A warning that names the items with a wild b, for a bank that is otherwise sound."""
    return naming({f"Operational items with |b| > {_WILD_B}": [item.id for item in _wild(items)]})


def out_of_reach(items: Sequence[OperationalItem]) -> list[OperationalItem]:
    """The wild items that every examinee would answer alike."""
    return [item for item in _wild(items) if abs(item.a * item.b) > _BEYOND_FLAT]


def _wild(items: Sequence[OperationalItem]) -> list[OperationalItem]:
    return [item for item in items if abs(item.b) > _WILD_B]


def _explained(items: Sequence[OperationalItem]) -> str:
    wild = _wild(items)
    typical = median(abs(item.b) for item in wild)
    return (
        f"The bank can't be on the θ scale, and would contradict the responses: {len(wild):,} of "
        f"{len(items):,} items have |b| > {_WILD_B}, typically {typical:.4g} ({wild[0].id!r} has "
        f"b = {wild[0].b:g}). If these are scale scores, mean + unit × θ, send (b − mean) / unit, "
        "or read their file with --origin and --unit."
    )
