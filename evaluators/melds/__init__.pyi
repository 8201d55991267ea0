from .counts import count
from .evaluators import evaluator
from .measures import deadwood, distance, draws
from .melding import Melding, load_melding
from .splits import best

__all__ = ["Melding", "best", "count", "deadwood", "distance", "draws", "evaluator", "load_melding"]
