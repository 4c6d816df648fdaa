"""Bringing the schema up to date, in a database that other applications may use too."""

from collections.abc import Collection

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, column, delete, inspect, select, table, text

from calibrant.errors import Conflict
from calibrant.store import tables
from calibrant_migrations import VERSION_TABLE

# Calibrant 0.1.0 kept its version in Alembic's default table, as any other application may.
_DEFAULT_VERSION_TABLE = table("alembic_version", column("version_num"))
_TABLES_OF_FIRST_RELEASE = {"calibration", "examinee", "assignment", "checkpoint", "api_key"}


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "calibrant_migrations:.")
    return config


def migrate(connection: Connection) -> bool:
    """Returns whether it upgraded an older schema."""
    config = alembic_config(connection)
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
    present = context.get_current_revision()
    if present is None:
        present = _take_over_default_version(connection, known)
        if present is None:
            _refuse_taken_names(connection)
        else:
            command.stamp(config, present)
    elif present not in known:
        raise Conflict(
            "schema_too_new",
            f"The database's schema ({present}) is newer than this Calibrant. Upgrade Calibrant.",
        )
    command.upgrade(config, "head")
    return present not in (None, context.get_current_revision())


def _take_over_default_version(connection: Connection, known: Collection[str]) -> str | None:
    """Remove Calibrant's version from Alembic's default table, and return it."""
    versions = _DEFAULT_VERSION_TABLE
    # Another application may number its versions as Calibrant does, so the tables decide.
    if not {versions.name, *_TABLES_OF_FIRST_RELEASE} <= set(inspect(connection).get_table_names()):
        return None
    ours = delete(versions).where(versions.c.version_num.in_(known))
    version: str | None = connection.scalar(ours.returning(versions.c.version_num))
    if version is not None and connection.scalar(select(versions)) is None:
        connection.execute(text(f"DROP TABLE {versions.name}"))
    return version


def _refuse_taken_names(connection: Connection) -> None:
    inspector = inspect(connection)
    existing = inspector.get_table_names(inspector.default_schema_name)
    if taken := sorted(tables.calibration.metadata.tables.keys() & existing):
        raise Conflict(
            "tables_taken",
            f"The database has another application's tables under names that Calibrant needs: "
            f"{', '.join(taken)}. Give Calibrant a database or a PostgreSQL schema of its own.",
        )
