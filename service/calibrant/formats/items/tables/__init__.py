"""The layouts that have a header, one to a file."""
