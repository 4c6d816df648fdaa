from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data, which is not part of the project."""
    if not SHARED.is_dir():
        pytest.skip("../shared/data is absent")
    return SHARED
