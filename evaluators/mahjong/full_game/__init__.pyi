from .simulation import simulate
from .view import View

__all__ = ["View", "simulate"]
