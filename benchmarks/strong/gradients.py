"""The first weights, and backpropagation, for the `strong` player's network."""

import numpy as np

from tazlab.framework.jit.kernel import kernel
from tazlab.framework.play.learning.optimiser import Optimiser
from tazlab.solitaire.players.strong.features import FACE_FEATURES, TILE_FEATURES, Features
from tazlab.solitaire.players.strong.network import Matrix, Network, as_matrix, forward_pass

from .self_play import Indices

WIDTH = 32


def blank_network() -> Network:
    heights = (TILE_FEATURES.itemsize // 4, WIDTH, FACE_FEATURES.itemsize // 4, WIDTH, 3 * WIDTH, 1)
    shapes = [*((height, WIDTH) for height in heights), (WIDTH, 2), (1, 2)]
    return Network._make(np.zeros(shape, np.float32) for shape in shapes)


def begin(network: Network, sample: Features, chance: np.random.Generator) -> list[Optimiser]:
    """Fill a blank network at random, and return an optimiser for each of its matrices.

    Each row of weights, and its steps, are scaled to the usual size of its input.
    """
    tile, face = (
        1 / np.sqrt((as_matrix(rows) ** 2).mean(axis=0)).clip(0.02)[:, None]
        for rows in (sample.tiles, sample.faces)
    )
    scales = tile, 0.4, face, 1, np.repeat([1, 0.08, 0.15], WIDTH)[:, None], 1, 1, 1
    for matrix, scale in zip(network, scales, strict=True):
        if len(matrix) > 1:
            matrix += chance.normal(0, (1.2 / len(matrix)) ** 0.5, matrix.shape) * scale
    network.answers[:] *= 0.1
    network.answers_bias[:] = 3, -1
    return [Optimiser(np.float32(scale)) for scale in scales]


@kernel
def _backpropagate_sums(slopes: Matrix, sizes: Indices, rows: Matrix) -> None:
    """Overwrite rows whose positive numbers were added up with the slopes of their sums."""
    row = 0
    for run in range(len(sizes)):
        for _ in range(sizes[run]):
            for column in range(rows.shape[1]):
                rows[row, column] = slopes[run, column] * np.float32(rows[row, column] > 0)
            row += 1


def gradients(network: Network, features: Features, kept: Matrix, won: Matrix) -> Network:
    """Those of the cross-entropy of both chances. The second counts as far as the deal is kept."""
    layers = forward_pass(network, features, np.matmul)
    keeps, wins = layers.chances.T
    answers = (np.column_stack((keeps - kept, 2 * kept * (wins - won))) / len(kept)).astype("f")
    boards = answers @ network.answers.T * (layers.boards > 0)
    parts = (boards @ network.board.T).reshape(-1, layers.inner_faces.shape[1])
    _backpropagate_sums(parts, features.faces_by_part.ravel(), inner := layers.inner_faces)
    faces = inner @ network.inner_face.T * (layers.faces > 0)
    _backpropagate_sums(
        faces @ network.summed_tiles.T, features.tiles_by_face, tiles := layers.tiles
    )
    return Network(
        as_matrix(features.tiles).T @ tiles,
        layers.summed_tiles.T @ faces,
        as_matrix(features.faces).T @ faces,
        layers.faces.T @ inner,
        layers.summed_faces.T @ boards,
        boards.sum(axis=0, keepdims=True),
        layers.boards.T @ answers,
        answers.sum(axis=0, keepdims=True),
    )
