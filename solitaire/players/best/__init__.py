"""The `best` player, and the expectimax search that it shares with exact win rates."""
