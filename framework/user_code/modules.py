"""Telling a user's own modules from libraries."""

import site
import sys
from types import ModuleType

PLUG_IN_PREFIX = "tazlab_plugin_"
plug_ins_loaded: set[str] = set()
"""The names of those that this process has run."""


def is_library(name: str, file: str | None) -> bool:
    """Whether a module is tazlab's, Python's or an installed package's."""
    package = name.partition(".")[0]
    if package == "tazlab" or package in sys.stdlib_module_names:
        return True
    installed = (*site.getsitepackages(), site.getusersitepackages())
    return file is not None and (file.startswith(installed) or "-packages" in file)


def is_users_script(module: ModuleType | None) -> bool:
    """Whether a module is a loose file, which no worker can be expected to have."""
    file = getattr(module, "__file__", None) or ""
    if module is None or not file.endswith(".py") or is_library(module.__name__, file):
        return False
    in_a_package = "." in module.__name__ or hasattr(module, "__path__")
    return not in_a_package or module.__name__.startswith(PLUG_IN_PREFIX)
