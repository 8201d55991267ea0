"""Seeds and counter-based random streams. What a seed gives may never change."""
