"""`tazlab report --by`: solitaire win rates laid out as layouts by the values of one setting."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from ..framework.errors import TazlabError, quoted

if TYPE_CHECKING:
    from ..framework.experiments import Estimate
    from ..framework.experiments.store.result_file import SavedResult

_PERFECT = "perfect play"


class Setting(StrEnum):
    COPIES = "copies"
    RESHUFFLES = "reshuffles"
    SKILL = "skill"
    DEALER = "dealer"
    SEES = "sees"
    PLAYER = "player"
    COVER = "cover"

    @property
    def is_numeric(self) -> bool:
        return self in (Setting.COPIES, Setting.RESHUFFLES, Setting.SKILL)


class Rate(NamedTuple):
    file: str
    layout: str
    shape: str
    """A hash, which tells apart two layouts of one name."""
    settings: dict[str, Any]
    estimate: "Estimate"
    drawn: "Estimate"
    """The same, with no value if it is only a range."""
    undecided: int
    facts: dict[str, str]
    """The confidence, trials and seed."""


class Grid(NamedTuple):
    """`shared` holds the settings and facts that are the same in every cell."""

    columns: list[Any]
    rows: dict[str, dict[Any, Rate]]
    shared: dict[str, Any]


def laid_out(results: Mapping[str, "SavedResult"], by: Setting) -> Grid:
    """A row for each layout, and for each value of any other setting that varies."""
    rates = [rate for file, result in results.items() for rate in _rates(file, result, by)]
    rates = [rate for rate in rates if rate.settings.get(by) is not None]
    if not rates:
        raise TazlabError(f"none of these win rates has a setting for {by}")
    rows: dict[str, dict[Any, Rate]] = {}
    shared = shared_by([rate.settings for rate in rates])
    for rate in rates:
        shapes = list(dict.fromkeys(r.shape for r in rates if r.layout == rate.layout))
        name = rate.layout + (f" ({shapes.index(rate.shape) + 1})" if shapes[1:] else "")
        others = (f"{k} {v}" for k, v in rate.settings.items() if k != by and k not in shared)
        row = rows.setdefault(", ".join([name, *others]), {})
        if (first := row.setdefault(rate.settings[by], rate)) is not rate:
            raise TazlabError(
                f"{first.file} and {rate.file} both give {quoted(name)} with {by} "
                f"{rate.settings[by]}; leave one out"
            )
    columns = list(dict.fromkeys(rate.settings[by] for rate in rates))
    shared.pop(by, None)
    shared |= shared_by([rate.facts for rate in rates])
    return Grid(sorted(columns) if by.is_numeric else columns, rows, shared)


def shared_by(records: list[dict[str, Any]]) -> dict[str, Any]:
    """The items that are the same in all the records."""
    first = records[0] if records else {}
    return {key: value for key, value in first.items() if all(r.get(key) == value for r in records)}


def _rates(file: str, result: "SavedResult", by: Setting) -> Iterator[Rate]:
    kind = result.question.get("experiment")
    if kind not in [f"solitaire {k}" for k in ("winrate", "winrate rare", "compare", "rank")]:
        raise TazlabError(f"--by lays out solitaire win rates, and {file} is from {quoted(kind)}")
    parts = {label: result.parts[key] for label, key in result.labels.items()} or {"": result}
    for label, part in parts.items():
        asked, counts = part.question, part.counts()
        if not (inputs := asked.get("inputs")):
            raise TazlabError(
                f"{file} is from an earlier release, and lacks the names of its layouts and "
                "players; run its command again with this file as --out, which adds them"
            )
        name = label if kind == "solitaire rank" else inputs["name"] or "layout"
        name = f"one deal of {name}" if "faces" in inputs else name
        shape = asked["layout"]["sha256"] + inputs.get("faces", "")
        players = {"win rate": (inputs.get("player", _PERFECT), asked.get("player"))}
        if kind == "solitaire compare":
            players = {who: (who, described) for who, described in asked["players"]}
            players[_PERFECT] = _PERFECT, None
        for estimate in filter(part.estimates.__contains__, players):
            trials, undecided = counts[estimate]
            facts = {"confidence": f"{100 * part.confidence:g}%", "trials": f"{trials:,}"}
            facts["seed"] = str(part.seed)
            settings = _settings(asked, *players[estimate], by)
            found = part.estimates[estimate], part.shown_estimates()[estimate]
            yield Rate(file, name, shape, settings, *found, undecided, facts)


def _settings(asked: dict[str, Any], player: str, described: Any, by: Setting) -> dict[str, Any]:
    dealer, inputs = asked["dealer"] or "uniform", asked["inputs"]
    settings = {
        "player": player,
        "dealer": dealer["name"] if isinstance(dealer, dict) else dealer,
        "reshuffles": asked["reshuffles"] or 0,
        "cover": asked["layout"]["cover"],
    }
    if "faces" not in inputs:
        settings["copies"] = max(asked["tile_set"]["copies"])
    if inputs.get("tiles"):
        settings["tiles"] = inputs["tiles"]
    if by == Setting.SEES or (described and asked["sees"] != "showing"):
        settings["sees"] = asked["sees"] if described else "all"
    if by == Setting.SKILL and described and player.startswith("casual"):
        settings |= {"player": "casual", "skill": described.get("skill", 1)}
    return settings
