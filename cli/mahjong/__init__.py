"""`tazlab mahjong`."""

HELP = "Mahjong hands: shanten, acceptance, odds, a trainer and bots."
MODULES = ("hands", "census", "odds", "score", "formulas", "practice", "simulation", "review")
