"""How the `strong` player's network is trained, and its weights are fitted."""
