"""Forecast the responses and days that each method needs, on a user's own bank."""
