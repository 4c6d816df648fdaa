"""The settings that can't change once a calibration exists, each with the reason."""

_OWN_MODEL = "each item keeps the model it was added with. A new item can name its own `model`"
_ONE_METHOD = "all of a calibration's estimates come from one method, so that they compare"
_EVIDENCE = "the evidence that is stored is read with it"
FIXED = {
    "scale": "every stored parameter is on that scale",
    "seed": "the choices made so far follow from it",
    "model": _OWN_MODEL,
    "polytomous_model": _OWN_MODEL,
    "common_slope": _OWN_MODEL,
    "fixed_c": _OWN_MODEL,
    "estimator": _ONE_METHOD,
    "flat_prior": _ONE_METHOD,
    "population": "what has been learned of the examinees starts from it",
    "ability_prior": _EVIDENCE,
    "ability_se": _EVIDENCE,
    "min_response_seconds": "it also holds for past responses. Use the rapid-guesses correction",
}
