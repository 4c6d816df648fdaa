"""Running the `calibrant` command in this process, which spares each call the imports."""

import sys

import pytest

from calibrant.cli import main


@pytest.fixture
def calibrant(capsys, monkeypatch, tmp_path):
    """Gives a command's standard output, or raises SystemExit with its message."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["calibrant", *map(str, arguments)])
        try:
            main()
        except SystemExit as stop:
            if stop.code:
                raise
        return capsys.readouterr().out

    return run


@pytest.fixture
def connected(service, monkeypatch):
    """Points the commands at the shared service."""
    monkeypatch.setenv("CALIBRANT_URL", service.url)
    monkeypatch.setenv("CALIBRANT_ADMIN_KEY", service.key)
