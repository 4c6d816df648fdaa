"""Bringing the schema up to date."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from calibrant.errors import Conflict


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "calibrant_migrations:.")
    return config


def migrate(connection: Connection) -> None:
    config = alembic_config(connection)
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    present = MigrationContext.configure(connection).get_current_revision()
    if present is not None and present not in known:
        raise Conflict(
            "schema_too_new",
            f"The database's schema ({present}) is newer than this Calibrant. Upgrade Calibrant.",
        )
    command.upgrade(config, "head")
