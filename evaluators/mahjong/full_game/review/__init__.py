"""Reviewing the discards of real riichi games, from logs in mjai or in Tenhou's two formats."""
