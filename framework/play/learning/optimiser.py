"""The optimiser that trains tazlab's networks."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


class Optimiser:
    """Adam for one matrix, along the main axes of its gradients (SOAP: arXiv:2409.11321)."""

    def __init__(self, scale: Matrix | float = 1.0) -> None:
        """`scale` may give each row its own size of step."""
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
