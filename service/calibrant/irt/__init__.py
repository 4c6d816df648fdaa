"""Item response theory: arrays in, arrays out."""
