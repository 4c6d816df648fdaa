"""A copy of the bank that is safe to read while the calibration moves on."""

from copy import copy

from calibrant.engine.items.bank import Bank


def bank_snapshot(bank: Bank) -> Bank:
    # Tabulated first, so that the copy shares the tables, which are replaced and never changed.
    _ = bank.log_table
    snapshot = copy(bank)
    snapshot.rows, snapshot.row_of = list(bank.rows), dict(bank.row_of)
    return snapshot
