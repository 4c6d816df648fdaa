"""What other programs call each response model."""

from typing import NamedTuple

from calibrant.formats.cells import heading
from calibrant.irt.models import MODELS, ResponseModel

_ALIASES = {
    "1pl": ("1plm", "rasch"),
    "2pl": ("2plm", "raschbirnbaum"),
    "3pl": ("3plm", "drm", "4pl", "mixedraschbirnbaum"),
    "pcm": ("pc", "partialcredit"),
    "gpcm": ("gpc", "generalizedpartialcredit", "generalisedpartialcredit"),
    "grm": ("gr", "graded", "gradedresponse"),
}
_KNOWN = MODELS | {alias: MODELS[name] for name, aliases in _ALIASES.items() for alias in aliases}
_UNSUPPORTED = {"rsm", "grsm", "mgrm", "nrm", "nominal"}


class InR(NamedTuple):
    """How the R packages hold a family of polytomous models."""

    model: str  # in catR and irtQ
    catr_threshold: str  # the heading, before its number
    catr_derivatives_have_d: bool  # if not, catR's information is wrong unless D = 1
    mirt_sums: bool  # whether d0, d1, … are the running sums of the steps' intercepts


IN_R = {
    "partial_credit": InR("GPCM", "deltaj", catr_derivatives_have_d=False, mirt_sums=True),
    "graded": InR("GRM", "betaj", catr_derivatives_have_d=True, mirt_sums=False),
}


def model_named(name: str) -> ResponseModel:
    if (model := _KNOWN.get(heading(name))) is None:
        raise ValueError(f"the model must be one of {', '.join(MODELS).upper()}, not {name!r:.64}")
    return model


def names_polytomous_model(cell: str) -> bool:
    """For a cell in a column of item types. There `GR` and `PC` often mean other things."""
    name = heading(cell)
    if name in ("gr", "pc"):
        return False
    return name in _UNSUPPORTED or (name in _KNOWN and _KNOWN[name].polytomous)
