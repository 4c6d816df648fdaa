"""One calibration's state and rules, with no I/O and no clock."""
