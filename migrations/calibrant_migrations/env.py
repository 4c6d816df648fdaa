"""Run by Alembic on the connection, and inside the transaction, that the service hands it."""

from alembic import context
from sqlmodel import SQLModel

from calibrant_migrations import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=SQLModel.metadata,
    transactional_ddl=True,
    version_table=VERSION_TABLE,
)
context.run_migrations()
