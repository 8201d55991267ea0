"""The two ways in which a run ends early without losing its work."""

from typing import Any

from ..errors import TazlabError


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `result` covers an unbroken run of trials from the first, or is None."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


class RunFailed(TazlabError):
    """A disk or a cluster failed. `result` is as for `Interrupted`."""

    result: Any = None
