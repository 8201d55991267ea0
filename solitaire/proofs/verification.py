"""`winrate --verify`: checking each verdict of a run by its proof, and saving a false one."""

import contextlib
import tempfile
from pathlib import Path

import numpy as np

from ...framework.errors import TazlabError
from ...framework.jit.stop import StopFlag
from ..deal import Deal, Faces
from ..formats import write_deal
from ..solver import LOST, WON, Findings, Judge
from .loss_checker import ALL_HOLD, check_steps
from .win_checker import holding_of, winning_rows


class FalseVerdict(TazlabError):
    """A verdict failed its check, which is a fault in tazlab. It can travel from a worker."""

    exit_status = 1

    def __init__(self, fault: str, seed: int, index: int, deal: Deal) -> None:
        super().__init__(fault, seed, index, deal)
        self.fault, self.seed, self.index, self.deal = fault, seed, index, deal
        self.file: Path | None = None

    def save(self) -> None:
        """In the current folder, or else the temporary one, and over no other file."""
        for folder in (".", None):
            with contextlib.suppress(OSError, TazlabError):
                name = f"unverified-{self.seed}-{self.index}-"
                with tempfile.NamedTemporaryFile(dir=folder, prefix=name, suffix=".txt") as unused:
                    file = Path(unused.name)
                write_deal(file, self.deal)
                self.file = file
                return

    def __str__(self) -> str:
        saved = f"; please report it, with {self.file}" if self.file else ""
        return f"the solver calls deal {self.index} of seed {self.seed} {self.fault}{saved}"


def first_false(
    judge: Judge, deals: Faces, found: Findings, effort: int, stop: StopFlag
) -> tuple[int, str] | None:
    """The first row whose verdict fails its check, and how. Wins need their partners."""
    holding = holding_of(judge.layout)
    false_wins = (found.verdicts == WON) & ~winning_rows(holding, deals, found.partners)
    for row in np.flatnonzero(false_wins | (found.verdicts == LOST)).tolist():
        if false_wins[row]:
            return row, "winnable, but its pairs do not clear the board"
        steps = judge.loss_steps(deals[row], effort, stop)
        if steps is None:
            return row, "unwinnable, but not when it is asked for a proof"
        failing, _ = check_steps(holding, deals[row], *steps, stop)
        if failing != ALL_HOLD:
            return row, f"unwinnable, but step {failing + 1} of its proof is false"
    return None
