"""Bots for the closed game, and simulations of them."""
