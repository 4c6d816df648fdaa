"""Estimating one item's parameters from its responses, and knowing when to stop."""
