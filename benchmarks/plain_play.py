"""The odds' player in plain games: shuffled walls, wins counted one by one, and no weights."""

import numpy as np

from tazlab.evaluators.mahjong.chances.discarding import Games, Player
from tazlab.evaluators.mahjong.chances.payoffs import KINDS, Payoffs
from tazlab.evaluators.mahjong.chances.question import FIVES, RED_BITS, WIN, OddsQuestion


def plain_games(
    question: OddsQuestion,
    draws: int,
    count: int,
    goal: str,
    payoffs: Payoffs | None = None,
    seed: int = 1,
) -> np.ndarray:
    """What each game from the question's first hand pays: 1 for a win or for ready, or points."""
    player, paid = Player(question, draws, goal, payoffs), np.zeros(count)
    copies, kinds = payoffs.wall if payoffs else question.unseen, len(question.unseen)
    tiles = np.tile(np.arange(len(copies), dtype=np.uint8).repeat(copies), (count, 1))
    walls = np.random.default_rng(seed).permuted(tiles, axis=1)
    hands, reds = question.first_hands()
    unseen_reds = np.array([copies[KINDS:] @ RED_BITS if payoffs else 0])
    first = hands, *question.measure(hands)[:2], question.unseen[None, :], reds, unseen_reds
    games = Games(reds, np.ones(1), *first).take(np.zeros(count, int))
    games.number[:] = range(count)
    for turn in range(draws):
        tile = walls[games.number, turn]
        kind = np.append(range(kinds), FIVES)[tile]
        ends = games.accepted[range(len(kind)), kind] & (games.shanten == (goal != WIN))
        won, over = games.take(np.flatnonzero(ends)), 1
        if payoffs:
            over = payoffs.of_each(won.hands, won.reds, won.accepted)[range(ends.sum()), tile[ends]]
        paid[won.number] = over
        needed = games.shanten + (goal == WIN) - games.accepted[range(len(kind)), kind]
        going = np.flatnonzero((paid[games.number] == 0) & (needed < draws - turn))
        games, kind, red = games.take(going), kind[going], tile[going] >= kinds
        if turn == draws - 1 or not len(going):
            break
        games.hands[range(len(kind)), kind] += 1
        games.unseen[range(len(kind)), kind] -= 1
        games.reds[red] |= 1 << kind[red] // 9
        games.unseen_reds[red] ^= 1 << kind[red] // 9
        games = player.discard(games, kind, draws - turn - 1)
    return paid
