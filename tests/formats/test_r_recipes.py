"""The recipes of docs/exports.md, run as written. They skip where R or the package is absent."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from calibrant.engine.inputs.items import OperationalItem
from calibrant.formats.exports.choosing import chosen
from calibrant.formats.exports.reported import Report, ReportedItem
from calibrant.formats.exports.results import FORMATS
from calibrant.schemas.files import ItemChoice

D = 1.702
MANUAL = (Path(__file__).parents[2] / "docs" / "exports.md").read_text()
READ, CATR, IRTQ, MIRT = re.findall(r"```r\n(.*?)```", MANUAL, re.DOTALL)
FLEXMIRT = """bank <- bring.flexmirt("flexmirt.csv", "par")$Group1$full_df
chances <- traceline(bank, 0.5, D = 1)$prob.cats; x <- data.frame(row.names = bank$id)"""
RECIPES = {"catr": CATR, "irtq": IRTQ, "mirt": MIRT, "flexmirt": FLEXMIRT}
PACKAGES = {"catr": "catR", "irtq": "irtQ", "mirt": "mirt", "flexmirt": "irtQ"}
BINARY = {
    "007": {"a": 1.2, "b": 0.1},
    "1e3": {"a": 0.9, "b": -0.4, "c": 0.2},
    "010": {"a": 0.7, "b": 1.1},
}
PARTIAL_CREDIT = {
    "NA": {"model": "gpcm", "a": 0.8, "thresholds": [1, -0.2]},
    "-é 1": {"model": "pcm", "a": 0.6, "thresholds": [-1, 0, 0.5, 2]},
    "x": {"a": 1.5, "b": 0.3},
}
GRADED = {"mood": {"model": "grm", "a": 2.4, "thresholds": [-0.2, 0.9, 1.7]}, "y": {"b": 0}}
MIXED = BINARY | PARTIAL_CREDIT | GRADED
BANKS = [("catr", bank) for bank in (BINARY, PARTIAL_CREDIT, GRADED)]
BANKS += [(name, bank) for name in ("irtq", "mirt") for bank in (BINARY, MIXED)]
BANKS += [("flexmirt", {f"q{k}": fields for k, fields in enumerate(MIXED.values())})]
SHOW = """
if (is.list(chances)) chances <- unlist(chances) else chances <- t(chances)
cat(rownames(x), sep = "\\t"); cat("\\n", sprintf("%.17g", chances[!is.na(chances)]), "\\n")
cat(if (exists("theta")) theta)"""


def chances_of(item, theta):
    model = item.response_model(D)
    return model.curves_with_gradients(np.array(item.values), np.array([theta]))[0].ravel()


@pytest.mark.parametrize(("name", "bank"), BANKS)
def test_a_recipe_gives_our_ids_and_curves(name, bank, tmp_path):
    if not shutil.which("Rscript"):
        pytest.skip("R is absent")
    items = [OperationalItem(id=item_id, **fields) for item_id, fields in bank.items()]
    reported = [ReportedItem("no estimate", 0), *map(ReportedItem.operational, items)]
    report, _ = chosen(Report("x", D, reported), ItemChoice(), is_bank=True)
    (tmp_path / f"{name}.csv").write_bytes(FORMATS[name].write(report))
    load = f"if (!require({PACKAGES[name]}, quietly = TRUE)) quit(status = 77)\n"
    (tmp_path / "recipe.R").write_text(load + READ + RECIPES[name] + SHOW)
    run = subprocess.run(["Rscript", "recipe.R"], cwd=tmp_path, capture_output=True, text=True)
    if run.returncode == 77:
        pytest.skip(f"{PACKAGES[name]} is absent")
    assert run.returncode == 0, run.stderr
    ids, chances, theta = run.stdout.split("\n")[-3:]
    assert ids.split("\t") == list(bank)
    first = 1 if name == "catr" and bank is BINARY else 0  # there it gives only a right answer's
    expected = np.concatenate([chances_of(item, 0.5)[first:] for item in items])
    assert np.array(chances.split(), float) == pytest.approx(expected, abs=1e-9)
    if name == "catr":

        def misfit(at):
            return -sum(np.log(chances_of(item, at)[1 - k % 2]) for k, item in enumerate(items))

        best = minimize_scalar(misfit, bounds=(-4, 4)).x
        assert float(theta) == pytest.approx(best, abs=1e-3)
