"""Sharing a test's cases between `make test` and `make test-long`."""

import pytest

DATABASE_KINDS = ["sqlite", "postgresql"]

# Keeps a test's run on PostgreSQL in `make test`.
quick_on_both_databases = pytest.mark.parametrize("database_kind", DATABASE_KINDS, indirect=True)


def long_after(count, cases):
    """For `parametrize`: all but the first `count` cases are marked `long`."""
    cases = list(cases)
    return [*cases[:count], *(pytest.param(each, marks=pytest.mark.long) for each in cases[count:])]
