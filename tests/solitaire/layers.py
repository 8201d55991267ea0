"""The order of this package's parts, from the lowest up, which `test_imports.py` checks."""

LAYERS = {
    "solitaire": """
        built_in free_rule notebook_hooks own_code rates | layout | board deal | formats shape
        | solver | dealing | env pictures proofs questions | analysis gym players
        | experiments notebook
    """,
    "solitaire/proofs": "checker | cnf win_checker proof_file | loss_checker | prover verification",
    "solitaire/solver": "verdict | four_tile pairwise rows | judge | solution",
}
