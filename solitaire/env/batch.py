"""`GameBatch`: many solitaire games that a user's program steps through together."""

import copy
from collections.abc import Sequence
from functools import partial
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.errors import TazlabError, quoted, whole_number
from ...framework.jit.stop import interruptible, new_stop_flag
from ...framework.rng.seeds import FIRST_PILOT_TRIAL, MAX_SEED, SAMPLE_STREAM, checked_seed
from ...framework.rng.streams import luck
from ..deal import GONE, DealError
from ..dealing.dealer import UniformDealer
from ..dealing.rules import RuleKeywords, game_streams, in_order, rules_of
from ..dealing.tiles import box_of, face_names
from ..formats.reader import LayoutSource
from .actions import (
    LOST,
    PLAYING,
    STUCK,
    WON,
    Boards,
    Indices,
    Observation,
    fill_observation,
    first_actions,
    start_games,
    take_actions,
)
from .referee import HIDDEN, new_position

MAX_GAMES = 1 << 15  # A position takes 41 kB.


class GameBatch:
    """Games of one layout, each with its own deal, played a move at a time.

    They start with the deals of `random_deals`, from number `first`. A game that is stuck takes
    its reshuffles by itself. Methods that take `games` take their numbers, or a mask.
    The keywords are those of `Rules`.
    """

    face_names: list[str]
    """The name of each face number."""
    actions: int
    """How many actions there are: one for each pair of tiles of one face."""
    seed: int | list[int]

    def __init__(
        self,
        layout: LayoutSource,
        games: int,
        seed: int | None = None,
        *,
        first: int = 0,
        **keywords: Unpack[RuleKeywords],
    ) -> None:
        games = whole_number(games, "the number of games", 1, MAX_GAMES)
        self._rules = rules_of(keywords)
        self.layout = layout = self._rules.layout(layout)
        tile_set = self._rules.tile_set(layout)
        self._box, self.face_names = box_of(tile_set), face_names(tile_set)
        self._firsts = first_actions(self._box)
        self.actions = int(self._firsts[-1])
        position, self._links = new_position(layout, self._rules.sight)
        position["skips_reach"] = True
        deals, states = np.tile(self._box, (games, 1)), np.zeros(games, np.int8)
        self._boards = Boards(np.repeat(position, games), deals, np.zeros(games, np.int64), states)
        self._used = np.zeros(games, np.int64)
        self.restart(checked_seed(seed), first)

    def __len__(self) -> int:
        return len(self._used)

    @property
    def over(self) -> NDArray[np.bool_]:
        return self._boards.states != PLAYING

    @property
    def won(self) -> NDArray[np.bool_]:
        return self._boards.states == WON

    @property
    def reshuffles_used(self) -> Indices:
        return self._used.copy()

    @property
    def deal_numbers(self) -> Indices:
        """Which deal of the seed each game is playing."""
        return self._numbers.copy()

    def restart(self, seed: int | Sequence[int], first: int = 0) -> None:
        """Begin all the games again, with the deals of a seed from number `first`.

        Given a list, each game has a seed of its own, and plays its deals from number `first`.
        """
        first = whole_number(first, "the first deal", 0, FIRST_PILOT_TRIAL)
        games, shared = np.arange(len(self)), np.ndim(seed) == 0
        seeds = [whole_number(s, "the seed", 0, MAX_SEED) for s in np.array(seed, object).flat]
        if not shared and len(seeds) != len(self):
            raise TazlabError(f"{len(seeds):,} seeds were given for {len(self):,} games")
        each, numbers = np.resize(np.array(seeds, np.uint64), len(self)), first + games * shared
        dealt = interruptible(partial(self._rules.deals, self.layout, each, numbers))
        self.seed, self._seeds, self._numbers = seeds[0] if shared else seeds, each, numbers
        self._begin(games, dealt)

    def reset(self, games: ArrayLike | None = None, *, faces: ArrayLike | None = None) -> None:
        """Move some games, or all, on to their next deals.

        Games that share a seed go from number i to i + `len(batch)`, and others to i + 1. `faces`
        gives a row of face numbers for each, to play in place of those deals.
        """
        chosen = self._chosen(games)
        numbers = self._numbers[chosen] + (len(self) if isinstance(self.seed, int) else 1)
        if faces is None:
            deals = self._rules.deals(self.layout, self._seeds[chosen], numbers, new_stop_flag())
        else:
            deals = self._checked_deals(faces, len(chosen))
        self._numbers[chosen] = numbers
        self._begin(chosen, deals)

    def observe(self) -> Observation:
        """All that the players may know, with the legal moves. A game that is over has none."""
        games, tiles = self._boards.deals.shape
        seen = Observation(
            np.empty((games, tiles), np.int16),
            np.empty((games, tiles), np.bool_),
            np.empty((games, len(self.face_names)), np.int16),
            self._rules.reshuffles - self._used,
            np.zeros((games, self.actions), np.bool_),
            np.full((games, self.actions, 2), GONE, np.int16),
        )
        fill_observation(self._boards, self._firsts, seen)
        return seen

    def step(self, actions: ArrayLike) -> NDArray[np.bool_]:
        """Take one action in each game that is not over. Return which were illegal, and so lost."""
        given, illegal = np.asarray(actions), np.zeros(len(self), np.bool_)
        if given.shape != (len(self),) or given.dtype.kind not in "iu":
            raise TazlabError(
                f"the actions are {len(self):,} whole numbers, one a game, not {quoted(actions)}"
            )
        if (unknown := ((given < 0) | (given >= self.actions)) & ~self.over).any():
            raise TazlabError(
                f"game {unknown.argmax()} was given the action {given[unknown][0]}; "
                f"actions run from 0 to {self.actions - 1}"
            )
        take_actions(self._boards, self._links, self._firsts, given.astype(np.int64), illegal)
        self._reshuffle_stuck()
        return illegal

    def copy(self, games: ArrayLike | None = None) -> "GameBatch":
        """A batch of its own, with these games as they stand. A game may be named many times."""
        chosen, twin = self._chosen(games), copy.copy(self)
        whole_number(len(chosen), "the number of games", 1, MAX_GAMES)
        twin._boards = Boards._make(column[chosen] for column in self._boards)
        twin._numbers, twin._used = self._numbers[chosen], self._used[chosen]
        twin._seeds = self._seeds[chosen]
        twin.seed = self.seed if isinstance(self.seed, int) else twin._seeds.tolist()
        return twin

    def imagine(self, seed: int, games: ArrayLike | None = None) -> "GameBatch":
        """A copy that looks the same and holds no secret, so that a search in it cannot peek.

        Each game's hidden faces are shuffled uniformly, and its reshuffles to come are new too.
        """
        seed, twin = whole_number(seed, "the seed", 0, MAX_SEED), self.copy(games)
        twin._numbers, (positions, deals, _, _) = np.arange(len(twin)), twin._boards
        streams = game_streams(seed, SAMPLE_STREAM, twin._numbers)
        twin.seed = luck(streams[0])  # The caller's seed may be that of the real deals.
        twin._seeds[:] = twin.seed
        hidden = positions["faces"][:, : len(self.layout)] == HIDDEN
        unseen = in_order(np.where(hidden, deals, GONE))
        UniformDealer().lay(self.layout, unseen, streams, new_stop_flag())
        deals[hidden] = unseen[hidden]
        return twin

    def _chosen(self, games: ArrayLike | None) -> Indices:
        every = np.arange(len(self))
        try:
            return every if games is None else every[np.ravel(games) if np.size(games) else []]
        except (IndexError, ValueError):
            raise TazlabError(
                f"games are numbers below {len(self):,} or a mask of that length, "
                f"not {quoted(games)}"
            ) from None

    def _checked_deals(self, faces: Any, count: int) -> NDArray[Any]:
        try:
            deals = np.asarray(faces).reshape(count, len(self._box))
            if deals.dtype.kind in "iu" and (np.sort(deals) == self._box).all():
                return deals
        except ValueError:
            pass
        raise DealError(
            f"each game needs a row of the {len(self._box)} face numbers of its tiles, "
            "as random_deals gives them"
        )

    def _begin(self, games: Indices, deals: NDArray[Any]) -> None:
        self._boards.deals[games], self._used[games] = deals, 0
        start_games(self._boards, self._links, games)
        self._reshuffle_stuck()

    def _reshuffle_stuck(self) -> None:
        positions, deals, _, states = self._boards
        while len(stuck := np.flatnonzero(states == STUCK)):
            states[stuck] = LOST
            if not len(stuck := stuck[self._used[stuck] < self._rules.reshuffles]):
                return
            gone = positions["faces"][stuck, : len(self.layout)] == GONE
            left, numbers = np.where(gone, GONE, deals[stuck]), self._numbers[stuck]
            seeds, used = self._seeds[stuck], self._used[stuck] + 1
            rows, dealt = self._rules.reshuffled(
                self.layout, left, seeds, numbers, used, new_stop_flag()
            )
            stuck = stuck[dealt]
            deals[stuck] = rows[dealt]
            self._used[stuck] += 1
            start_games(self._boards, self._links, stuck)
