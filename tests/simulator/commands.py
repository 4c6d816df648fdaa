"""Running `calibrant-sim` as a user does."""

import csv
import subprocess
import sys

COMMAND = [sys.executable, "-m", "calibrant_sim"]


def simulate(*arguments, succeeds=True, **options):
    """Run a command; `target_responses=50` stands for `--target-responses 50`."""
    result = subprocess.run(
        [*COMMAND, *arguments, *flags(**options)], capture_output=True, text=True, timeout=300
    )
    assert (result.returncode == 0) == succeeds, result.stderr
    assert "Traceback" not in result.stderr
    return result


def flags(**options):
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]


def read_csv(path):
    return list(csv.DictReader(path.read_text().splitlines()))
