from .page import solution_page
from .picture import Picture, draw

__all__ = ["Picture", "draw", "solution_page"]
