"""What callers tell the engine, with its limits."""
