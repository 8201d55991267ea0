"""What the full game's screen and its line-by-line mode both say."""

from collections.abc import Iterable, Sequence

from ....evaluators.mahjong.full_game.sitting import NAMES, Sitting
from ....evaluators.mahjong.full_game.table import Ending
from ....evaluators.mahjong.full_game.view import Event, Move, View
from ....evaluators.mahjong.practice.closed_game.game import WINDS
from ....evaluators.mahjong.practice.closed_game.labels import mpsz
from ....framework.errors import plural


def round_name(start: Event) -> str:
    """From a hand's `start_kyoku`."""
    parts = [f"{WINDS['ESWN'.index(start['bakaze'])]} {start['kyoku']}"]
    parts += [plural(start["honba"], "repeat")] * bool(start["honba"])
    return ", ".join(parts + [plural(start["kyotaku"], "stick")] * bool(start["kyotaku"]))


def title(view: View) -> str:
    dora, left = " ".join(view.dora_indicators), plural(view.tiles_left, "tile")
    return f"{round_name(view.events[0])}; dora shown {dora}; {left} left"


def melds(made: Iterable[Move]) -> str:
    """Open ones in square brackets, and closed quads in round ones."""
    return " ".join(
        f"({mpsz(meld.tiles)})" if meld.action == "closed kan" else f"[{mpsz(meld.tiles)}]"
        for meld in made
    )


def offers(view: View) -> list[Move]:
    """Every legal move but the discards."""
    return [move for move in view.moves if move.action != "discard"]


def question(view: View) -> str:
    """What the person has to decide."""
    last = view.events[-1]
    if any(move.action == "pass" for move in view.moves):
        tile = next(move.tile for move in view.moves if move.tile)
        return f"{NAMES[last['actor']]} {'discards' if last['type'] == 'dahai' else 'adds'} {tile}."
    if last["type"] == "reach":
        return f"Riichi: discard one of {mpsz(move.tile or '' for move in view.moves)}."
    return "Your discard."


def outcome(ending: Ending) -> list[str]:
    lines = []
    for event in ending.events:
        if event["type"] == "hora":
            winner, win = event["actor"], ending.wins[event["actor"]]
            how = "tsumo" if event["target"] == winner else f"ron from {NAMES[event['target']]}"
            value = f"{win.han} han, {win.fu} fu" if win.fu else "yakuman"
            lines.append(f"{NAMES[winner]} won by {how}: {', '.join(win.yaku)}; {value}.")
        elif event["type"] == "ryukyoku":
            lines.append(f"No winner: {event['reason'].replace('_', ' ')}.")
        if any(event.get("deltas", ())):
            lines.append(_by_name(event["deltas"], "+,"))
    return lines


def standing(sitting: Sitting) -> str:
    table = sitting.table
    if not sitting.is_over:
        return f"Scores: {_by_name(table.scores, ',')}"
    order = sorted(zip(table.places, NAMES, table.scores, strict=True))
    return "The match is over: " + ", ".join(f"{n}. {name} {score:,}" for n, name, score in order)


def _by_name(points: Sequence[int], form: str) -> str:
    shown = zip(NAMES, points, strict=True)
    return ", ".join(f"{name} {each:{form}}" for name, each in shown if each or form == ",")
