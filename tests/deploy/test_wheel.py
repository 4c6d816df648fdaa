"""The wheel, installed away from the checkout with only its runtime dependencies.

This needs a package index.
"""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.simulator.commands import running_demo

pytestmark = pytest.mark.long

ROOT = Path(__file__).parents[2]
PACKAGES = ("service/calibrant", "simulator/calibrant_sim", "migrations/calibrant_migrations")
STATIC = ROOT / "service/calibrant/dashboard/static"
# PYTHONPATH could lead back to the checkout.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


def run(*command):
    done = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr


def files_in(folder):
    found = (path for path in folder.rglob("[!.]*") if path.is_file())
    return [path for path in found if "__pycache__" not in path.parts]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    [built] = folder.iterdir()
    return built


def test_it_holds_every_file_of_the_packages(wheel):
    folders = [ROOT / package for package in PACKAGES]
    wanted = {f.relative_to(each.parent).as_posix() for each in folders for f in files_in(each)}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted


def test_installed_it_runs_the_demo_and_writes_reports(wheel, tmp_path):
    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    pip = sys.executable, "-m", "pip", "--python", programs / "python"
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", wheel)

    with running_demo([programs / "calibrant-sim"], env=ENVIRONMENT, cwd=tmp_path) as client:
        served = [f for f in files_in(STATIC) if f.suffix in (".js", ".css", ".svg")]
        assert any(file.parent != STATIC for file in served)
        with httpx.Client(base_url=client.url, timeout=60) as http:
            for file in served:
                reply = http.get(f"/dashboard/{file.relative_to(STATIC).as_posix()}")
                assert reply.content == file.read_bytes(), file
            assert "<title>Calibrant" in http.get("/").text
            assert http.get("/docs").is_success
        assert "The lighthouse" in client.send("GET", "/v1/calibrations/reading/report").text

    quick = "--banks=1", "--examinees=20", "--length=3"
    run(programs / "calibrant-sim", "cat-rules", "--out", tmp_path, *quick)
    assert "RMSE" in (tmp_path / "accuracy.svg").read_text()
