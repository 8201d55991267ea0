"""Telling a user's own modules from libraries."""

import site
import sys
from types import ModuleType


def is_users_script(module: ModuleType | None) -> bool:
    """Whether a module is a loose file, which no worker can be expected to have."""
    if module is None or "." in module.__name__ or hasattr(module, "__path__"):
        return False
    file = getattr(module, "__file__", None) or ""
    installed = (*site.getsitepackages(), site.getusersitepackages())
    standard = module.__name__ in sys.stdlib_module_names
    return file.endswith(".py") and not file.startswith(installed) and not standard
