"""The release and the checkout taking turns at some work, and the row that reports it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from .versions import Timed, Version

Work = Callable[[Version], Timed]


@dataclass
class Race:
    release: Version
    checkout: Version
    scale: float

    def scaled(self, size: int) -> int:
        return max(1, round(size * self.scale))

    def run(self, name: str, turns: Iterable[Work]) -> np.ndarray:
        """The seconds of the release and of the checkout, a row for each turn."""
        seconds = []
        for turn, work in enumerate(turns):
            order = -1 if turn % 2 else 1  # Neither always goes first.
            old, new = [work(each) for each in (self.release, self.checkout)[::order]][::order]
            if old.answer != new.answer:
                raise SystemExit(f"{name}: the answers differ from the release's")
            seconds.append((old.seconds, new.seconds))
        return np.array(seconds)


def report(name: str, seconds: np.ndarray, each: str, aim: float | None = None) -> float:
    old, new = seconds
    show(name, f"{duration(old)} {each}", duration(new), old / new, aim)
    return old / new


def show(name: str, old: str, new: str, ratio: float, aim: float | None) -> None:
    verdict = "" if aim is None else f"{aim:6g}{'  short' * int(ratio < aim)}"
    print(f"{name:38}{old:>18}{new:>11}{ratio:8.2f}{verdict}", flush=True)


def duration(seconds: float) -> str:
    units = (("s", 1), ("ms", 1e-3), ("µs", 1e-6))
    unit, size = next((each for each in units if seconds >= each[1]), ("ns", 1e-9))
    return f"{seconds / size:.3g} {unit}"
