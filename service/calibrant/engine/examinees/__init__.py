"""Examinees: their evidence of ability, their answers, and corrections to those."""
