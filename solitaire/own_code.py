"""Loading, naming and fingerprinting a user's own solitaire player or dealer."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..framework.errors import TazlabError
from ..framework.user_code.fingerprint import fingerprint
from ..framework.user_code.plugins import Plugin

_CHECKS = 8


class OwnCode:
    """A plug-in or a function. A subclass names its `role` and what it `takes`, for messages."""

    role: str
    takes: str

    def __init__(self, source: Plugin | Callable[..., Any], name: str | None = None) -> None:
        named = source.func if isinstance(source, partial) else source
        self._source, self.name = source, name or getattr(named, "__name__", type(named).__name__)
        self._checks_left = _CHECKS
        if not callable(self.load()):
            raise TazlabError(f"{self.role} {self.name} is not a function that takes {self.takes}")
        self._identity = (
            source.describe()
            if isinstance(source, Plugin)
            else {"name": self.name, "source_sha256": fingerprint(source)}
        )

    def load(self) -> Any:
        return self._source.load() if isinstance(self._source, Plugin) else self._source

    def is_check_due(self) -> bool:
        """True the first few times. The caller then asks twice, to see that a seed repeats."""
        self._checks_left -= 1
        return self._checks_left >= 0

    def stands_for(self, described: dict[str, str]) -> bool:
        """If this is the code that a result file describes, take on the name that it has there."""
        if is_same := self._identity["source_sha256"] == described["source_sha256"]:
            self._identity = described
        return is_same

    def describe(self) -> Any:
        return self._identity


def unrepeatable(luck: str) -> TazlabError:
    return TazlabError(
        "it gave two answers to one question, so it cannot be repeated from a seed; keep nothing "
        f"between calls, and take all chance from {luck}, as numpy.random.default_rng({luck}) does"
    )
