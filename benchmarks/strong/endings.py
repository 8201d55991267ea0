"""What exact play of the endings would add to `strong`: python -m benchmarks.strong.endings [GAMES]

A quick copy of the player opens each turtle game. Once the position is within the reach of `best`,
the full player takes over, and each of its choices is valued exactly against the best one.
"""

import sys
from math import factorial

import numpy as np

from tazlab import solitaire
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.solitaire.env.loop import new_games, play_games
from tazlab.solitaire.players import GONE, HIDDEN
from tazlab.solitaire.players.best.expectimax import Expectimax
from tazlab.solitaire.players.best.player import MAX_SIZE
from tazlab.solitaire.players.names import DEFAULT_SAMPLES
from tazlab.solitaire.players.strong.player import MoveSearch

GAMES, SEED, QUICK_SAMPLES = 150, 27, 64


def regrets(layout: solitaire.Layout, game: int) -> list[float]:
    """The chance of winning that each choice of one ending gives away."""
    deal, stop = solitaire.random_deals(layout, 1, SEED, first=game), new_stop_flag()
    games = new_games(layout, "showing", deal, SEED, [game], stop)
    quick, full = (MoveSearch(layout, games, n) for n in (QUICK_SAMPLES, DEFAULT_SAMPLES["strong"]))
    position, found = games.position, []

    def choose(_: None, turn: int, count: int) -> int:
        faces = position["faces"][: len(layout)]
        left, hidden = np.flatnonzero(faces != GONE).tolist(), int((faces == HIDDEN).sum())
        if len(left) + hidden > MAX_SIZE:
            return quick.choose(turn, count)
        chosen = full.choose(turn, count)
        if count > 1 and position["safe"] < 0:
            search = Expectimax(position, games.links, left)
            search.look_at(faces, position["unseen"])
            losses = [search.losses(stop, move) for move in position["moves"][:count].tolist()]
            found.append((losses[chosen] - min(losses)) / factorial(hidden))
        return chosen

    play_games(games, choose, None)
    return found


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else GAMES
    turtle = solitaire.load_layout("turtle")
    found = np.array([regret for game in range(games) for regret in regrets(turtle, game)])
    print(f"{games} games, {len(found)} choices in their endings, {(found > 0).sum()} mistakes")
    print(f"exact endings would gain {100 * found.sum() / games:.3f} percentage points")


if __name__ == "__main__":
    main()
