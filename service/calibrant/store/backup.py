"""A consistent copy of a SQLite store that may be in use."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from calibrant.errors import Conflict, Invalid, NotFound
from calibrant.store.sqlite import check_version, path_of
from calibrant.store.url import parse_url


def back_up(url: str, target: Path) -> None:
    """`target` appears only once the copy is whole, checked and on disk."""
    parsed = parse_url(url)
    if parsed.get_backend_name() != "sqlite":
        raise Invalid(
            "not_sqlite", "This command copies SQLite stores. For PostgreSQL use pg_dump."
        )
    check_version()
    source = path_of(parsed)
    if not source.is_file():
        raise NotFound("no_database", f"There is no database at {source}.")
    if target.exists():
        raise Conflict("file_exists", f"{target} already exists.")
    if not target.parent.is_dir():
        raise NotFound("no_folder", f"There is no folder {target.parent}.")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder) / "backup.db"
        draft.touch(mode=0o600)
        try:
            _copy(source, draft)
        except sqlite3.Error as error:
            raise Invalid("backup_failed", f"{source} could not be copied: {error}.") from None
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    # The copy's name has to reach the disk too.
    if os.name == "posix":
        folder_descriptor = os.open(target.parent, os.O_RDONLY)
        os.fsync(folder_descriptor)
        os.close(folder_descriptor)


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as live:
        # This copies rows. A copy of the pages would bring erased ids along in their unused space.
        live.execute("VACUUM INTO ?", (str(target),))
    with closing(sqlite3.connect(target)) as copy:
        copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no WAL beside it
        (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
