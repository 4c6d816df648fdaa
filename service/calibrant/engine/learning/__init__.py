"""What is learned across items: the population of examinees and the prior of new items."""
