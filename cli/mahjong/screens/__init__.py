"""The Textual screens of the mahjong trainer, the table, replays and reviews."""
