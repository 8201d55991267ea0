"""Other programs' saved games."""
