"""The loop of the one-player game: a batch of seeded games, played a turn at a time."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..errors import TazlabError
from ..evaluation.discarding import Places, discard_best
from ..evaluation.evaluator import Context, Evaluator, Values, check_defined, checked_evaluator
from ..experiments.uniforms import random_numbers
from ..jit.kernel import kernel
from ..tiles.taz import Counts, trusted
from .rules import DrawGame, Flags

GAMES_IN_A_BATCH = 512


class Decisions(NamedTuple):
    """One turn's discards, with a row for each game that goes on."""

    draws_left: int
    games: Places
    hands: Counts
    """After the draw."""
    discards: Places


def checked_player(game: DrawGame, evaluator: Evaluator) -> Evaluator:
    if checked_evaluator(evaluator).tile_set != game.tile_set:
        evaluator = evaluator.for_tile_set(game.tile_set)
    check_defined(evaluator, game.size, Context())
    return evaluator


def play_games(
    game: DrawGame,
    evaluator: Evaluator,
    put_back: bool,
    seed: int,
    trials: range,
    watch: Callable[[Decisions], None] | None = None,
) -> Flags:
    """Which games are won. From a real wall, every evaluator gets the same tiles in a trial.

    The player takes any win, and otherwise keeps the hand that the evaluator likes best.
    """
    numbers = random_numbers(seed, trials, game.size + game.draws).T.copy()
    hands = np.zeros((len(trials), game.tile_set.kinds), np.uint8)
    unseen = hands + game.tile_set.copies
    for dealt in numbers[: game.size]:
        _draw(hands, unseen, dealt)
    games, won = np.arange(len(trials)), np.zeros(len(trials), np.bool_)
    for left, drawn in zip(range(game.draws)[::-1], numbers[game.size :], strict=True):
        _draw(hands, unseen, drawn[games])
        won[games] = ended = game.wins(hands)
        games, hands, unseen = games[~ended], hands[~ended], unseen[~ended]
        if not (left and len(games)):
            break
        full, player = hands.copy(), evaluator.for_draws_left(left)
        discards, values = discard_best(player, hands, None if put_back else unseen)
        if np.isnan(values).any():
            hand = trusted(game.tile_set, full[np.isnan(values).argmax()])
            raise TazlabError(f"{evaluator.name} gives NaN for every discard from {hand}")
        if put_back:
            unseen[np.arange(len(games)), discards] += 1
        if watch:
            watch(Decisions(left, games, full, discards))
    return won


@kernel
def _draw(hands: Counts, unseen: Counts, numbers: Values) -> None:
    """Move into each hand the tile that its uniform number picks from its unseen ones."""
    for row in range(len(hands)):
        total = 0
        for kind in range(hands.shape[1]):
            total += unseen[row, kind]
        place, kind = int(numbers[row] * total), 0
        while place >= unseen[row, kind]:
            place -= unseen[row, kind]
            kind += 1
        hands[row, kind] += 1
        unseen[row, kind] -= 1
