"""What counts as a winning mahjong hand: the tile set, the winning forms and the meld rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import SupportsInt, TypedDict

from ...framework.errors import TazlabError, quoted, whole_number
from ...framework.tiles.tile_names import LABELS
from ...framework.tiles.tile_set import BUILT_IN, FOUR_PLAYER, TileSet, load_tile_set

STANDARD, SEVEN_PAIRS, THIRTEEN_ORPHANS = FORMS = ("standard", "seven-pairs", "thirteen-orphans")
CONCEALED_ONLY, MELDS_COUNTED = MELD_RULES = ("concealed-only", "melds-counted")
USUAL_GROUPS = 4
MAX_GROUPS = 20
IMPOSSIBLE = 127
"""The shanten, in a batch, of a hand that can never win. It sorts after every other."""


def or_none(shanten: SupportsInt) -> int | None:
    """A batch's shanten as that of a single hand."""
    return None if shanten == IMPOSSIBLE else int(shanten)


class RuleOptions(TypedDict, total=False):
    """The keywords that choose `Rules`. None stands for the default."""

    tile_set: TileSet | str | None
    forms: str | Iterable[str] | None
    meld_rule: str | None
    groups: int | None


@dataclass(frozen=True)
class Rules:
    """What counts as a winning hand, as recorded in results."""

    tile_set: TileSet
    forms: tuple[str, ...]
    meld_rule: str
    groups: int | None
    """The groups of the winning hand, melds included. None follows the hand's size, up to 4."""

    def options(self) -> RuleOptions:
        """The keywords that choose these rules."""
        return RuleOptions(**vars(self))

    def describe(self) -> dict[str, object]:
        """The rules as JSON values. A built-in set goes by its name alone."""
        tiles = self.tile_set
        built_in = BUILT_IN.get(tiles.name) == tiles
        tile_set = {"name": tiles.name, **({} if built_in else tiles.describe())}
        return {**vars(self), "tile_set": tile_set, "forms": list(self.forms)}

    def concealed_groups(self, size: int, melds: int = 0, where: str = "") -> int:
        """The groups that `size` concealed tiles aim for. A size that is no hand is an error."""
        most = USUAL_GROUPS if self.groups is None else self.groups
        if size + 3 * melds > 3 * most + 2:
            beside = f" and {melds} meld{'s' * (melds > 1)}" if melds else ""
            raise TazlabError(
                f"{where}{size} tiles{beside} are too many for {most} groups and a pair; "
                f"for a larger hand, set groups to {size // 3 + melds}"
            )
        if self.groups is not None:
            return self.groups - melds
        if size % 3 == 0:
            raise TazlabError(
                f"{where}{size} tiles are not a hand, which has 3n+1 or 3n+2; "
                "to value them as part of a full hand, set groups to 4"
            )
        return size // 3


@lru_cache(maxsize=64)
def jokers(tile_set: TileSet) -> tuple[str, ...]:
    """The wilds that are none of the usual tiles, and so no part of any winning hand."""
    return tuple(wild for wild in tile_set.wilds if wild not in LABELS)


@lru_cache(maxsize=64)
def orphan_kinds(tile_set: TileSet) -> tuple[int, ...]:
    """The terminals and honours that the set holds."""
    suited, numbers = len(tile_set.colours) * tile_set.numbers, tile_set.numbers
    held = [kind for kind in range(tile_set.kinds) if tile_set.copies[kind]]
    held = [kind for kind in held if tile_set.labels[kind] not in jokers(tile_set)]
    return tuple(kind for kind in held if kind >= suited or kind % numbers in (0, numbers - 1))


def refuse_wilds(tile_set: TileSet) -> None:
    if tile_set.wilds:
        raise TazlabError(
            f"the {tile_set.name} set has wild tiles, which only shanten, acceptance, discards "
            "and their explanations allow for"
        )


def make_rules(
    tile_set: TileSet | str | None = None,
    forms: str | Iterable[str] | None = None,
    meld_rule: str | None = None,
    groups: int | None = None,
) -> Rules:
    """Checked rules. By default: four players, every form that can apply, concealed-only."""
    tiles = FOUR_PLAYER if tile_set is None else load_tile_set(tile_set)
    if groups is not None:
        groups = whole_number(groups, "groups", 0, MAX_GROUPS)
    meld_rule = CONCEALED_ONLY if meld_rule is None else _one_of(meld_rule, MELD_RULES, "meld rule")
    orphans = len(orphan_kinds(tiles))
    if forms is None:
        usable = 1 if groups not in (None, USUAL_GROUPS) else 3 if orphans == 13 else 2
        return Rules(tiles, FORMS[:usable], meld_rule, groups)
    texts = [forms] if isinstance(forms, str) else forms
    asked = {checked_form(name) for text in texts for name in str(text).split(",")}
    if not asked:
        raise TazlabError(f"name at least one winning form: {', '.join(FORMS)}")
    if asked != {STANDARD} and groups not in (None, USUAL_GROUPS):
        raise TazlabError(f"only the standard form has {groups} groups; the others have 14 tiles")
    if THIRTEEN_ORPHANS in asked and orphans != 13:
        raise TazlabError(
            f"thirteen-orphans needs 13 terminals and honours; the {tiles.name} set has {orphans}"
        )
    return Rules(tiles, tuple(form for form in FORMS if form in asked), meld_rule, groups)


def checked_form(name: object) -> str:
    return _one_of(name, FORMS, "winning form")


def _one_of(name: object, choices: tuple[str, ...], what: str) -> str:
    plain = "-".join(str(name).lower().replace("_", " ").split())
    if plain not in choices:
        raise TazlabError(f"{quoted(name)} is no {what}; choose from {', '.join(choices)}")
    return plain
