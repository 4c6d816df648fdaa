"""Load on a running service, and a check that it kept what it acknowledged."""
