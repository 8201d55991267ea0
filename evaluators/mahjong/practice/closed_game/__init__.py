"""The fast four-player game with closed hands, no calls and no scores, and its logs."""
