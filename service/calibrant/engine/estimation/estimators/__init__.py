"""Item-parameter estimators, by the name that settings use."""

from calibrant.engine.estimation.estimators.base import Estimator
from calibrant.engine.estimation.estimators.bayes import Bayes
from calibrant.engine.estimation.estimators.jml_itpar import JmlItpar
from calibrant.engine.estimation.estimators.mml import Mml
from calibrant.engine.estimation.estimators.oem import Oem

ESTIMATORS: dict[str, type[Estimator]] = {
    "jml-itpar": JmlItpar,
    "oem": Oem,
    "mml": Mml,
    "bayes": Bayes,
}
