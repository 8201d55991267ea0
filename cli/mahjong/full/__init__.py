"""The full game as a person meets it: on a screen, line by line, and as a simulation's table."""
