"""Sharing a test's cases between `make test` and `make test-long`."""

import pytest


def long_after(count, cases):
    """For `parametrize`: all but the first `count` cases are marked `long`."""
    cases = list(cases)
    return [*cases[:count], *(pytest.param(each, marks=pytest.mark.long) for each in cases[count:])]
