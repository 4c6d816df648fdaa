"""What a committee judges items by: statistics, suggested keys, criteria and verdicts."""
