"""Live online calibration for computerized adaptive testing."""
