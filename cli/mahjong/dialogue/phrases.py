"""Graded discards and game events as sentences, for the mahjong screens and plain text alike."""

import math
from collections.abc import Iterable
from typing import Any

from ....evaluators.mahjong.labels import WINDS, mpsz
from ....evaluators.mahjong.practice.closed_game.game import Game
from ....evaluators.mahjong.practice.grades import Choice
from ....evaluators.mahjong.practice.trainer import Trainer, Turn
from ....framework.errors import plural

CHOICE_HEADER = ("discard", "grade", "shanten", "count", "accepted")


def copies(choice: Choice) -> str:
    return " ".join(f"{tile}×{count}" for tile, count in choice.accepted.items()) or "nothing"


def choice_row(choice: Choice) -> tuple[str, ...]:
    shanten = "-" if choice.shanten is None else str(choice.shanten)
    accepted = mpsz(choice.accepted) + " (furiten)" * choice.furiten
    return (
        choice.discard,
        f"{choice.grade} {worth(choice)}".strip(),
        shanten,
        str(choice.count),
        accepted,
    )


def worth(choice: Choice) -> str:
    """The figure that a choice was graded by, unless that is its acceptance."""
    if choice.points is not None:
        return f"{choice.points:,.0f} ±{choice.error:,.0f} points"
    if choice.win is None:
        return ""
    return f"wins {choice.win:.1%} ±{100 * (choice.error or 0):.1f}"


def after_discard(choice: Choice) -> str:
    if choice.shanten is None:
        return "no win is left"
    state = f"{choice.shanten}-shanten" if choice.shanten else "ready"
    parts = state, plural(choice.count, "tile"), worth(choice), "furiten" * choice.furiten
    return ", ".join(filter(None, parts))


def best_of(choices: Iterable[Choice]) -> str:
    best = [choice for choice in choices if choice.grade == "best"]
    furiten = [choice.discard for choice in best if choice.furiten]
    warning = f"; furiten after {' '.join(furiten)}" if furiten else ""
    shared = after_discard(best[0]).removesuffix(", furiten")
    return f"{' '.join(choice.discard for choice in best)} ({shared}{warning})"


def verdict(turn: Turn) -> str:
    """The grade of a discard, and what would have been better."""
    line = f"{turn.chosen.grade:4}  {after_discard(turn.chosen)}"
    return line if turn.chosen.grade == "best" else f"{line}; best: {best_of(turn.choices)}"


def round_title(trainer: Trainer) -> str:
    return f"seed {trainer.seed}, round {trainer.round}"


def round_summary(trainer: Trainer) -> list[str]:
    if not trainer.turns:
        return []
    last, discards = trainer.turns[-1].chosen, plural(len(trainer.turns), "discard")
    if trainer.ready:
        ending = f"Ready after {discards}, on {copies(last)}" + " (furiten)" * last.furiten
    else:
        ending = f"{'No win is left' if trainer.finished else 'Stopped'} after {discards}"
    grades = ", ".join(f"{count} {grade}" for grade, count in trainer.grades.items())
    tiles = f"{trainer.achieved} of {trainer.possible} tiles"
    share = [f"{trainer.share:.1%} of the best acceptance ({tiles}); {grades}"]
    if trainer.by != "acceptance":
        share = [f"{trainer.share:.1%} of the best by {trainer.by}; {grades}"]
    return [ending, *([] if math.isnan(trainer.share) else share)]


def game_title(game: Game) -> str:
    origin = ", ".join(f"{key} {value}" for key, value in game.origin.items())
    return origin or "game"


def won(winner: str, source: str, how: str) -> str:
    return f"{winner} wins by {'tsumo' if source == winner else f'ron from {source}'}: {how}"


def told(event: dict[str, Any]) -> str:
    """An event of a game's log as a sentence."""
    if event["event"] == "exhaustive_draw":
        ready = ", ".join(WINDS[seat] for seat in event["ready"])
        return f"Exhaustive draw; ready: {ready or 'nobody'}"
    if event["event"] == "unfinished":
        return "The game was left unfinished"
    who, tile = WINDS[event["seat"]], event.get("tile")
    match event["event"]:
        case "deal":
            return f"{who} is dealt {event['hand']}"
        case "draw":
            return f"{who} draws {tile}"
        case "tsumo" | "ron":
            return won(who, WINDS[event.get("from", event["seat"])], f"{event['hand']} on {tile}")
        case _:
            return f"{who} discards {tile}" + " and declares riichi" * event["riichi"]
