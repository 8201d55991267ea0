"""Seeded experiments: the runner, random streams and statistics."""

from typing import TYPE_CHECKING

from ..lazy import lazy_exports

if TYPE_CHECKING:
    from .definition import Experiment
    from .failures import Interrupted, RunFailed
    from .result_file import read_result
    from .runner import run
    from .sampling import random_numbers
    from .statistics import Estimate
    from .tally import Tally

__all__ = [
    "Estimate",
    "Experiment",
    "Interrupted",
    "RunFailed",
    "Tally",
    "random_numbers",
    "read_result",
    "run",
]

__getattr__, __dir__ = lazy_exports(__name__)
