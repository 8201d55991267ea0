"""`learn`: an evaluator from self-play, by fitted value iteration.

In each round the network plays some put-back games. Hands that it could have kept are then valued
one draw deep, over every draw and with its own values beyond, and it is fitted to those values.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from ...errors import TazlabError, whole_number
from ...evaluation.discarding import Places, each_discard
from ...evaluation.evaluator import Evaluator
from ...io.files import PathLike, check_writable
from ...io.progress import progress_bar
from ...jit.kernel import kernel
from ...jit.threads import worker_count
from ...rng.seeds import checked_seed
from ...tiles.taz import Counts
from ..rules import DrawGame, checked_game
from ..turns import Decisions, play_games
from .learned import LearnedEvaluator, check_replaceable, rounded, write_learned
from .network import Matrix, chance_from, view_families, views_of
from .training import Examples, Trainer, new_network

DEFAULT_DECISIONS = 50_000
Teacher = Callable[[Counts], Matrix]
"""From hands to their chances, by the number of draws."""

_IN_A_ROUND = 1024
_IN_A_STEP = 128
_ROUNDS_REMEMBERED = 4
_STEPS_IN_A_ROUND = 24
_WIDTH = 64
_RATE = 0.004
_GUIDED_ROUNDS = 6  # Play at random would never come near a win, in a large game.


def learn(
    game: DrawGame,
    out: PathLike | None = None,
    *,
    decisions: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> LearnedEvaluator:
    """Fit an evaluator to `decisions` of its own play. `out` names an `.npz` file to keep it in.

    Its value is an estimate of a hand's best chance in the put-back game, with the draws left.
    """
    if out is not None:
        if Path(out).suffix.lower() != ".npz":
            raise TazlabError(f"cannot write {out}: the name must end in .npz")
        check_writable(out)
        check_replaceable(out, checked_game(game))
    decisions = DEFAULT_DECISIONS if decisions is None else decisions
    learned = train(checked_game(game), decisions, checked_seed(seed), worker_count(workers))
    if out is not None:
        write_learned(learned, out)
    return learned


def train(
    game: DrawGame,
    decisions: int,
    seed: int,
    workers: int,
    teacher: Teacher | None = None,
    rare_hands: Callable[[np.random.Generator], Counts] | None = None,
) -> LearnedEvaluator:
    """A `teacher`, such as a solved table, gives the values in place of looking a draw ahead.

    `rare_hands` gives each round more hands to discard from, of sorts that play seldom meets.
    """
    rounds = -(-whole_number(decisions, "the number of decisions", 1) // _IN_A_ROUND)
    if game.draws < 2:
        raise TazlabError("a game of one draw has no discard to learn")
    random, families = np.random.default_rng(seed), view_families(game)
    views, _, inputs = views_of(game.tile_set, families, game.size)
    trainer = Trainer(new_network(inputs, _WIDTH, game.draws, random), views)
    training = {"decisions": rounds * _IN_A_ROUND, "seed": seed, "taught": teacher is not None}
    evaluator_of = partial(LearnedEvaluator, "learned", game, families, training=training)
    recent: deque[Examples] = deque(maxlen=_ROUNDS_REMEMBERED)
    # BLAS's own threads gain nothing on matrices so small, and stall when the cores are busy.
    with (
        threadpool_limits(1),
        ThreadPoolExecutor(workers) as pool,
        progress_bar("decisions") as advance,
    ):
        for number in range(rounds):
            learner = evaluator_of(trainer.network)
            player = game.distance() if number < _GUIDED_ROUNDS else learner
            full = _played_hands(game, player, random)
            if rare_hands:
                full = np.concatenate([full, rare_hands(random)])
            hands = _choices(full, learner, random, 8 if teacher else 3)
            parts = np.array_split(hands.reshape(-1, hands.shape[2]), 16)
            chances = np.concatenate(
                list(pool.map(teacher or partial(_one_draw_deep, learner), parts))
            )
            recent.append(Examples(hands, chances.astype(np.float32).reshape(*hands.shape[:2], -1)))
            known = Examples(*map(np.concatenate, zip(*recent, strict=True)))
            for _ in range(_STEPS_IN_A_ROUND // (3 if teacher else 1)):
                some = random.integers(len(known.hands), size=_IN_A_STEP)
                rate = _RATE * min(1, (number + 1) / 3, 1.5 * (1 - number / rounds))
                trainer.step(Examples(known.hands[some], known.chances[some]), rate)
            if advance:
                advance((number + 1) * _IN_A_ROUND, rounds * _IN_A_ROUND)
    return evaluator_of(rounded(trainer.network))


def _played_hands(game: DrawGame, player: Evaluator, random: np.random.Generator) -> Counts:
    """A round's hands to discard from."""
    turns: list[Decisions] = []
    for _ in range(100):
        if sum(len(turn.hands) for turn in turns) < _IN_A_ROUND:
            games = range(2 * _IN_A_ROUND // game.draws)
            play_games(game, player, True, int(random.integers(2**63)), games, turns.append)
    if not turns:
        raise TazlabError("the first draw wins this game, so there is no discard to learn")
    return random.permutation(np.concatenate([turn.hands for turn in turns]))[:_IN_A_ROUND]


def _choices(
    full: Counts, learner: LearnedEvaluator, random: np.random.Generator, each: int
) -> Counts:
    """For each hand to discard from, `each` hands that it could keep: the best, and one other."""
    owners, _, kept = each_discard(full)
    merit = learner.log_odds(kept, range(1, learner.game.draws + 1)).sum(axis=1)
    best_first, counts = np.lexsort((-merit, owners)), np.bincount(owners)
    ranks = np.arange(each) % counts[:, None]
    ranks[:, -1] = random.integers(np.minimum(each - 1, counts - 1), counts)
    return kept[best_first[(np.cumsum(counts) - counts)[:, None] + ranks]]


def _one_draw_deep(learner: LearnedEvaluator, hands: Counts) -> Matrix:
    """Each hand's chance by the number of draws, if the learner is right about one draw fewer."""
    game = learner.game
    unseen = game.tile_set.copies - hands
    owners, kinds = np.nonzero(unseen)
    full = hands[owners]
    full[np.arange(len(full)), kinds] += 1
    options = each_discard(full)
    best = np.full((len(full), game.draws), -np.inf, np.float32)
    _take_best(options.owners, learner.log_odds(options.kept, range(1, game.draws)), best)
    after = np.where(game.wins(full)[:, None], np.float32(1), chance_from(best))
    after *= (unseen[owners, kinds] / (game.tile_set.size - game.size))[:, None]
    return np.add.reduceat(after, np.searchsorted(owners, np.arange(len(hands))))


@kernel
def _take_best(owners: Places, log_odds: Matrix, best: Matrix) -> None:
    """The first column of `best` is for no draw left, and stays as it is."""
    for row in range(len(owners)):
        for draws in range(log_odds.shape[1]):
            best[owners[row], draws + 1] = max(best[owners[row], draws + 1], log_odds[row, draws])
