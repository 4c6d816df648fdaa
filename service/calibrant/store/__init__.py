"""The database, which is the truth, and the cache of it that the engine runs on."""
