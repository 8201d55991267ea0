"""Layout and deal files."""

from .loading import load_layout, read_deal, read_layouts

__all__ = ["load_layout", "read_deal", "read_layouts"]
