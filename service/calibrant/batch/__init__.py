"""Calibration from all of the data at once."""
