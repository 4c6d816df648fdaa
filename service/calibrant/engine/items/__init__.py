"""The operational bank, the pretest items, and the statuses that those move through."""
