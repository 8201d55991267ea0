"""The one game loop: a referee who alone sees the deal, and what a player is shown."""
