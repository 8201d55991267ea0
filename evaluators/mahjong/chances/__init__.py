"""The chance of being ready, and of winning, within a number of draws."""
