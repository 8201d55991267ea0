"""Turning what the solver found into a proof, with only the steps that it needs."""

from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from ...framework.errors import TazlabError
from ...framework.jit.stop import StopFlag, interruptible
from ..deal import Deal, Faces, match_group
from ..solver import UNDECIDED_MESSAGE, Judge, Steps, checked_effort, solve
from .checker import FORMAT, MAX_STEPS, VERSION
from .loss_checker import ALL_HOLD, check_steps
from .proof_file import Proof
from .win_checker import Holding, holding_of

_FEW_STEPS = 200  # Up to this many, each is tried without.


def prove(deal: Deal, *, effort: int | None = None) -> Proof:
    """The content of a proof file: the moves of a win, or the steps that rule one out."""
    solution = solve(deal, effort=effort)
    places = deal.layout.positions.tolist()
    proof: Proof = {
        "format": FORMAT,
        "version": VERSION,
        "cover": deal.layout.cover,
        "winnable": solution.winnable,
        "tiles": [[*place, face] for place, face in zip(places, _face_names(deal), strict=True)],
    }
    if solution.winnable:
        return proof | {"moves": [list(move) for move in solution.moves]}
    steps = interruptible(lambda stop: _needed_steps(deal, checked_effort(effort), stop))
    if steps.length > MAX_STEPS:
        raise TazlabError(f"the proof has {steps.length:,} steps; the limit is {MAX_STEPS:,}")
    parts = np.split(steps.pairs[:, 1:], np.searchsorted(steps.pairs[:, 0], range(1, steps.length)))
    return proof | {"steps": [np.unique(np.sort(part), axis=0).tolist() for part in parts]}


def _face_names(deal: Deal) -> list[Hashable]:
    """Names that are equal just where the tiles match."""
    names: list[Hashable] = [str(match_group(face)) for face in deal.faces]
    numbers = deal.face_numbers.tolist()
    fits = len(set(names)) == len(set(numbers)) == len(set(zip(names, numbers, strict=True)))
    return names if fits else numbers


def _needed_steps(deal: Deal, effort: int, stop: StopFlag) -> Steps:
    holding, faces = holding_of(deal.layout), deal.face_numbers
    steps = Judge(deal.layout).loss_steps(faces, effort, stop)
    if steps is None:
        raise TazlabError(UNDECIDED_MESSAGE)
    shorter = _trimmed(holding, faces, steps, stop)
    if shorter is None:
        raise TazlabError("the solver's proof of this loss is false; please report the deal")
    while shorter and shorter.length < 0.97 * steps.length:
        steps, shorter = shorter, _trimmed(holding, faces, shorter, stop)
    steps, before = shorter or steps, 0
    while steps.length != before and steps.length <= _FEW_STEPS:
        before = steps.length
        for number in reversed(range(before - 1)):
            without = _kept(steps, np.arange(steps.length) != min(number, steps.length - 2))
            steps = _trimmed(holding, faces, without, stop) or steps
    return steps


def _trimmed(holding: Holding, faces: Faces, steps: Steps, stop: StopFlag) -> Steps | None:
    """The steps that the last one rests on, or None if one of them is false."""
    failing, needed = check_steps(holding, faces, *steps, stop)
    needed[-1] = True
    return _kept(steps, needed) if failing == ALL_HOLD else None


def _kept(steps: Steps, keep: NDArray[np.bool_]) -> Steps:
    pairs = steps.pairs[keep[steps.pairs[:, 0]]]
    pairs[:, 0] = (np.cumsum(keep) - 1)[pairs[:, 0]]
    return Steps(pairs, int(keep.sum()))
