"""`Interrupted` and `RunFailed`: a run that ends early, with its result so far."""

import contextlib
from collections.abc import Callable, Iterator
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


@contextlib.contextmanager
def result_kept(so_far: Callable[[], Any]) -> Iterator[None]:
    """Around a run: give either kind of early end the result so far."""
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    except RunFailed as failure:
        failure.result = so_far()
        raise


@contextlib.contextmanager
def after_the_work() -> Iterator[None]:
    """A file that cannot be written now must not cost the result."""
    try:
        yield
    except TazlabError as error:
        raise RunFailed(str(error)) from None
