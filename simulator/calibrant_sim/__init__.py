"""Simulated and replayed examinees for Calibrant."""
