"""The files that keep a run: its result, its rows of trials, and their lock."""
