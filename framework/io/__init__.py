"""Files, tables, figures and progress: what goes in and out, for every game."""
