"""Alembic migrations of the Calibrant store."""
