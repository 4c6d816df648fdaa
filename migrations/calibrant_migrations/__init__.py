"""Alembic migrations of the Calibrant store."""

# Not Alembic's default, which another application in the same database may use.
VERSION_TABLE = "calibrant_version"
