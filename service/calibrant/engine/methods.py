"""The settings that estimators, selectors and quality checks read."""

from typing import Literal

from pydantic import Field

from calibrant.engine.inputs import Input, Theta

MAX_RESPONSES = 1_000_000
Model = Literal["1pl", "2pl", "3pl"]


class Normal(Input):
    mean: Theta = 0.0
    sd: float = Field(default=1.0, ge=0.1, le=10)


class PopulationSettings(Normal):
    """The examinees' ability distribution. Unless it is fixed, `mean` and `sd` only start it."""

    kind: Literal["normal", "fixed", "empirical"] = "normal"


class MethodSettings(Input):
    scale: float = Field(ge=0.1, le=10)
    """The constant D, for parameters coming in and going out: usually 1 or 1.702."""
    model: Model = "2pl"
    """The pretest items' model."""
    population: PopulationSettings = PopulationSettings()
    ability_prior: Normal = Normal()
    """The prior inside the EAP and MAP estimates that the platform sends."""
    ability_se: float | None = Field(default=None, gt=0, le=10)
    """The standard error of ability estimates that come without one."""
    fixed_c: float | None = Field(default=None, ge=0, lt=1)
    """Under the 3PL, hold c at this value instead of estimating it with a prior."""
    target_se: float | None = Field(default=None, gt=0, le=10)
    """Retire an item before N once the standard errors of a and b are both this small."""
    min_responses: int = Field(default=100, ge=30, le=MAX_RESPONSES)
    """The fewest responses at which `target_se` may retire an item."""
