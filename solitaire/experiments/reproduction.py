"""`reproduce`: runs a solitaire result file again, from nothing but what the file holds."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib.metadata import entry_points
from typing import Any

from ...framework.errors import TazlabError, quoted
from ...framework.experiments.experiment import Experiment
from ...framework.experiments.options import RunOptions
from ...framework.experiments.reproduction import Reproduction, run_again
from ...framework.experiments.store.result_file import read_result
from ...framework.io.files import PathLike
from ...framework.io.progress import Progress
from ...framework.tiles.tile_set import described_set
from ...framework.user_code.plugins import find_plugin
from ..analysis.tree import TreeExperiment
from ..analysis.tree_quantiles import TreeSizesExperiment
from ..deal import Deal
from ..dealing import rules as dealing
from ..dealing.own import OwnDealer
from ..dealing.rules import Rules
from ..layout import USUAL_COPIES, Layout
from ..players import names
from ..players.comparison import ComparisonExperiment
from ..players.own import OwnPlayer
from ..players.player import Player
from .method_choice import SamplingOrRare
from .one_deal import OneDealRules, VerdictExperiment
from .rare.replicates import AnnealedExperiment, RareExperiment
from .sampling import PlayerWinRateExperiment, VerifiedWinRateExperiment, WinRateExperiment

Code = str | Callable[..., Any]
Question = dict[str, Any]


def reproduce(
    path: PathLike,
    share: float = 1.0,
    *,
    code: Code | Iterable[Code] = (),
    workers: int | None = None,
    progress: Progress | bool | None = None,
) -> Reproduction:
    """Run a result file's trials again, or at least a `share` of them, and compare.

    No code that the file names is run. If it used a player or dealer of your own, give that as
    `code`, a function or `my_file.py:name`; its fingerprint must be the one in the file.
    """
    saved, options = read_result(path), RunOptions(workers=workers, progress=progress)
    given = [code] if isinstance(code, str) or callable(code) else list(code)
    if not str(kind := saved.question.get("experiment")).startswith("solitaire "):
        raise TazlabError(
            f"{path} is from {quoted(kind)}, and only solitaire's files hold all their inputs; "
            f"run its command again with seed {saved.seed}, and compare the two with report"
        )
    questions = [saved.parts[key].question for key in saved.labels.values() if key in saved.parts]
    if not all("inputs" in question for question in questions or [saved.question]):
        raise TazlabError(
            f"{path} is from an earlier release, and lacks the layout's tiles and the names of any "
            "players; run its command again with this file as --out, which adds them"
        )
    try:
        return run_again(saved, partial(_experiment, given), share, options)
    except TazlabError as error:
        raise TazlabError(f"{path}: {error}") from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise TazlabError(f"{path} is damaged: a field is wrong ({error})") from None


def _experiment(code: list[Code], asked: Question) -> Experiment[Any]:
    kind, inputs, shape = asked["experiment"], asked["inputs"], asked["layout"]
    positions = [list(map(int, tile.split())) for tile in inputs["positions"].split(";")]
    layout = Layout(positions, shape["cover"], copies=shape.get("copies", USUAL_COPIES))
    # With zeros in front, the faces' names are in the order of their numbers.
    faces = [face.zfill(3) for face in inputs.get("faces", "").split()]
    if kind == "solitaire tree":
        return TreeExperiment(Deal(layout, faces), asked["effort"], asked["particles"])
    rules, effort = _rules(asked, code), asked.get("effort")
    if faces:
        rules = OneDealRules(Deal(layout, faces), rules)
    if kind == "solitaire trees":
        return TreeSizesExperiment(layout, rules, asked["particles"])
    if kind == "solitaire compare":
        named = zip(asked["players"], inputs["players"], strict=True)
        players = {label: _player(name, described, code) for (label, described), name in named}
        return ComparisonExperiment(layout, rules, players, inputs["all_pairs"], effort)
    if kind == "solitaire rare replicates":
        method = AnnealedExperiment if inputs["annealed"] else RareExperiment
        return method(layout, rules, effort, inputs["ceiling"])
    if kind == "solitaire winrate rare":
        return SamplingOrRare(layout, rules, effort)
    if "player" in asked:
        player = _player(inputs["player"], asked["player"], code)
        return PlayerWinRateExperiment(layout, rules, player)
    solving = VerifiedWinRateExperiment if asked.get("verify") else WinRateExperiment
    return (VerdictExperiment if faces else solving)(layout, rules, effort)


def _rules(asked: Question, code: list[Code]) -> Rules:
    dealer = asked["dealer"] or "uniform"
    if dealer not in dealing.DEALERS:
        dealer = _own(OwnDealer, dealing.ENTRY_POINT_GROUP, dealer, code)
    tiles = described_set(asked["tile_set"]) if asked["tile_set"] else None
    return Rules(None, tiles, dealer, asked["reshuffles"] or 0, asked.get("sees"))


def _player(name: str, described: dict[str, Any], code: list[Code]) -> Player:
    if "source_sha256" in described:
        return _own(OwnPlayer, names.ENTRY_POINT_GROUP, described, code)
    return names.built_in_player(name)


def _own(kind: Any, group: str, described: dict[str, str], code: list[Code]) -> Any:
    """The code that the caller gave, never what the file names, with the file's fingerprint."""
    for source in code:
        if (
            isinstance(source, str)
            and ".py" not in source
            and not entry_points(group=group, name=source)
        ):
            continue  # It may be for the other role.
        found = (
            kind(find_plugin(source, group, ()), source)
            if isinstance(source, str)
            else kind(source)
        )
        if found.stands_for(described):
            return found
    what = f"the {kind.role} {quoted(described['name'])}"
    if code:
        raise TazlabError(f"none of the code given has the fingerprint of {what}")
    raise TazlabError(
        f"it was run with {what}, and code is never run from a result file; "
        "if you trust that code, name it with --code my_file.py:name"
    )
