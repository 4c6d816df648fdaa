"""Reading banks and pretest files. `layouts.py` lists the readers."""

from calibrant.formats.items.file import ItemFile, read_bank, read_files, read_pretest

__all__ = ["ItemFile", "read_bank", "read_files", "read_pretest"]
