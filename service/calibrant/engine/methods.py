"""The settings that estimators, selectors and quality checks read."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Literal, Protocol, Self

from pydantic import Field

from calibrant.engine.inputs.arrival import MAX_ATTRIBUTES
from calibrant.engine.inputs.fields import MAX_RESPONSES, Factor, Input, Level, Theta, one_of
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.engine.items.bank_models import BankModels, models_of
from calibrant.engine.review.criteria import Criteria
from calibrant.errors import Invalid
from calibrant.irt.models import MODELS, ResponseModel, model_for

DichotomousModel = Annotated[str, *one_of([n for n, each in MODELS.items() if not each.polytomous])]
PolytomousModel = Annotated[str, *one_of([n for n, each in MODELS.items() if each.polytomous])]


class Normal(Input):
    mean: Theta = 0.0
    sd: float = Field(default=1.0, ge=0.1, le=10)


class PopulationSettings(Normal):
    """The examinees' ability distribution. Unless it is fixed, `mean` and `sd` only start it."""

    kind: Literal["normal", "fixed", "empirical"] = "empirical"
    """`empirical` learns its shape too, and `normal` only its mean and SD."""
    by_group: bool = True
    """Give each `group` of examinees its own mean and SD."""


class MethodSettings(Input):
    scale: float = Field(ge=0.1, le=10)
    """The constant D, for parameters coming in and going out: usually 1 or 1.702."""
    model: DichotomousModel | None = None
    """For pretest items scored 0 or 1. Left out, it is the bank's."""
    polytomous_model: PolytomousModel | None = None
    """For pretest items with more scores. Left out, it is the bank's."""
    common_slope: float | None = Field(default=None, ge=0.01, le=100)
    """The a of `1pl` and `pcm` items. Left out, it is the one that the bank's items share, or 1."""
    population: PopulationSettings = PopulationSettings()
    ability_prior: Normal = Normal()
    """The prior inside the EAP and MAP estimates that the platform sends."""
    ability_se: float | None = Field(default=None, gt=0, le=10)
    """The standard error of ability estimates that come without one."""
    fixed_c: float | None = Field(default=None, ge=0, lt=1)
    """Under the 3PL, hold c at this value instead of estimating it with a prior."""
    flat_prior: bool = True
    """Under `bayes`, allow for flat and reversed items. Otherwise every slope is positive."""
    trust_common_slope: bool = False
    """Let `min-variance` aim `1pl` and `pcm` items as if their slopes were truly all alike."""
    target_se: float | None = Field(default=None, gt=0, le=10)
    """Retire an item before N once the standard errors of a and every threshold are this small."""
    min_responses: int = Field(default=100, ge=30, le=MAX_RESPONSES)
    """The fewest responses at which `target_se` may retire an item."""
    dif_reference: dict[Factor, Level] = Field(default={}, max_length=1 + MAX_ATTRIBUTES)
    """Each factor's reference level for DIF, as `{"group": "en"}`. Left out, the largest."""
    criteria: Criteria | None = None
    """What the programme accepts. Left out, no item gets a verdict or stops early."""

    def following(self, bank: Sequence[OperationalItem]) -> Self:
        """These settings, with the models that were left out taken from the bank."""
        chosen = models_of(bank)._asdict()
        settings = self.model_copy(
            update={k: v for k, v in chosen.items() if getattr(self, k) is None}
        )
        if settings.fixed_c is not None and not MODELS[str(settings.model)].guessing:
            raise Invalid("invalid_request", f"fixed_c needs the 3pl model, not {settings.model}.")
        return settings

    @property
    def asked_responses(self) -> int:
        """The criteria's `min_responses`, or 0."""
        return (self.criteria and self.criteria.min_responses) or 0

    def fewest_to_pass(self, target: int = MAX_RESPONSES) -> int:
        """The responses that an item with this N needs for the verdict `pass`."""
        return self.asked_responses or min(self.min_responses, target)

    def model_of(self, item: PretestItem) -> ResponseModel:
        usual = BankModels()
        if item.max_score == 1:
            name = self.model or usual.model
        else:
            name = self.polytomous_model or usual.polytomous_model
        slope = self.common_slope or usual.common_slope
        return model_for(item.model or name, item.max_score, self.scale, slope, self.fixed_c)


class Method(Protocol):
    """An estimator or a selector."""

    @property
    def models(self) -> Collection[str]: ...


def require_support(
    kind: str, name: str, table: Mapping[str, Method], model: str, whose: str
) -> None:
    """Refuse a method that can't work with a model, and name those that can."""
    if model not in table[name].models:
        able = [other for other, method in table.items() if model in method.models]
        raise Invalid(
            "unsupported_model",
            f"The {kind} {name} can't fit the {model} model{whose}; "
            f"choose among {', '.join(able)}.",
        )
