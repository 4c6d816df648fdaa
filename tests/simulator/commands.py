"""Running `calibrant-sim` as a user does."""

import csv
import io
import re
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr

import pytest

from calibrant.client import Client
from calibrant_sim.cli import main
from tests.servers import wait_for

COMMAND = [sys.executable, "-m", "calibrant_sim"]


def simulate(*arguments, **options):
    """Run a command; `target_responses=50` stands for `--target-responses 50`."""
    result = subprocess.run(
        [*COMMAND, *arguments, *flags(**options)], capture_output=True, text=True, timeout=300
    )
    assert result.returncode == 0, result.stderr
    assert "Traceback" not in result.stderr
    return result


def refusal(*arguments, **options):
    """The message of a command that must fail. It runs in this process, to spare the imports."""
    with pytest.MonkeyPatch.context() as patch, redirect_stderr(io.StringIO()) as printed:
        patch.setattr(sys, "argv", ["calibrant-sim", *arguments, *flags(**options)])
        with pytest.raises(SystemExit) as stop:
            main()
    assert stop.value.code
    return f"{printed.getvalue()}{stop.value}"


@contextmanager
def running_demo(command, **how):
    """A client of the demo's service, once every exam has answers. The demo must end cleanly."""
    with subprocess.Popen([*command, "demo"], stdout=subprocess.PIPE, text=True, **how) as demo:
        try:
            link = next(line for line in demo.stdout if "#key=" in line)
            with Client(*re.search(r"(http\S+)/#key=(\S+)", link).groups()) as client:
                wait_for(lambda: all(each.answers for each in client.calibrations()), "answers")
                yield client
        finally:
            demo.terminate()
        assert demo.wait(60) == 0


def flags(**options):
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]


def read_csv(path):
    return list(csv.DictReader(path.read_text().splitlines()))
