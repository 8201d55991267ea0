"""A learned evaluator, and its `.npz` file: a network's weights, and the game that they serve."""

import contextlib
import hashlib
import io
import json
import math
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numba import carray  # pyright: ignore[reportPrivateImportUsage]

from ...errors import TazlabError
from ...evaluation.compiled import with_fixed_signature
from ...evaluation.evaluator import Context, Values
from ...io.files import MEGABYTE, PathLike, read_bytes, write_whole
from ...jit.lanes import LANES
from ...jit.shared_memory import pointer_to
from ...symmetry.families import Symmetry, symmetry_from
from ...tiles.taz import Counts
from ..chances import ChanceEvaluator
from ..rules import DrawGame, GameReader
from .network import (
    Matrix,
    Memo,
    Network,
    chance_from,
    log_odds_of_rows,
    views_of,
    work_shape,
)

VERSION = 1
MAX_BYTES = 8 * MEGABYTE


class LearnedEvaluator(ChanceEvaluator):
    """`training` says how it was made, as JSON values."""

    def __init__(
        self,
        name: str,
        game: DrawGame,
        families: Symmetry,
        network: Network,
        training: dict[str, Any],
    ) -> None:
        super().__init__(name, game, range(1, game.draws + 1))
        self.symmetry, self.families, self.network, self.training = (
            game.symmetry,
            families,
            network,
            training,
        )
        self._views, codes, inputs = views_of(game.tile_set, families, game.size)
        widths = [matrix.shape[1] for matrix in network]
        fits = [len(matrix) - 1 for matrix in network] == [inputs, *widths[:-1]]
        if not fits or widths[-1] < game.draws or any(width % LANES for width in widths):
            raise TazlabError("its weights do not fit its game")
        self._memo = _new_memo(codes, widths[2])
        self._compiled: dict[int, Any] = {}

    def values(self, counts: Counts, context: Context) -> Values:
        return chance_from(
            self.log_odds(counts, range(self.draws, self.draws + 1))[:, 0].astype(float)
        )

    def log_odds(self, counts: Counts, draws: range) -> Matrix:
        out = np.empty((len(counts), len(draws)), np.float32)
        rows, work = (
            np.require(counts, np.uint8, ["C", "W"]),
            np.empty(work_shape(self.network), np.float32),
        )
        log_odds_of_rows(self.network, self._views, self._memo, rows, work, draws.start - 1, out)
        return out

    def compiled(self) -> Any:
        if self.draws not in self._compiled:
            network, views, answer = self.network, self._views, self.draws - 1
            embeddings, is_known = (array.ctypes.data for array in self._memo)
            shape, lengths = self._memo.embeddings.shape, work_shape(network)

            def value(counts: Any, unseen: Any, hand_size: int) -> float:
                memo = Memo(
                    carray(pointer_to(embeddings), shape, np.float32),
                    carray(pointer_to(is_known), shape[0], np.uint8),
                )
                work, out = np.empty(lengths, np.float32), np.empty((1, 1), np.float32)
                log_odds_of_rows(network, views, memo, counts.reshape(1, -1), work, answer, out)
                return (0.5 + 0.5 * math.tanh(0.5 * out[0, 0])) ** 2

            self._compiled[self.draws] = with_fixed_signature(value)
            self._compiled[self.draws].memo = self._memo  # It must outlive the function.
        return self._compiled[self.draws]

    def _content_hash(self) -> str:
        return hashlib.sha256(b"".join(matrix.tobytes() for matrix in self.network)).hexdigest()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_memo": self._memo.embeddings.shape, "_compiled": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _memo=_new_memo(*state["_memo"]))


def _new_memo(codes: int, width: int) -> Memo:
    return Memo(np.zeros((codes, width), np.float32), np.zeros(codes, np.uint8))


def rounded(network: Network) -> Network:
    """The weights as a file keeps them."""
    return Network(*(matrix.astype(np.float16).astype(np.float32) for matrix in network))


def write_learned(learned: LearnedEvaluator, path: PathLike) -> None:
    about = {
        "version": VERSION,
        "game": learned.game.describe(),
        "views": learned.families,
        "training": learned.training,
    }
    halves = {name: matrix.astype(np.float16) for name, matrix in learned.network._asdict().items()}
    np.savez_compressed(file := io.BytesIO(), about=json.dumps(about), **halves)  # pyright: ignore[reportArgumentType]
    write_whole(path, file.getvalue())


def check_replaceable(path: PathLike, game: DrawGame) -> None:
    """Training again may replace a game's evaluator, but never another's, or other data."""
    if Path(path).exists():
        with _opened(path) as (about, _):
            if about["game"] != json.loads(json.dumps(game.describe())):
                raise TazlabError("it holds another game; remove it, or name another")


def read_learned(
    path: PathLike, read_game: GameReader, name: str | None = None
) -> LearnedEvaluator:
    with _opened(path) as (about, stored):
        network = Network(
            *(np.ascontiguousarray(stored[key], np.float32) for key in Network._fields)
        )
        game, families = read_game(about["game"]), symmetry_from(about["views"])
        return LearnedEvaluator(name or Path(path).name, game, families, network, about["training"])


@contextlib.contextmanager
def _opened(path: PathLike) -> Iterator[tuple[dict[str, Any], Any]]:
    """What a file says about itself, and its arrays. Any fault in using them is the file's."""
    file = io.BytesIO(read_bytes(path, MAX_BYTES))
    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(file).infolist()) > MAX_BYTES:
            raise ValueError
        file.seek(0)
        stored = np.load(file)
        about = json.loads(stored["about"].item())
        if about["version"] != VERSION:
            raise TazlabError("this evaluator needs a later release of tazlab")
        yield about, stored
    except TazlabError as error:
        raise TazlabError(f"{path}: {error}") from None
    except Exception:  # Damage shows as any of a dozen errors, from zipfile, zlib, numpy or json.
        raise TazlabError(
            f"{path} is damaged, or is not an evaluator that tazlab learned"
        ) from None
