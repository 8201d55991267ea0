"""The one-player game of drawing and discarding: play it, solve it exactly, or learn it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
