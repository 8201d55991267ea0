"""The strongest player that does not peek. See docs/solitaire/players.md."""
