"""What a calibration knows of the files loaded into it."""

from dataclasses import dataclass, field

from calibrant.engine.estimation.sample import Sample


@dataclass(slots=True)
class Load:
    """A file whose responses are stored, or partly so, and don't count yet."""

    source: str  # what its rows are marked with
    dropped: bool = False  # it will never count, and its rows are to be deleted
    # The staged responses, by item. None where a restart has lost some of them from memory.
    samples: dict[str, Sample] | None = field(default_factory=dict)


@dataclass(slots=True)
class Loads:
    current: Load | None = None
    # By source, the arrival numbers that were set aside for a file's new examinees.
    numbers: dict[str, range] = field(default_factory=dict)
    uncounted: dict[str, range] = field(default_factory=dict)
