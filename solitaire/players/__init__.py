"""Solitaire players that cannot peek, paired comparisons of them, and fitting their weights."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
