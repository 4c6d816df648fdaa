"""The `calibrant-sim` command. Its modules import heavy libraries late, to keep start-up quick."""

from calibrant.console import run


def main() -> None:
    run(__name__, "Simulate, replay and load-test online calibration.")
