"""The choices that define an operational test. The defaults are the calibration study's."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from calibrant.errors import Invalid

RuleName = Literal["pfi", "kl", "dkl", "gdi"]
ScoringName = Literal["wle", "ml", "eap"]


class CatDesign(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    length: int = Field(default=35, ge=1, le=5_000)
    rule: RuleName = "pfi"
    scoring: ScoringName = "wle"
    eap_prior: Literal["normal", "uniform"] = "normal"
    """N(0, 1), or uniform over [−4, 4]."""
    first_item: Literal["random", "rule"] = "random"
    """At random among |b| ≤ 0.5, or by the rule from a θ drawn in (−0.5, 0.5)."""

    def check_fits(self, bank_size: int, highest_score: int = 1) -> None:
        if self.length > bank_size:
            raise Invalid(
                "test_too_long", f"A bank of {bank_size} items can't fill a test of {self.length}."
            )
        if highest_score > 1 and self.rule != "pfi":
            raise Invalid(
                "unsupported_model", f"The rule {self.rule} is for items scored 0 or 1; use pfi."
            )
