"""Trains the network of the `strong` player: python -m benchmarks.train_strong [ROUNDS [FILE]]

The network plays by itself, and learns from how its moves turn out, by temporal differences.
Give it one thread of BLAS, as with OPENBLAS_NUM_THREADS=1: its matrices are small.
"""

import sys
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tazlab import solitaire
from tazlab.framework.jit.kernel import kernel
from tazlab.solitaire.players.strong.network import (
    WEIGHTS_FILE,
    Matrix,
    Network,
    as_matrix,
    judged,
)
from tazlab.solitaire.players.strong.outlook import (
    FACE_ROW,
    TILE_ROW,
    Lookout,
    Outlooks,
    Places,
    Tools,
    look_out,
    room_for,
)

from .strong_games import SEED, Choice, Indices, Room, Turn

ROUNDS, GAMES_A_ROUND, GAMES_A_PASS = 720, 128, 4
# Every sixth round is one of these, so that the network knows more than the turtle.
OTHER_GAMES = [(name, "showing") for name in ("meadow", "courtyard", "terraces", "canyon")]
OTHER_GAMES.append(("turtle", "free"))
WIDTH, BATCH, USES, MEMORY = 32, 256, 3, 150_000
RATE, TRACE, TEMPERATURE = 6e-3, 0.7, 0.004


@kernel
def _look_out_all(positions: NDArray[Any], tools: Tools, games: Indices, room: Outlooks) -> Places:
    ends = (0, 0, 0)
    for game, moves in games:
        ends = look_out(positions[game], tools, moves, room, ends)
    return ends


@kernel
def _hand_back(slopes: Matrix, sizes: Indices, rows: Matrix) -> None:
    """Overwrite rows whose positive numbers were added up with the slopes of their sums."""
    row = 0
    for run in range(len(sizes)):
        for _ in range(sizes[run]):
            for column in range(rows.shape[1]):
                rows[row, column] = slopes[run, column] * np.float32(rows[row, column] > 0)
            row += 1


def gradients(network: Network, outlooks: Outlooks, kept: Matrix, won: Matrix) -> Network:
    """Those of the cross-entropy of both chances. The second counts as far as the deal is kept."""
    layers = judged(network, outlooks, np.matmul)
    keeps, wins = layers.chances.T
    answers = (np.column_stack((keeps - kept, 2 * kept * (wins - won))) / len(kept)).astype("f")
    boards = answers @ network.answers.T * (layers.boards > 0)
    parts = (boards @ network.board.T).reshape(-1, layers.inner_faces.shape[1])
    _hand_back(parts, outlooks.faces_by_part.ravel(), inner := layers.inner_faces)
    faces = inner @ network.inner_face.T * (layers.faces > 0)
    _hand_back(faces @ network.summed_tiles.T, outlooks.tiles_by_face, tiles := layers.tiles)
    return Network(
        as_matrix(outlooks.tiles).T @ tiles,
        layers.summed_tiles.T @ faces,
        as_matrix(outlooks.faces).T @ faces,
        layers.faces.T @ inner,
        layers.summed_faces.T @ boards,
        boards.sum(axis=0, keepdims=True),
        layers.boards.T @ answers,
        answers.sum(axis=0, keepdims=True),
    )


class Descent:
    """Adam for one matrix, along the main axes of its gradients (SOAP: arXiv:2409.11321)."""

    def __init__(self, scale: Matrix) -> None:
        self.scale, self.steps = scale, 0
        self.mean = self.square = self.rows = self.columns = np.float32(0)

    def step(self, gradient: Matrix) -> Matrix:
        gradient, self.steps = gradient * self.scale, self.steps + 1
        fresh = max(0.01, 1 / self.steps)
        self.rows += fresh * (gradient @ gradient.T - self.rows)
        self.columns += fresh * (gradient.T @ gradient - self.columns)
        if self.steps % 25 == 1:
            self.left, self.right = (np.linalg.eigh(each)[1] for each in (self.rows, self.columns))
        self.mean += 0.07 * (gradient - self.mean)
        self.square += fresh * ((self.left.T @ gradient @ self.right) ** 2 - self.square)
        size = np.sqrt(self.square) + 1e-3 * np.sqrt(self.square.mean()) + 1e-12
        turned = self.left.T @ self.mean @ self.right / size
        return self.scale * (self.left @ turned @ self.right.T)


class Learner:
    def __init__(self, turtle: Room) -> None:
        self.chance, self.temperature = np.random.default_rng(SEED), 1.0
        self.space, self.tools = room_for(GAMES_A_PASS * 216, 144), {}
        heights = (TILE_ROW.itemsize // 4, WIDTH, FACE_ROW.itemsize // 4, WIDTH, 3 * WIDTH, 1)
        shapes = [*((height, WIDTH) for height in heights), (WIDTH, 2), (1, 2)]
        self.network = Network._make(np.zeros(shape, "f") for shape in shapes)
        # Each row of weights is scaled to the usual size of its input.
        sample, scales = _joined(turtle.play(self.choose, 0, TRACE)[1]), [1, 0.4, 1, 1, 1, 1, 1, 1]
        for place, rows in ((0, sample.tiles), (2, sample.faces)):
            scales[place] = 1 / np.sqrt((as_matrix(rows) ** 2).mean(axis=0)).clip(0.02)[:, None]
        scales[4] = np.repeat([1, 0.08, 0.15], WIDTH)[:, None]
        self.descents = [Descent(np.float32(scale)) for scale in scales]
        for matrix, scale in zip(self.network, scales, strict=True):
            if len(matrix) > 1:
                matrix += self.chance.normal(0, (1.2 / len(matrix)) ** 0.5, matrix.shape) * scale
        self.network.answers[:] *= 0.1
        self.network.answers_bias[:] = 3, -1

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
    parts = zip(
        zip(*(turn.choice.note for turn in turns), strict=True), room_for(1, 2), strict=True
    )
    return Outlooks._make(
        np.frombuffer(bytearray().join(pieces), like.dtype).reshape(-1, *like.shape[1:])
        for pieces, like in parts
    )


def train(rounds: int, file: str) -> None:
    games = [("turtle", "showing"), *OTHER_GAMES]
    turtle, *others = (Room(solitaire.load_layout(n), sees, GAMES_A_ROUND) for n, sees in games)
    learner, memory, shares = Learner(turtle), list[Turn](), []
    for number in range(1, rounds + 1):
        room = turtle if number % 6 else others[number // 6 % len(others)]
        learner.temperature = TEMPERATURE * max(1, 5 - number / 10)
        won, turns = room.play(learner.choose, number * GAMES_A_ROUND, TRACE)
        memory = (memory + turns)[-min(MEMORY, len(turns) + len(memory) * 9 // 10 + 2000) :]
        for places in learner.chance.integers(
            len(memory), size=(USES * len(turns) // BATCH, BATCH)
        ):
            learner.learn([memory[place] for place in places], RATE * (1.01 - number / rounds))
        shares += [won] if room is turtle else []
        if number % 30 == 0 or number == rounds:
            print(f"round {number}: {np.mean(shares[-25:]):.1%} of turtle deals won", flush=True)
            np.savez(file, **learner.network._asdict())


if __name__ == "__main__":
    rounds, file = [*sys.argv[1:], *[ROUNDS, str(WEIGHTS_FILE)][len(sys.argv) - 1 :]]
    train(int(rounds), file)
