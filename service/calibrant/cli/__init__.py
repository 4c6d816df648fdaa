"""The `calibrant` command. Its modules import heavy libraries late, to keep start-up quick."""

from calibrant.console import run


def main() -> None:
    run(__name__, "Serve, operate and run item calibrations.")
