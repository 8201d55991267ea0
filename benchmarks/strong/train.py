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
from tazlab.solitaire.players.strong.network import WEIGHTS_FILE, judged
from tazlab.solitaire.players.strong.outlook import (
    Lookout,
    Outlooks,
    Places,
    Tools,
    look_out,
    room_for,
)

from .descent import begin, blank_network, gradients
from .games import SEED, Choice, Indices, Room, Turn

ROUNDS, GAMES_A_ROUND, GAMES_A_PASS = 720, 128, 4
TILES, MOST_MOVES = 144, 216
# Every sixth round is one of these, so that the network knows more than the turtle.
OTHER_GAMES = [(name, "showing") for name in ("meadow", "courtyard", "terraces", "canyon")]
OTHER_GAMES.append(("turtle", "free"))
BATCH, USES = 256, 3  # The turns in a step, and how often each is used on average.
RATE, TRACE, TEMPERATURE = 6e-3, 0.7, 0.004


@kernel
def _look_out_all(positions: NDArray[Any], tools: Tools, games: Indices, room: Outlooks) -> Places:
    ends = (0, 0, 0)
    for game, moves in games:
        ends = look_out(positions[game], tools, moves, room, ends)
    return ends


class Learner:
    def __init__(self, turtle: Room) -> None:
        self.chance, self.temperature = np.random.default_rng(SEED), 1.0
        self.space, self.tools = room_for(GAMES_A_PASS * MOST_MOVES, TILES), {}
        self.network = blank_network()
        sample = _joined(turtle.play(self.choose, 0, TRACE)[1])
        self.descents = begin(self.network, sample, self.chance)

    def choose(self, room: Room, games: Indices) -> list[Choice]:
        if room not in self.tools:
            self.tools[room] = Lookout(room.layout, room.links).tools
        parts = np.split(games, range(GAMES_A_PASS, len(games), GAMES_A_PASS))
        return [choice for part in parts for choice in self._choose(room, part)]

    def _choose(self, room: Room, games: Indices) -> list[Choice]:
        counted = np.column_stack((games, room.counts[games]))
        ends = _look_out_all(room.positions, self.tools[room], counted, self.space)
        seen = self.space.cut(ends)
        keeps, wins = judged(self.network, seen, np.matmul).chances.T
        points = np.log(keeps * wins) - 100 * seen.locked
        points += self.temperature * self.chance.gumbel(size=len(points))
        face_ends = [0, *seen.faces_by_part.sum(axis=1).cumsum().tolist()]
        tile_ends, choices = np.append(0, seen.tiles_by_face.cumsum()), []
        for first, end in pairwise([0, *counted[:, 1].cumsum().tolist()]):
            best = first + int(points[first:end].argmax())
            faces, moves = slice(*face_ends[best : best + 2]), slice(best, best + 1)
            tiles = slice(tile_ends[faces.start], tile_ends[faces.stop])
            cuts = zip(seen, (tiles, faces, faces, moves, moves), strict=True)
            note = [part[cut].tobytes() for part, cut in cuts]
            choices.append(Choice(best - first, keeps[best], wins[best], note))
        return choices

    def learn(self, turns: list[Turn], rate: float) -> None:
        kept, won = np.array([turn[1:] for turn in turns]).T
        slopes = gradients(self.network, _joined(turns), kept, won)
        for matrix, slope, descent in zip(self.network, slopes, self.descents, strict=True):
            matrix -= rate * min(1, descent.steps / 100) * descent.step(slope)


def _joined(turns: list[Turn]) -> Outlooks:
    """Notes are bytes, since numpy is slow to join arrays of records."""
    parts = zip(*(turn.choice.note for turn in turns), strict=True)
    return Outlooks._make(
        np.frombuffer(bytearray().join(pieces), like.dtype).reshape(-1, *like.shape[1:])
        for pieces, like in zip(parts, room_for(1, 2), strict=True)
    )


def train(rounds: int, file: str) -> None:
    check_writable(file)
    games = [("turtle", "showing"), *OTHER_GAMES]
    turtle, *others = (Room(solitaire.load_layout(n), sees, GAMES_A_ROUND) for n, sees in games)
    learner, memory, shares = Learner(turtle), list[Turn](), []
    for number in range(1, rounds + 1):
        room = turtle if number % 6 else others[number // 6 % len(others)]
        learner.temperature = TEMPERATURE * max(1, 5 - number / 10)
        won, turns = room.play(learner.choose, number * GAMES_A_ROUND, TRACE)
        memory = memory[-2000 - len(memory) * 9 // 10 :] + turns  # About the last 15 rounds.
        steps = USES * len(turns) // BATCH
        for places in learner.chance.integers(len(memory), size=(steps, BATCH)):
            learner.learn([memory[place] for place in places], RATE * (1.01 - number / rounds))
        shares += [won] if room is turtle else []
        if number % 30 == 0 or number == rounds:
            print(f"round {number}: {np.mean(shares[-25:]):.1%} of turtle deals won", flush=True)
    np.savez(saved := io.BytesIO(), **learner.network._asdict())
    write_whole(file, saved.getvalue())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help=f"where to save it; the player reads {WEIGHTS_FILE}")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    train(**vars(parser.parse_args()))
