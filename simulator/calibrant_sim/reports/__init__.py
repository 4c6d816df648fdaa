"""Results as CSV files and as self-contained pages."""
