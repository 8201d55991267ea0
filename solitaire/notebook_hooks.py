"""Where layouts, deals and solutions find their notebook views, which `notebook.py` registers."""

from collections.abc import Callable
from typing import Any

VIEWS: dict[str, Callable[[Any], str]] = {}
