"""Mahjong solitaire: layouts, deals, an exact solver and win rates."""

import lazy_loader

from . import notebook

notebook.register()
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
