"""Questions beyond the verdict: why a deal is lost, which moves win, and how large its tree is."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
