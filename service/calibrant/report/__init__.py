"""The technical report: one description of a calibration, and the page that is made from it."""
