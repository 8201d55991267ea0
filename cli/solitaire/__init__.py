"""`tazlab solitaire`."""

HELP = "Mahjong solitaire: win rates, solutions, players and layouts."
MODULES = (
    "win_rates",
    "tuning",
    "solutions",
    "proofs",
    "deals",
    "advice",
    "tree",
    "layouts",
    "ranking",
    "pictures",
)
