"""What the mahjong trainer and table say to a person and take from them, as plain text."""
