"""Making a leave table from any evaluator, and the small table that serves the examples."""

from functools import cache

import numpy as np

from ...framework.errors import TazlabError, whole_number
from ...framework.evaluation.evaluator import (
    Context,
    Evaluator,
    Values,
    checked_evaluator,
    evaluate,
    merits,
)
from ...framework.evaluation.function import evaluator
from ...framework.tiles.enumeration import batches_with_progress
from ...framework.tiles.taz import Counts
from .alphabet import Alphabet
from .built_in import load_alphabet
from .spelling import MAX_LEAVE, from_counts
from .table import MAX_LEAVES, LeaveTable

DEMO_LONGEST = 4
_DEMO_BONUSES = {"?": 24, "S": 7, "QU": 12, "ER": 2, "CH": 3, "GIN": 6}


def tabulate(evaluator: Evaluator, longest: int = 6) -> LeaveTable:
    """The table of an evaluator on every leave of 1 to `longest` tiles that the bag supplies.

    Leaves that it does not define are left out. Engines take higher as better, so the values
    of an evaluator for which lower is better change sign.
    """
    alphabet = checked_evaluator(evaluator).tile_set
    if not isinstance(alphabet, Alphabet):
        raise TazlabError(f"{evaluator.name} values {alphabet.name} tiles; give it an alphabet")
    longest = min(whole_number(longest, "the longest leave", 1, MAX_LEAVE), alphabet.size)
    sizes = [size for size in range(1, longest + 1) if evaluator.defines(size, Context())]
    if not sizes:
        raise TazlabError(f"{evaluator.name} values no leave of 1 to {longest} tiles")
    by_size = alphabet.count_by_size(longest)
    if (total := sum(by_size[size] for size in sizes)) > MAX_LEAVES:
        raise TazlabError(f"that makes {total:,} leaves, and the limit is {MAX_LEAVES:,}")
    spelled, values = [], []
    for size in sizes:
        for rows in batches_with_progress(alphabet, size):
            found = merits(evaluator, evaluate(evaluator, rows, Context()))
            spelled.append(from_counts(rows[~np.isnan(found)]))
            values.append(found[~np.isnan(found)])
    return LeaveTable(alphabet, np.concatenate(spelled), np.concatenate(values), evaluator.name)


@cache
def demo_table() -> LeaveTable:
    """English leaves of up to four tiles, valued by a rule of thumb. It is not meant for play."""
    english = load_alphabet("english")

    @evaluator(english, batch=True)
    def demo(counts: Counts) -> Values:
        letters = counts[:, 1:]
        vowels = letters @ english.vowels[1:].astype(int)
        values = letters @ (1.5 - english.scores[1:] / 2)
        values -= 4 * np.maximum(letters - 1, 0).sum(axis=1)
        values -= 2 * np.maximum(np.abs(2 * vowels - letters.sum(axis=1)) - 1, 0)
        for tiles, bonus in _DEMO_BONUSES.items():
            values += bonus * counts[:, english.read_kinds(tiles)].min(axis=1)
        return values

    return tabulate(demo, DEMO_LONGEST)
