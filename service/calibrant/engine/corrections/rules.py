"""The kinds of correction. They are stored under their `kind` and field names."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from calibrant.engine.items.keys import folded, key_of

NOW = 2**62  # stands for the seq of a fact that is later than all that are stored

# Why a response didn't count when it came. `no_place`: the item was full or closed. `ruled_out`: a
# correction excluded it, and may be undone. The last three were stored by release 0.1, and are
# final.
LeftOut = Literal["omitted", "no_place", "ruled_out", "voided", "rapid", "wrong_key"]


class Response(NamedTuple):
    """A stored response. `Rulebook.counted` says whether it counts."""

    seq: int
    examinee: int
    item: str
    sent_score: int | None
    score: int | None  # differs from `sent_score` only where release 0.1 rewrote it
    seconds: float | None
    option: str | None
    source: str | None  # the file it came in
    left_out: LeftOut | None  # when it came


@dataclass(frozen=True)
class Void:
    """Leaves out these examinees' responses, past and future, and what was learned from them."""

    examinees: tuple[int, ...]
    kind: Literal["void", "erase"] = "void"


@dataclass(frozen=True)
class RapidGuesses:
    """Leaves out quicker responses: all earlier ones, and later ones until the next limit."""

    seconds: float
    previous: float
    kind: Literal["rapid_guesses"] = "rapid_guesses"


@dataclass(frozen=True)
class ItemRule:
    """A correction of the responses to one pretest item."""

    item: str

    def counted(self, response: Response, score: int, is_later: bool) -> int | None:
        """The score that counts, given `score` under the rules before this one.

        `is_later` says that the response came after the correction.
        """
        raise NotImplementedError

    def mends(self, response: Response) -> bool:
        """Whether the rule scores this response rightly, whichever key the platform used."""
        return False


@dataclass(frozen=True)
class Reverse(ItemRule):
    max_score: int
    up_to: int = NOW  # the seq of the last response to turn over
    as_sent: bool = True  # whether it turns over the score as sent, or as corrected so far
    kind: Literal["reverse"] = "reverse"

    def counted(self, response: Response, score: int, is_later: bool) -> int | None:
        if is_later or response.seq > self.up_to:
            return score
        sent = response.sent_score
        return self.max_score - (sent if self.as_sent and sent is not None else score)


@dataclass(frozen=True)
class Scores(ItemRule):
    scores: dict[int, int]  # by examinee
    kind: Literal["scores"] = "scores"

    def counted(self, response: Response, score: int, is_later: bool) -> int | None:
        return score if is_later else self.scores.get(response.examinee, score)


@dataclass(frozen=True)
class Drop(ItemRule):
    up_to: int = NOW  # the seq of the last response to leave out
    kind: Literal["drop"] = "drop"

    def counted(self, response: Response, score: int, is_later: bool) -> int | None:
        return score if is_later or response.seq > self.up_to else None


@dataclass(frozen=True)
class Rekey(ItemRule):
    """Scores the options chosen by a new key. Earlier responses with no option are left out."""

    key: tuple[str, ...]
    kind: Literal["key"] = "key"

    def counted(self, response: Response, score: int, is_later: bool) -> int | None:
        if response.option is None:
            return score if is_later else None
        return int(folded(response.option) in map(folded, self.key))

    def mends(self, response: Response) -> bool:
        return response.option is not None


@dataclass(frozen=True)
class OperationalKey:
    """Corrects one bank item's scores, for the examinees numbered below `arrivals`."""

    item: str
    arrivals: int
    how: Literal["reverse", "scores", "drop"]
    max_score: int
    scores: dict[int, int] | None = None  # by examinee
    kind: Literal["operational"] = "operational"

    def counted(self, examinee: int, sent_score: int, score: int | None) -> int | None:
        """The score that counts, given `score` under the rules before this one."""
        if examinee >= self.arrivals or score is None:
            return score
        if self.scores is not None:
            return self.scores.get(examinee, score)
        is_reversible = self.how == "reverse" and sent_score <= self.max_score
        return self.max_score - sent_score if is_reversible else None


@dataclass(frozen=True)
class Unrevised:
    """Undoes a bank revision for those who arrived under it, by scoring them without it."""

    items: frozenset[str]
    bank_version: int  # the one before it
    first: int  # the first examinee's number
    arrivals: int  # and the number after the last
    kind: Literal["unrevised"] = "unrevised"


EvidenceRule = OperationalKey | Unrevised  # those that change abilities

Rule = Annotated[
    Void | RapidGuesses | Reverse | Scores | Drop | Rekey | EvidenceRule,
    Field(discriminator="kind"),
]


def described(rule: Rule) -> dict[str, Any]:
    """The rule for the history and the audit trail, which must name no examinee."""
    match rule:
        case Void():
            return {"kind": rule.kind, "examinees": len(rule.examinees)}
        case RapidGuesses():
            return {"kind": rule.kind, "min_response_seconds": rule.seconds}
        case OperationalKey():
            return {"kind": rule.how, "item": rule.item, "role": "operational"}
        case Rekey():
            return {
                "kind": rule.kind,
                "item": rule.item,
                "role": "pretest",
                "key": key_of(rule.key),
            }
        case Unrevised():
            return {"kind": rule.kind, "examinees": rule.arrivals - rule.first}
    return {"kind": rule.kind, "item": rule.item, "role": "pretest"}


@dataclass(frozen=True)
class Correction:
    id: int  # the seq of its fact
    rule: Rule
    # The changed items that were flagged miskeyed, each with its `key_is_right`, for an undo.
    miskeyed: dict[str, bool] = field(default_factory=dict)
    # For an `ItemRule`: whether its item was active or queued.
    was_wanted: bool = False
    # Examinees numbered below this were in mid-test, and the platform may still score them by the
    # wrong key. So their later answers to the item don't count.
    in_flight: int = 0
