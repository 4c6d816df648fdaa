"""The operational adaptive test, run for many examinees at once."""
