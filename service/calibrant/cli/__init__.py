"""The `calibrant` command. Its modules import heavy libraries late, to keep start-up quick."""

import atexit
import gc

_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def main() -> None:
    # A command makes many objects and few reference cycles, so looking for cycles is time lost.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    from calibrant.console import run

    run(__name__, "Serve, operate and run item calibrations.")
