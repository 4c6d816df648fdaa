"""The README's quick start and the manual's recipes, run from the Markdown on a real server."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from calibrant_sim.local_service import local_service
from tests.servers import require

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def service():
    """Its own, since the recipes choose their calibrations' ids."""
    require(shutil.which("curl"), "curl")
    with local_service() as service:
        yield service


@pytest.fixture
def run(service, tmp_path):
    """Runs the first shell block after these words in a page, and gives what it prints."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "CALIBRANT_URL": service.url,
        "CALIBRANT_ADMIN_KEY": service.key,
    }

    def run(page, words):
        text = (ROOT / page).read_text(encoding="utf-8")
        block = re.search(re.escape(words) + r".*?```sh\n(.*?)```", text, re.S)[1]
        script = block.replace("http://127.0.0.1:8000", service.url)
        script = script.replace("the-key-that-was-printed", service.key)
        done = subprocess.run(
            ["bash", "-e", "-c", script],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_the_quick_start(run, client):
    replies = run("README.md", "In a second terminal").splitlines()
    assert f"# {replies[1]}\n" in (ROOT / "README.md").read_text(encoding="utf-8")
    assert client.calibration("math-2027").answers == 1


@pytest.mark.long
def test_the_licensure_recipe(run, client, tmp_path):
    run("docs/recipes.md", "## A Rasch licensure exam")
    *sound, flat = client.items("licensure")
    assert [(item.model, item.status) for item in sound] == [("1pl", "approved")] * 5
    assert {reason.criterion for reason in flat.reasons} == {"max_infit", "min_point_biserial"}
    assert len(re.findall(r"^\d+ ", (tmp_path / "anchors.txt").read_text(), re.M)) == 35


@pytest.mark.long
def test_the_3pl_recipe(run, client, tmp_path):
    printed = run("docs/recipes.md", "## A 3PL exam")
    assert "Option 'C' looks like the key" in printed
    item = client.item("science", "new3")
    assert (item.model, item.key, item.responses, item.flags) == ("3pl", "C", 600, [])
    assert "The key was mistyped" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.long
def test_the_passages_recipe(run, client):
    printed = run("docs/recipes.md", "## Grades with passages")
    assert json.loads(printed.splitlines()[-1])["items"] == ["moon1", "moon2", "moon3"]
    assert {(item.status, item.responses) for item in client.items("reading")} == {("active", 300)}
    means = {each.group: each.mean for each in client.calibration("reading").populations}
    # Each grade's marginal likelihood, maximised by SciPy, peaks at these means.
    assert [means["4"], means["5"]] == pytest.approx([-0.553, 0.459], abs=0.03)


@pytest.mark.long
def test_the_rating_scale_recipe(run, tmp_path):
    run("docs/recipes.md", "## A rating scale")
    with (tmp_path / "estimates.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["model"] for row in rows] == ["grm"] * 4
    for row in rows:
        assert float(row["b1"]) < float(row["b2"]) < float(row["b3"]) < float(row["b4"])
        assert 0 < float(row["se_b4"]) < 0.3
