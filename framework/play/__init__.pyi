from .exact.solver import solve
from .games import play
from .learning.self_play import learn

__all__ = ["learn", "play", "solve"]
