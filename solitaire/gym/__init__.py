"""Importing this registers `tazlab/Solitaire-v0` with Gymnasium, which is the `gym` extra."""

from ...framework.errors import import_extra

import_extra("gymnasium", "gym").register(
    "tazlab/Solitaire-v0",
    entry_point=f"{__name__}.environments:SolitaireEnv",
    vector_entry_point=f"{__name__}.environments:SolitaireVectorEnv",
)
