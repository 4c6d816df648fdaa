"""Item-parameter estimators, by the name that settings use."""

from calibrant.engine.estimators.base import Estimator
from calibrant.engine.estimators.bayes import Bayes
from calibrant.engine.estimators.jml_itpar import JmlItpar
from calibrant.engine.estimators.mml import Mml
from calibrant.engine.estimators.oem import Oem

ESTIMATORS: dict[str, type[Estimator]] = {
    "jml-itpar": JmlItpar,
    "oem": Oem,
    "mml": Mml,
    "bayes": Bayes,
}
