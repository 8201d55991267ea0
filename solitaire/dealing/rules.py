"""The rules of a solitaire game as one value: its tiles, dealer, reshuffles, and what is seen."""

from collections.abc import Callable
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...framework.errors import TazlabError, plural, printable, quoted, whole_number
from ...framework.jit.stop import StopFlag
from ...framework.rng.seeds import DEAL_STREAM, Stream
from ...framework.tiles.tile_set import TileSet
from ..deal import GONE, Deal, DealError, Faces
from ..formats.reader import LayoutSource, as_layout
from ..layout import USUAL_COPIES, Layout, checked_copies, described, shape_only, titled
from .dealer import Dealer, Dealt, UniformDealer
from .tiles import (
    TilesSource,
    box_of,
    face_names,
    own_tiles,
    usual_tiles,
)

ENTRY_POINT_GROUP = "tazlab.dealers"
DEALERS = ("uniform", "winnable", "forward", "reverse")
SIGHTS = ("free", "showing", "all")
MAX_RESHUFFLES = 1000

Seeds = int | NDArray[np.uint64]
"""One seed for all the games, or one for each."""
DealerSource = str | Dealer | Callable[..., Any]


def game_streams(seed: Any, stream: int, games: ArrayLike, reshuffles: ArrayLike = 0) -> Stream:
    """A stream for each game. Every reshuffle starts fresh ones, for the dealer and the player."""
    from ...framework.rng.streams import new_streams  # One uniform deal does not wait for numba.

    return new_streams(seed, stream + (np.asarray(reshuffles, np.int64) << 32), games)


def in_order(rows: Faces) -> Faces:
    """Each row's faces in rising order on the same places, as a dealer takes them."""
    ordered, rising = rows.copy(), np.sort(rows)
    ordered[rows != GONE] = rising[rising != GONE]
    return ordered


class Rules:
    """How a game is dealt and played, on any layout that the tiles fit.

    A face has `copies` tiles: by default as many as the layout's own game deals, which is mostly
    four. `tiles`, a tile set or a taz, is dealt in their place. The `dealer` is "uniform",
    "winnable", "forward", "reverse" or your own. A player who is stuck gets up to `reshuffles`
    new deals of what is left, and `sees` the faces that are "free", "showing" or "all".
    """

    def __init__(
        self,
        copies: int | None = None,
        tiles: TilesSource | None = None,
        dealer: DealerSource = "uniform",
        reshuffles: int = 0,
        sees: str | None = None,
    ) -> None:
        self.copies = None if copies is None else checked_copies(copies)
        if tiles is not None and self.copies not in (None, USUAL_COPIES):
            raise TazlabError("give the tiles or the copies, not both; a tile set has its copies")
        self.tiles = None if tiles is None else own_tiles(tiles)
        self.dealer = find_dealer(dealer)
        self.reshuffles = whole_number(reshuffles, "the number of reshuffles", 0, MAX_RESHUFFLES)
        if sees not in (None, *SIGHTS):
            raise TazlabError(f"a player sees free, showing or all faces, not {quoted(sees)}")
        self.sees = sees

    @property
    def sight(self) -> str:
        """What a player sees: "showing", unless the rules say otherwise."""
        return self.sees or "showing"

    @property
    def only_deal(self) -> Faces | None:
        """The faces, if every game starts from the same deal."""
        return None

    def layout(self, source: LayoutSource) -> Layout:
        """A layout to play by these rules. Their copies or tiles replace its own."""
        layout = as_layout(source)
        return layout if self.copies is None and self.tiles is None else shape_only(layout)

    def tile_set(self, layout: Layout) -> TileSet:
        """The tiles that fill a layout."""
        layout.check_playable()
        if self.tiles is None:
            return usual_tiles(len(layout), self.copies or layout.copies)
        if self.tiles.size != len(layout):
            raise DealError(
                f"there are {self.tiles.size} tiles to deal, but {_name(layout)} has "
                f"{len(layout)} places; each place needs one tile"
            )
        return self.tiles

    def describe(self, layout: Layout | None = None) -> dict[str, Any]:
        """The keys of a result file's question, for one layout or for any."""
        tiles = self.tiles if layout is None else self.tile_set(layout)
        return {
            "tile_set": tiles and tiles.describe(),
            "dealer": self.dealer.describe(),
            "reshuffles": self.reshuffles or None,
        }

    def unusual(self) -> list[str]:
        """Each rule that is not the default, in a few words."""
        phrases = []
        if self.tiles is not None:
            phrases.append(f"tiles {self.tiles.name}" if self.tiles.name else "own tiles")
        if self.copies not in (None, USUAL_COPIES):
            phrases.append(f"{self.copies} of a face")
        if self.dealer.name != "uniform":
            phrases.append(f"{self.dealer.name} dealer")
        if self.reshuffles:
            phrases.append(f"up to {plural(self.reshuffles, 'reshuffle')}")
        if self.sight != "showing":
            phrases.append(f"seeing {self.sight} faces")
        return phrases

    def titled(self, subject: str | Layout) -> str:
        """The title of a result: a layout or any words, and every rule that is not the default."""
        words = subject if isinstance(subject, str) else titled(self.layout(subject))
        return ", ".join([words, *self.unusual()])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> str:
        return repr((self.copies, self.sight, self.describe()))

    def __repr__(self) -> str:
        return f"<Rules: {', '.join(self.unusual()) or 'the usual ones'}>"

    def deals(
        self, layout: Layout, seed: Seeds, trials: range | NDArray[np.int64], stop: StopFlag
    ) -> Faces:
        """A row of face numbers for each deal. Deal i depends only on the seed and i."""
        rows = np.tile(box_of(self.tile_set(layout)), (len(trials), 1))
        streams = game_streams(seed, DEAL_STREAM, np.asarray(trials, np.int64))
        done = 0
        while done < len(rows) and not stop[0]:
            block = slice(done, 32 * done + self.dealer.first_batch)
            if not self.dealer.lay(layout, rows[block], streams[block], stop).all() and not stop[0]:
                raise DealError(self.dealer.failure(_name(layout)))
            done = block.stop
        return rows

    def reshuffled(
        self,
        layout: Layout,
        left: Faces,
        seed: Seeds,
        games: NDArray[np.int64],
        used: ArrayLike,
        stop: StopFlag,
    ) -> tuple[Faces, Dealt]:
        """The tiles left in some games, dealt again as reshuffle number `used`, from 1."""
        rows = in_order(left)
        streams = game_streams(seed, DEAL_STREAM, games, used)
        return rows, self.dealer.lay(layout, rows, streams, stop)

    def named(self, layout: Layout, faces: Faces) -> Deal:
        names = face_names(self.tile_set(layout))
        return Deal(layout, [names[face] for face in faces])


class RuleKeywords(TypedDict, total=False):
    """Every function that deals takes `rules`, or single rules by name, which then replace its."""

    rules: Rules
    copies: int | None
    tiles: TilesSource | None
    dealer: DealerSource
    reshuffles: int
    sees: str | None


def take_rules(keywords: Any) -> Rules:
    """The rules that a function's keywords give. Those keywords are removed, and others stay."""
    given = {key: keywords.pop(key) for key in RuleKeywords.__annotations__ if key in keywords}
    return rules_of(given)


def rules_of(keywords: Any) -> Rules:
    """The rules that a function's keywords give, if it takes no others."""
    single = dict(keywords)
    whole = single.pop("rules", None) or Rules()
    if not isinstance(whole, Rules):
        raise TazlabError(f"rules must be a Rules, not {described(whole)}")
    return Rules(**{**vars(whole), **single}) if single else whole


def find_dealer(source: DealerSource) -> Dealer:
    if isinstance(source, Dealer):
        return source
    if not (callable(source) or isinstance(source, str)):
        raise TazlabError(f"a dealer is a name or a function, not {quoted(source)}")
    if source == "uniform":
        return UniformDealer()
    if source in ("forward", "reverse"):
        from .building import BuildingDealer

        return BuildingDealer(str(source))
    if source == "winnable":
        from .winnable import WinnableDealer  # The other dealers do not wait for the solver.

        return WinnableDealer()
    from ...framework.user_code.plugins import find_plugin
    from .own import OwnDealer

    if isinstance(source, str):
        return OwnDealer(find_plugin(source, ENTRY_POINT_GROUP, DEALERS), source)
    return OwnDealer(source)


def _name(layout: Layout) -> str:
    return printable(layout.name) or "the layout"
