"""What an evaluator is, how to make one, and the leave map that caches its values."""
