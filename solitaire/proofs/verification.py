"""Checking every verdict of a batch of deals, with the checker's compiled twin."""

import numpy as np
from numpy.typing import NDArray

from ...framework.jit.stop import StopFlag
from ..deal import Faces
from ..solver import LOST, WON, Judge
from .moves import holding_of, winning_rows
from .steps import ALL_HOLD, check_steps


def first_unproven(
    judge: Judge,
    deals: Faces,
    verdicts: NDArray[np.int8],
    partners: Faces,
    effort: int,
    stop: StopFlag,
) -> tuple[int, str] | None:
    """The first row whose verdict fails its check, and how it fails."""
    holding = holding_of(judge.layout)
    false_wins = (verdicts == WON) & ~winning_rows(holding, deals, partners)
    for row in np.flatnonzero(false_wins | (verdicts == LOST)).tolist():
        if false_wins[row]:
            return row, "the solver calls it winnable, but its pairs do not clear the board"
        steps = judge.loss_steps(deals[row], effort, stop)
        if steps is None:
            return row, "the solver calls it unwinnable, but not when asked for a proof"
        failing, _ = check_steps(holding, deals[row], *steps, stop)
        if failing != ALL_HOLD:
            return row, f"the solver calls it unwinnable, but step {failing + 1} of its proof fails"
    return None
