"""The strong player's neural network: from the features of a move to two chances of success.

It is a nested sum over sets (Deep Sets): tiles are summed into faces, and faces into the board. So
the same weights serve every tile and face, on any layout. benchmarks/strong/train.py trains it.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....framework.jit.kernel import kernel
from .features import Features

Matrix = NDArray[np.float32]
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


class Network(NamedTuple):
    """Matrices, in the order that they are used."""

    tile: Matrix  # From a tile's features to its hidden layer.
    summed_tiles: Matrix  # From the sum of a face's tiles to the face's first layer,
    face: Matrix  # and from the face's own features to the same.
    inner_face: Matrix  # To the face's second layer.
    board: Matrix  # From three sums of faces (the moved, the others, the unknown) to the board.
    board_bias: Matrix
    answers: Matrix  # To the log odds of the two chances.
    answers_bias: Matrix


class Layers(NamedTuple):
    """The activations of one forward pass, which training needs."""

    tiles: Matrix
    summed_tiles: Matrix
    faces: Matrix
    inner_faces: Matrix
    summed_faces: Matrix
    boards: Matrix
    chances: NDArray[np.float64]
    """For each move: that it keeps a winnable deal winnable, and that the player then wins."""


@cache
def trained_network() -> Network:
    with WEIGHTS_FILE.open("rb") as file:
        return Network(**np.load(file))


def as_matrix(rows: NDArray[Any]) -> Matrix:
    return rows.view(np.float32).reshape(len(rows), -1)


@kernel(allocates=True)
def _product(left: Matrix, right: Matrix) -> Matrix:
    """BLAS would round differently from one processor to the next, and so change a seed's games."""
    product = np.zeros((len(left), right.shape[1]), np.float32)
    for row in range(len(left)):
        for inner in range(len(right)):
            factor = left[row, inner]
            if factor != 0:
                for column in range(right.shape[1]):
                    product[row, column] += factor * right[inner, column]
    return product


@kernel(allocates=True)
def _positive_sums(rows: Matrix, sizes: NDArray[np.int64]) -> Matrix:
    """Add up runs of rows of the given sizes, leaving out the negative numbers."""
    sums, row = np.zeros((len(sizes), rows.shape[1]), np.float32), 0
    for run in range(len(sizes)):
        for _ in range(sizes[run]):
            for column in range(rows.shape[1]):
                sums[run, column] += rows[row, column] if rows[row, column] > 0 else np.float32(0)
            row += 1
    return sums


def forward_pass(
    network: Network, features: Features, product: Callable[[Matrix, Matrix], Matrix] = _product
) -> Layers:
    tiles = product(as_matrix(features.tiles), network.tile)
    summed_tiles = _positive_sums(tiles, features.tiles_by_face)
    faces = product(summed_tiles, network.summed_tiles)
    faces += product(as_matrix(features.faces), network.face)
    inner_faces = product(np.maximum(faces, 0, out=faces), network.inner_face)
    summed_faces = _positive_sums(inner_faces, features.faces_by_part.ravel())
    summed_faces = summed_faces.reshape(len(features.locked), -1)
    boards = np.maximum(product(summed_faces, network.board) + network.board_bias, 0)
    log_odds = (product(boards, network.answers) + network.answers_bias).clip(-30, 30)
    chances = 1 / (1 + np.exp(-log_odds.astype(np.float64)))
    return Layers(tiles, summed_tiles, faces, inner_faces, summed_faces, boards, chances)
