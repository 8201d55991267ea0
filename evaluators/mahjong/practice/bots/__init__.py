"""Mahjong bots that discard for speed, and simulations of them in the closed game."""
