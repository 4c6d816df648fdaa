"""The online-calibration study, run on the service's own engine."""
