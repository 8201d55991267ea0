"""The odds' player in plain games: shuffled walls, wins counted, and no weights."""

import numpy as np

from tazlab.evaluators.mahjong.chances.discarding import Player, choose_discard, new_players
from tazlab.evaluators.mahjong.chances.hand_cache import HandCache, Scoring
from tazlab.evaluators.mahjong.chances.hand_worth import Prospects, prospects_of
from tazlab.evaluators.mahjong.chances.outset import WIN, measure
from tazlab.evaluators.mahjong.chances.question import OddsQuestion
from tazlab.framework.jit.kernel import kernel
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.framework.tiles.taz import Counts


@kernel
def _play(
    known: HandCache,
    player: Player,
    prospects: Prospects,
    hands: Counts,
    unseen: Counts,
    walls: np.ndarray,
    waits: np.ndarray,
    won: np.ndarray,
) -> None:
    own = player[0]
    for game in range(len(walls)):
        hand, left, own.wall = hands[game], unseen[game], unseen[game].sum()
        for turn, draw in enumerate(walls[game]):
            won[game] = measure(known.outset, hand, waits) == 0 and waits[draw]
            own.left, own.wall = walls.shape[1] - 1 - turn, own.wall - 1
            if won[game] or own.left == 0:
                break
            hand[draw] += 1
            left[draw] -= 1
            own.key = own.held = 0
            for kind in range(len(hand)):
                own.key += known.keys[kind] * hand[kind]
                own.held |= np.int64(hand[kind] > 0) << kind
            hand[choose_discard(known, player, prospects, hand, left, own.held)] -= 1


def win_rate(question: OddsQuestion, draws: int, games: int, seed: int = 1) -> float:
    """From the question's first hand."""
    outset, won = question.outset, np.zeros(games, bool)
    tiles = np.repeat(range(len(outset.unseen)), outset.unseen)
    walls = np.random.default_rng(seed).permuted(np.tile(tiles, (games, 1)), axis=1)[:, :draws]
    hands, unseen = (np.tile(each, (games, 1)) for each in (question.firsts[0], outset.unseen))
    scoring, player = Scoring(outset, None, new_stop_flag()), new_players(question, [WIN])
    fixed = scoring.cache, player, prospects_of(question.hand, None)
    _play(*fixed, hands, unseen, walls.copy(), outset.accepted.copy(), won)
    return won.mean()
