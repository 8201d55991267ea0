"""The chance of being ready, and of winning, within a number of draws."""

from .odds import odds

__all__ = ["odds"]
