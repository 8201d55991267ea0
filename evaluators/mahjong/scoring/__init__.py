"""Yaku, han, fu and points, by riichienv from the extra `riichi`."""
