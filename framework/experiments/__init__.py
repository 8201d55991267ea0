"""Seeded experiments: the runner, random streams and statistics."""

from typing import TYPE_CHECKING

from ..lazy import lazy_exports

if TYPE_CHECKING:
    from .definition import Experiment
    from .runner import Interrupted, run
    from .statistics import Estimate
    from .tally import Tally

__all__ = ["Estimate", "Experiment", "Interrupted", "Tally", "run"]

__getattr__, __dir__ = lazy_exports(__name__)
