"""Four-player riichi with calls, dora and scores, on the engine of the extra `riichi`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
