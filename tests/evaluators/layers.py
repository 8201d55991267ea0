"""The order of this package's parts, from the lowest up, which `test_imports.py` checks."""

LAYERS = {
    "evaluators": "leaves melds waits | registry | mahjong | games",
    "evaluators/mahjong": """
        hand rules | hand_list labels | query | engine | analysis | scoring | chances theory
        | evaluators | one_player practice | full_game
    """,
    "evaluators/melds": """
        melding search | bitboards sweep | reach solver | counts evaluators measures
        | one_player splits
    """,
}
