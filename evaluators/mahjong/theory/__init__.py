"""The composition graph, and rules of thumb for shanten scored against it and on real hands."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
