"""Reading response files. `file.py` runs the steps."""

from calibrant.formats.responses.file import read_responses

__all__ = ["read_responses"]
