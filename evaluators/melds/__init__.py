"""Meld games, such as gin rummy and Rummikub: best splits, deadwood, distances and counts."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
