"""Seeded experiments: the runner, random streams and statistics."""

from typing import TYPE_CHECKING

from ..lazy import lazy_exports

if TYPE_CHECKING:
    from ..rng.uniforms import random_numbers
    from .experiment import Experiment
    from .failures import Interrupted, RunFailed
    from .runner import run
    from .stats.estimates import Estimate
    from .stats.tally import Tally
    from .store.result_file import read_result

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
