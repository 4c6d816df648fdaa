"""Response models, by the name that items and settings use."""

from dataclasses import replace
from functools import lru_cache

from calibrant.irt.models.base import MAX_SCORE, Coordinate, ResponseModel
from calibrant.irt.models.graded import Graded
from calibrant.irt.models.logistic import Logistic
from calibrant.irt.models.partial_credit import PartialCredit

__all__ = ["MAX_SCORE", "MODELS", "Coordinate", "ResponseModel", "model_for", "typical_of"]

MODELS: dict[str, ResponseModel] = {
    model.name: model
    for model in (
        Logistic("1pl", fixed_a=1.0),
        Logistic("2pl"),
        Logistic("3pl", fixed_c=None, guessing=True),
        PartialCredit("pcm", fixed_a=1.0),
        PartialCredit("gpcm"),
        Graded("grm"),
    )
}


@lru_cache(maxsize=1024)
def model_for(
    name: str,
    max_score: int = 1,
    scale: float = 1.0,
    common_slope: float = 1.0,
    fixed_c: float | None = None,
) -> ResponseModel:
    """One item's model. The last two arguments count where the model fixes a or has guessing."""
    model = MODELS[name]
    return replace(
        model,
        max_score=max_score,
        scale=scale,
        fixed_a=None if model.fixed_a is None else common_slope,
        fixed_c=fixed_c if model.guessing else 0.0,
    )


def typical_of(family: str, scale: float) -> ResponseModel:
    """A model that stands for its family."""
    return model_for(next(name for name, each in MODELS.items() if each.curve == family), 1, scale)
