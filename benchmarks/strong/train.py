"""Trains the network of the `strong` player: python -m benchmarks.strong.train FILE

The network plays by itself, and learns from how its moves turn out, by temporal differences.
Give it one thread of BLAS, as with OPENBLAS_NUM_THREADS=1: its matrices are small.
"""

import argparse
import io
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tazlab import solitaire
from tazlab.framework.io.files import check_writable, write_whole
from tazlab.framework.jit.kernel import kernel
from tazlab.solitaire.players.strong.features import (
    FeatureMaker,
    Features,
    RowCounts,
    Tools,
    empty_features,
    write_features,
)
from tazlab.solitaire.players.strong.network import WEIGHTS_FILE, forward_pass

from .gradients import begin, blank_network, gradients
from .self_play import SEED, Choice, Indices, SelfPlay, Turn

ROUNDS, GAMES_A_ROUND, GAMES_A_PASS = 720, 128, 4
TILES, MOST_MOVES = 144, 216
# Every sixth round is one of these, so that the network knows more than the turtle.
OTHER_GAMES = [(name, "showing") for name in ("meadow", "courtyard", "terraces", "canyon")]
OTHER_GAMES.append(("turtle", "free"))
BATCH, USES = 256, 3  # The turns in a step, and how often each is used on average.
RATE, TRACE, TEMPERATURE = 6e-3, 0.7, 0.004


@kernel
def _write_all_features(
    positions: NDArray[Any], tools: Tools, games: Indices, batch: Features
) -> RowCounts:
    ends = (0, 0, 0)
    for game, moves in games:
        ends = write_features(positions[game], tools, moves, batch, ends)
    return ends


class Learner:
    def __init__(self, turtle: SelfPlay) -> None:
        self.chance, self.temperature = np.random.default_rng(SEED), 1.0
        self.space, self.tools = empty_features(GAMES_A_PASS * MOST_MOVES, TILES), {}
        self.network = blank_network()
        sample = _joined(turtle.play(self.choose, 0, TRACE)[1])
        self.optimisers = begin(self.network, sample, self.chance)

    def choose(self, batch: SelfPlay, games: Indices) -> list[Choice]:
        if batch not in self.tools:
            self.tools[batch] = FeatureMaker(batch.layout, batch.links).tools
        parts = np.split(games, range(GAMES_A_PASS, len(games), GAMES_A_PASS))
        return [choice for part in parts for choice in self._choose(batch, part)]

    def _choose(self, batch: SelfPlay, games: Indices) -> list[Choice]:
        counted = np.column_stack((games, batch.counts[games]))
        ends = _write_all_features(batch.positions, self.tools[batch], counted, self.space)
        seen = self.space.cut(ends)
        keeps, wins = forward_pass(self.network, seen, np.matmul).chances.T
        values = np.log(keeps * wins) - 100 * seen.locked
        values += self.temperature * self.chance.gumbel(size=len(values))
        face_ends = [0, *seen.faces_by_part.sum(axis=1).cumsum().tolist()]
        tile_ends, choices = np.append(0, seen.tiles_by_face.cumsum()), []
        for first, end in pairwise([0, *counted[:, 1].cumsum().tolist()]):
            best = first + int(values[first:end].argmax())
            faces, moves = slice(*face_ends[best : best + 2]), slice(best, best + 1)
            tiles = slice(tile_ends[faces.start], tile_ends[faces.stop])
            cuts = zip(seen, (tiles, faces, faces, moves, moves), strict=True)
            note = [part[cut].tobytes() for part, cut in cuts]
            choices.append(Choice(best - first, keeps[best], wins[best], note))
        return choices

    def learn(self, turns: list[Turn], rate: float) -> None:
        kept, won = np.array([turn[1:] for turn in turns]).T
        slopes = gradients(self.network, _joined(turns), kept, won)
        for matrix, slope, optimiser in zip(self.network, slopes, self.optimisers, strict=True):
            matrix -= rate * min(1, optimiser.steps / 100) * optimiser.step(slope)


def _joined(turns: list[Turn]) -> Features:
    """Notes are bytes, since numpy is slow to join arrays of records."""
    parts = zip(*(turn.choice.note for turn in turns), strict=True)
    return Features._make(
        np.frombuffer(bytearray().join(pieces), like.dtype).reshape(-1, *like.shape[1:])
        for pieces, like in zip(parts, empty_features(1, 2), strict=True)
    )


def train(rounds: int, file: str) -> None:
    check_writable(file)
    games = [("turtle", "showing"), *OTHER_GAMES]
    turtle, *others = (SelfPlay(solitaire.load_layout(n), sees, GAMES_A_ROUND) for n, sees in games)
    learner, memory, shares = Learner(turtle), list[Turn](), []
    for number in range(1, rounds + 1):
        batch = turtle if number % 6 else others[number // 6 % len(others)]
        learner.temperature = TEMPERATURE * max(1, 5 - number / 10)
        won, turns = batch.play(learner.choose, number * GAMES_A_ROUND, TRACE)
        memory = memory[-2000 - len(memory) * 9 // 10 :] + turns  # About the last 15 rounds.
        steps = USES * len(turns) // BATCH
        for places in learner.chance.integers(len(memory), size=(steps, BATCH)):
            learner.learn([memory[place] for place in places], RATE * (1.01 - number / rounds))
        shares += [won] if batch is turtle else []
        if number % 30 == 0 or number == rounds:
            print(f"round {number}: {np.mean(shares[-25:]):.1%} of turtle deals won", flush=True)
    np.savez(saved := io.BytesIO(), **learner.network._asdict())
    write_whole(file, saved.getvalue())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help=f"where to save it; the player reads {WEIGHTS_FILE}")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    train(**vars(parser.parse_args()))
