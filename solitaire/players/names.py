"""Players by name: built-in terms joined by commas, an entry point, or `my_file.py:name`."""

import contextlib
import re
from collections.abc import Callable
from typing import Any

from ...framework.errors import TazlabError, quoted, whole_number
from ...framework.user_code.plugins import find_plugin
from .own import OwnPlayer
from .player import Player
from .scores import SCORES
from .tuned_weights import TUNED_WEIGHTS
from .weighted import WeighingPlayer

ENTRY_POINT_GROUP = "tazlab.players"
DEFAULT_SAMPLES = {"lookahead": 16, "playouts": 128, "strong": 3072}
TERMS = ("random", "safe", "casual", "tuned", "best", *DEFAULT_SAMPLES, *SCORES)
DEFAULT_SKILL = 0.8
MAX_SAMPLES = 20_000
MAX_WEIGHT = 1e9

PlayerSource = str | Player | Callable[..., Any]


def find_player(source: PlayerSource) -> Player:
    if isinstance(source, Player):
        return source
    if callable(source):
        return OwnPlayer(source)
    if not isinstance(source, str):
        raise TazlabError(f"a player is a name or a function, not {quoted(source)}")
    in_file = re.search(r"\.py(:\w*)?$", source)
    if in_file or not (source.strip() in TERMS or "," in source or "=" in source):
        return OwnPlayer(find_plugin(source, ENTRY_POINT_GROUP, TERMS), source)
    return built_in_player(source)


def built_in_player(name: str) -> Player:
    terms = _terms(name)
    solved, played_out, strong_samples = (_samples(term, terms) for term in DEFAULT_SAMPLES)
    for term in terms.keys() & {"casual", "best", "strong"}:
        if len(terms) > 1:
            raise TazlabError(f"{term} takes no other term, but player {quoted(name)} has one")
    if "casual" in terms:
        return WeighingPlayer(name, True, dict(TUNED_WEIGHTS), _skill(terms["casual"]))
    if "best" in terms:
        from .best.player import BestPlayer

        return BestPlayer(name)
    if strong_samples:
        from .strong.player import StrongPlayer

        return StrongPlayer(name, strong_samples)
    looks_ahead = bool(solved or played_out)
    tuned = "tuned" in terms or (looks_ahead and terms.keys() <= {"safe", *DEFAULT_SAMPLES})
    weights = dict(TUNED_WEIGHTS) if tuned else {}
    for score in terms.keys() & SCORES:
        weights[score] = weights.get(score, 0.0) + _weight(score, terms[score])
    weights = {score: weights[score] for score in SCORES if weights.get(score)}
    if not looks_ahead:
        return WeighingPlayer(name, tuned or "safe" in terms, weights)
    from .look_ahead import LookAheadPlayer  # The simple players do not wait for the solver.

    return LookAheadPlayer(name, weights, solved, played_out)


def _terms(name: str) -> dict[str, str | None]:
    """Each term of a name, and the text after its equals sign."""
    terms: dict[str, str | None] = {}
    for part in name.split(","):
        term, equals, value = (piece.strip() for piece in part.partition("="))
        if term not in TERMS:
            raise TazlabError(
                f"{quoted(term)} in player {quoted(name)} is not one of {', '.join(TERMS)}"
            )
        if term in terms:
            raise TazlabError(f"player {quoted(name)} names {term} twice")
        if equals and term not in ("casual", *SCORES, *DEFAULT_SAMPLES):
            raise TazlabError(f"{term} takes no weight, but player {quoted(name)} gives it one")
        terms[term] = value if equals else None
    return terms


def _weight(score: str, text: str | None) -> float:
    try:
        weight = 1.0 if text is None else float(text)
        if abs(weight) <= MAX_WEIGHT:
            return weight
    except ValueError:
        pass
    raise TazlabError(
        f"the weight of {score} must be a number within ±{MAX_WEIGHT:,.0f}, not {quoted(text)}"
    )


def _skill(text: str | None) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= (skill := DEFAULT_SKILL if text is None else float(text)) <= 1:
            return skill
    raise TazlabError(f"the skill in casual=SKILL is from 0 to 1, not {quoted(text)}")


def _samples(term: str, terms: dict[str, str | None]) -> int:
    if term not in terms:
        return 0
    if (text := terms[term]) is None:
        return DEFAULT_SAMPLES[term]
    number = int(text) if re.fullmatch(r"-?[0-9]{1,20}", text) else text
    return whole_number(number, f"the number of samples in {term}=N", 1, MAX_SAMPLES)
