"""The order of this package's parts, from the lowest up, which `test_imports.py` checks."""

LAYERS = {
    "evaluators": "leaves melds waits | registry | mahjong",
    "evaluators/mahjong": """
        hand rules | hand_list labels | query | engine | analysis | scoring | chances theory
        | evaluators | practice | full_game
    """,
    "evaluators/melds": """
        melding search | bitboards sweep | reach solver | counts evaluators measures | splits
    """,
}
