"""Fitting the network to examples: backpropagation, and the optimiser's steps."""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...evaluation.discarding import Places
from ...jit.kernel import kernel
from ...jit.lanes import LANES
from ...symmetry.holdings import Numbers
from ...tiles.taz import Counts
from .network import Matrix, Network, Views, code_of, set_inputs
from .optimiser import Optimiser

DIFFERENCE_WEIGHT = 9
"""Play turns on the differences between one hand's discards, so they count more than their mean."""


class Examples(NamedTuple):
    """Decisions (down), each with the same number of hands that it could keep (across)."""

    hands: Counts
    chances: Matrix
    """Of each hand, by the number of draws."""


def new_network(inputs: int, width: int, draws: int, random: np.random.Generator) -> Network:
    sizes = [inputs, 2 * width, 2 * width, width, width, -(-draws // LANES) * LANES]
    spreads = [
        0.4,
        *(np.sqrt(gain / size) for gain, size in zip((2, 0.2, 2, 0.1), sizes[1:], strict=False)),
    ]
    network = Network._make(
        random.normal(0, spread, (rows + 1, columns)).astype(np.float32)
        for spread, rows, columns in zip(spreads, sizes, sizes[1:], strict=False)
    )
    for matrix in network:
        matrix[-1] = 0
    network.answers[-1] = -4  # Until it has seen a win, it expects none.
    return network


class Trainer:
    def __init__(self, network: Network, views: Views) -> None:
        self.network, self._views = network, views
        self._optimisers = [Optimiser() for _ in network]

    def step(self, examples: Examples, rate: float) -> None:
        slopes = gradients(self.network, self._views, examples)
        for matrix, optimiser, slope in zip(self.network, self._optimisers, slopes, strict=True):
            matrix -= np.float32(rate) * optimiser.step(slope)


def gradients(network: Network, views: Views, examples: Examples) -> Network:
    """Those of the mean squared error in the square roots of the chances.

    Roots give hands with little chance a fair say. Each distinct holding is embedded only once.
    """
    hands, draws = examples.hands.reshape(-1, examples.hands.shape[2]), examples.chances.shape[2]
    codes = np.empty((len(hands), len(views.widths)), np.int64)
    _fill_codes(views, hands, codes)
    _, firsts, holdings = np.unique(codes.ravel(), return_index=True, return_inverse=True)
    inputs = np.empty((len(firsts), len(network.holding) - 1), np.float32)
    _fill_inputs(views, hands, firsts, inputs)
    starts = np.arange(len(hands) + 1) * codes.shape[1]
    summing = csr_array((np.ones(codes.size, np.float32), holdings, starts))

    first = _rectified(_forward(inputs, network.holding))
    second = _rectified(_forward(first, network.hidden))
    summed = _rectified(summing @ _forward(second, network.embedding))
    last = _rectified(_forward(summed, network.hand))
    roots = 0.5 + 0.5 * np.tanh(0.5 * _forward(last, network.answers))

    errors = roots[:, :draws].reshape(examples.chances.shape) - np.sqrt(examples.chances)
    errors += (DIFFERENCE_WEIGHT - 1) * (errors - errors.mean(axis=1, keepdims=True))
    slopes = roots * (1 - roots) / len(hands)
    slopes[:, :draws] *= errors.reshape(-1, draws)
    slopes[:, draws:] = 0

    answers, slopes = _backward(last, network.answers, slopes)
    hand, slopes = _backward(summed, network.hand, slopes)
    embedding, slopes = _backward(second, network.embedding, summing.T @ slopes)
    hidden, slopes = _backward(first, network.hidden, slopes)
    return Network(_backward(inputs, network.holding, slopes)[0], hidden, embedding, hand, answers)


def _forward(inputs: Matrix, weights: Matrix) -> Any:
    out = inputs @ weights[:-1]
    out += weights[-1]
    return out


def _rectified(values: Any) -> Matrix:
    return np.maximum(values, 0, out=values)


def _backward(inputs: Matrix, weights: Matrix, slopes: Any) -> tuple[Matrix, Matrix]:
    """The slopes of a layer's weights, and of its inputs before they were rectified."""
    earlier = slopes @ weights[:-1].T
    earlier *= inputs > 0
    return np.vstack([inputs.T @ slopes, np.ones(len(slopes), np.float32) @ slopes]), earlier


@kernel
def _fill_codes(views: Views, hands: Counts, codes: Numbers) -> None:
    for row in range(len(hands)):
        for view in range(codes.shape[1]):
            codes[row, view] = code_of(views, view, hands[row])


@kernel
def _fill_inputs(views: Views, hands: Counts, places: Places, inputs: Matrix) -> None:
    """A place counts through the views of each hand in turn."""
    for row in range(len(places)):
        hand, view = divmod(places[row], len(views.widths))
        set_inputs(views, view, hands[hand], inputs[row])
