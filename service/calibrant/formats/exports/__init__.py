"""Writing items and responses. `results.py` lists the formats for items."""
