"""The game-neutral core: tile sets, tazs, evaluators and the leave map."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
