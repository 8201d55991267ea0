from .experiment import Experiment
from .failures import Interrupted, RunFailed
from .runner import run
from .stats.estimates import Estimate
from .stats.tally import Tally
from .store.result_file import read_result
from .uniforms import random_numbers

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
