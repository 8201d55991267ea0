"""`tazlab taz`."""

HELP = "Tazs under any evaluator: values, censuses, what to keep, and the one-player game."
MODULES = ("values", "claims", "comparison", "census", "games")
