"""Package exports that load on first use, so that nobody waits for numba who does not need it."""

import ast
import importlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any


def lazy_exports(package: str) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Return a `__getattr__` and `__dir__` that serve a package's `if TYPE_CHECKING:` imports.

    No submodule may share a name with an export: importing it would replace the export.
    """
    module = sys.modules[package]

    @cache
    def homes() -> dict[str, str]:
        source = Path(module.__file__ or "").read_text(encoding="utf-8")
        return {
            alias.name: "." * node.level + (node.module or "")
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.ImportFrom) and node.level
            for alias in node.names
        }

    def load(name: str) -> Any:
        if name not in module.__all__:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if homes()[name] == ".":
            return importlib.import_module(f".{name}", package)
        value = getattr(importlib.import_module(homes()[name], package), name)
        setattr(module, name, value)
        return value

    return load, lambda: sorted(module.__all__)
