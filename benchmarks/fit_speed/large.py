"""A long file in which each examinee answers 35 of 250 operational and 5 of 100 pretest items."""

import numpy as np
from scipy.special import expit

BANK, PRETEST = 250, 100
_BLOCK = 5_000  # examinees


def write_files(folder, examinees):
    """`bank.csv` and `responses.csv`, all 2PL."""
    rng = np.random.default_rng(1)
    a, b = rng.lognormal(0, 0.25, BANK + PRETEST), rng.normal(0, 1, BANK + PRETEST)
    rows = "".join(f"item{k},{a[k]},{b[k]}\n" for k in range(BANK))
    (folder / "bank.csv").write_text("item_id,a,b\n" + rows)
    endings = np.array([[f",item{k},0\n", f",item{k},1\n"] for k in range(len(a))], dtype=object)
    with (folder / "responses.csv").open("w") as file:
        file.write("examinee_id,item_id,score\n")
        for first in range(0, examinees, _BLOCK):
            operational = rng.random((_BLOCK, BANK)).argsort()[:, :35]
            items = np.hstack([operational, BANK + rng.random((_BLOCK, PRETEST)).argsort()[:, :5]])
            chances = expit(a[items] * (rng.normal(size=(_BLOCK, 1)) - b[items]))
            for k, own in enumerate(endings[items, rng.binomial(1, chances)].tolist(), first):
                file.write(f"e{k}".join(["", *own]))
