"""Runs the published solving method, `solitaire_baseline.c`, on a batch of deals."""

import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tazlab.solitaire import Layout

from .timing import build_c


class Baseline:
    def __init__(self, folder: Path) -> None:
        self._program = build_c("solitaire_baseline.c", folder)
        self._layout_file = folder / "layout.xyz"

    def solve(
        self, layout: Layout, faces: NDArray[np.int16], timeout: float | None = None
    ) -> tuple[NDArray[np.bool_], float]:
        """The verdicts, and the processor time that the program says it spent solving."""
        np.savetxt(self._layout_file, layout.positions, fmt="%d")
        done = subprocess.run(
            [self._program, self._layout_file],
            input="\n".join(" ".join(map(str, deal)) for deal in faces),
            capture_output=True,
            text=True,
            check=True,
            timeout=timeout,
        )
        return np.array(done.stdout.split()) == "1", float(done.stderr.split()[-2])
