"""What a user of pandas and PyPI mirt would write: from the two files to estimates and errors.

python peer.py BANK RESPONSES MODEL [ITEMS]
"""

import sys

import numpy as np
import pandas as pd
from mirt import fixed_item_calibration


def read_scores(path):
    """The item ids, and a matrix of examinees by items with a negative number or NaN if missing."""
    if "item_id" not in pd.read_csv(path, nrows=0):
        wide = pd.read_csv(path, index_col=0)
        return wide.columns, wide.to_numpy()
    # Several times as fast and as small as `pivot`.
    long = pd.read_csv(path, dtype={"item_id": "category", "score": "int8"})
    (rows, examinees), items = pd.factorize(long.examinee_id), long.item_id.cat
    matrix = np.full((len(examinees), len(items.categories)), -1, np.int8)
    matrix[rows, items.codes] = long.score
    return items.categories, matrix


def main(bank, responses, model, described=None):
    items, matrix = read_scores(responses)
    bank = pd.read_csv(bank, index_col="item_id")
    known = {"discrimination": bank.a.to_numpy()}
    if model == "gpcm":
        from mirt import GeneralizedPartialCredit

        highest = pd.read_csv(described, index_col="item_id").max_score[items]
        start = GeneralizedPartialCredit(len(items), n_categories=(highest + 1).tolist())
        known["steps"] = bank.filter(regex=r"^b\d").fillna(0).to_numpy()
    elif model == "3pl":
        from mirt import ThreeParameterLogistic

        start = ThreeParameterLogistic(len(items))
        known |= {"difficulty": bank.b.to_numpy(), "guessing": bank.c.to_numpy()}
    else:
        from mirt import TwoParameterLogistic

        start = TwoParameterLogistic(len(items))
        known["difficulty"] = bank.b.to_numpy()
    anchors = items.get_indexer(bank.index)
    known = {name: values[anchors >= 0] for name, values in known.items()}
    fit = fixed_item_calibration(matrix, start, anchors[anchors >= 0].tolist(), known)
    errors = {f"se_{name}": each for name, each in fit.fit_result.standard_errors.items()}
    parts = {
        name: pd.DataFrame(each, items) for name, each in (fit.model.parameters | errors).items()
    }
    table = pd.concat(parts, axis=1).iloc[fit.new_items]
    table.columns = [f"{name}{k or ''}".replace("discrimination", "a") for name, k in table.columns]
    table.to_csv(sys.stdout, index_label="item_id")


if __name__ == "__main__":
    main(*sys.argv[1:])
