"""Keeping Ctrl-C prompt: long kernels run off the main thread and poll a flag."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Result = TypeVar("Result")
StopFlag = NDArray[np.uint8]
"""One byte. A kernel polls it with `intrinsics.stop_requested`, and gives up when it is set."""


def new_stop_flag() -> StopFlag:
    return np.zeros(1, np.uint8)


def interruptible(work: Callable[[StopFlag], Result]) -> Result:
    """Return `work(stop)`, setting `stop` if Ctrl-C comes first."""
    stop = new_stop_flag()
    if threading.current_thread() is not threading.main_thread():
        return work(stop)
    outcome: Future[Result] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work(stop))
        except BaseException as error:
            outcome.set_exception(error)

    try:
        threading.Thread(target=attempt, daemon=True).start()
        while not outcome.done():
            wait([outcome], timeout=0.1)  # On Windows, an endless wait ignores Ctrl-C.
        return outcome.result()
    finally:
        stop[0] = 1
