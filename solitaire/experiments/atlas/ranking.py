"""Measures many layouts in one run, and sorts them by how often their deals are won."""

import contextlib
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from ....framework.errors import TazlabError, plural, printable, whole_number
from ....framework.experiments.failures import after_the_work, result_kept
from ....framework.experiments.session import RunOptions, checked_options, wanted_progress
from ....framework.experiments.store.parts import Parts
from ....framework.experiments.survey import Survey
from ....framework.io.display import to_csv
from ....framework.io.files import PathLike, check_writable, write_whole
from ....framework.io.progress import Progress, progress_bar
from ....framework.rng.seeds import FIRST_PILOT_TRIAL
from ...dealing.rules import DealerSource, Rules
from ...dealing.tiles import TilesSource
from ...layout import Layout, checked_layouts
from ...shape import outline, shape_of
from ..measurement import DEFAULT_RELATIVE, Goal, Measurement, key_of
from ..sampling import DeadEndExperiment, WinRateExperiment, sampling_experiment
from .first_format import split_into_parts
from .places import RankedLayout, Ranking, joint_confidence, places

if TYPE_CHECKING:
    from ...players.names import PlayerSource

DEFAULT_DEALS = 1000
DEFAULT_EFFORT = 10_000


def rank_layouts(
    layouts: Sequence[Layout] | Mapping[str, Layout],
    deals: int | None = None,
    *,
    precision: float | None = None,
    relative: float | None = None,
    unique: bool = False,
    player: "PlayerSource | None" = None,
    sees: str | None = None,
    copies: int = 4,
    tiles: TilesSource | None = None,
    dealer: DealerSource = "uniform",
    reshuffles: int = 0,
    effort: int | None = DEFAULT_EFFORT,
    html: PathLike | None = None,
    table: PathLike | None = None,
    **options: Unpack[RunOptions],
) -> Ranking:
    """Sort layouts by win rate. Each gets the deals that `win_rate` would give it: 1,000 of them.

    In place of `deals`, each layout can get what its interval needs, the rare method included:
    a half-width within `precision`, and within `relative` times its rate (0.2 unless given).
    `unique` merges equal shapes. `html` names a page to write, and `table` a CSV with a row a
    layout. A mapping gives the layouts names other than their own.
    """
    goal = _goal(deals, precision, relative, options)
    deals = DEFAULT_DEALS if deals is None else deals
    deals = whole_number(deals, "the number of trials", 1, FIRST_PILOT_TRIAL)
    confidence = checked_options(options, html, table)
    for path in filter(None, (html, table)):
        check_writable(path)
    if player is not None and effort == DEFAULT_EFFORT:
        effort = None
    rules = Rules(copies, tiles, dealer, reshuffles)
    experiments = {
        name: sampling_experiment(layout, rules, player, sees, effort, DeadEndExperiment)
        for name, layout in _named(layouts).items()
    }
    question = _question(experiments)
    parts = Parts(question, options.get("seed"), confidence, ["layouts"], split_into_parts)
    # With a goal, progress is counted in layouts, since each has trials of its own.
    atlas = _Atlas(Survey(parts, {**options, "progress": False} if goal else options), experiments)
    with result_kept(atlas.ranking):
        with atlas.survey:
            atlas.take_up(unique, goal is not None)
            if goal:
                atlas.reach(goal, wanted_progress(options))
            else:
                atlas.count(deals)
        ranking: Ranking = atlas.ranking()
        if goal:
            _warn_if_missed(ranking, goal)
        with after_the_work():
            shapes = [experiment.layout for experiment in experiments.values()]
            _write(ranking, shapes, parts.saved.title, html, table, options.get("plot"))
    return ranking


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names made printable, with a number after any that would repeat."""
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for name in (printable(name) or "layout" for name in names):
        free = name
        while free in taken:
            repeats[name] += 1
            free = f"{name} ({repeats[name] + 1})"
        taken[free] = None
    return list(taken)


def _named(layouts: Sequence[Layout] | Mapping[str, Layout]) -> dict[str, Layout]:
    listed = checked_layouts(layouts.values() if isinstance(layouts, Mapping) else layouts)
    if not listed:
        raise TazlabError("there is no layout to rank")
    names = layouts if isinstance(layouts, Mapping) else (layout.name for layout in listed)
    return dict(zip(distinct_names(names), listed, strict=True))


def _goal(
    deals: int | None, precision: float | None, relative: float | None, options: RunOptions
) -> Goal | None:
    if precision is None and relative is None:
        return None
    if deals is not None:
        raise TazlabError("give either a number of deals or a precision")
    if options.get("csv") is not None:
        raise TazlabError(
            "with a precision each layout has trials of its own, so there is no row a trial; "
            "--table writes a row a layout"
        )
    return Goal.checked(precision, DEFAULT_RELATIVE if relative is None else relative)


def _question(experiments: Mapping[str, WinRateExperiment]) -> dict[str, Any]:
    first = next(iter(experiments.values()))
    asked = first.question()
    return {
        "experiment": "solitaire rank",
        "layouts": [{"name": name, **e.layout.describe()} for name, e in experiments.items()],
        "copies": first.rules.copies,
        **first.rules.describe(),
        **{key: asked.get(key) for key in ("effort", "player", "sees")},
    }


class _Atlas:
    def __init__(self, survey: Survey, experiments: Mapping[str, WinRateExperiment]) -> None:
        self.survey, self._experiments = survey, experiments
        self._measurements: list[Measurement] = []
        self._other_names: dict[str, list[str]] = {}

    def take_up(self, unique: bool, has_goal: bool) -> None:
        groups: dict[object, list[str]] = {}
        for name, experiment in self._experiments.items():
            groups.setdefault(outline(experiment.layout) if unique else name, []).append(name)
        for names in groups.values():
            # Deals depend on the order of a layout's tiles, so the one with results stands for all.
            name = next(filter(self._has_results, names), names[0])
            self._other_names[name] = [other for other in names if other != name]
            self._measurements.append(Measurement(self.survey, name, self._experiments[name]))
            self._measurements[-1].take_up(has_goal)
        layouts = [measurement.layout for measurement in self._measurements]
        covers = sorted({layout.cover for layout in layouts if layout.cover_rules_differ()})
        title = plural(len(layouts), "shape" if unique else "layout")
        title += f" (cover {' or '.join(covers)})" if covers else ""
        first = next(iter(self._experiments.values()))
        self.survey.parts.saved.question["title"] = first.titled(title)

    def _has_results(self, name: str) -> bool:
        return self.survey.parts.holds(key_of(self._experiments[name].layout.describe()))

    def count(self, deals: int) -> None:
        for measurement in self._measurements:
            self.survey.retry(measurement.count)
        self.survey.count_together(deals, written=("won", "undecided"))

    def reach(self, goal: Goal, progress: Progress | bool) -> None:
        with contextlib.ExitStack() as stack:
            advance = stack.enter_context(progress_bar("layouts")) if progress is True else progress
            report = advance or (lambda done, planned: None)
            for done, measurement in enumerate(self._measurements):
                report(done, len(self._measurements))
                measurement.reach(goal)
            report(len(self._measurements), len(self._measurements))

    def ranking(self) -> Ranking | Any:
        """Of the layouts that have any trials; None if there are none."""
        measured = [measurement for measurement in self._measurements if measurement.result()]
        if not measured:
            return None
        saved, indices = self.survey.parts.saved, {n: i for i, n in enumerate(self._experiments)}
        level = joint_confidence(saved.confidence, len(measured))
        wide = [m.count.experiment.estimates(m.count.tally, level)["win rate"] for m in measured]
        rows = []
        for number, place in places(wide).items():
            measurement = measured[number]
            name, result = measurement.label, measurement.result()
            counts = result.successes, result.trials, result.undecided
            rate = result.rate, result.low, result.high, result.method
            facts = measurement.dead_ends(), shape_of(measurement.layout), self._other_names[name]
            rows.append(RankedLayout(indices[name], name, *place, *counts, *rate, *facts))
        fewest = min(row.trials for row in rows)
        return Ranking(rows, fewest, saved.question["effort"], saved.confidence, saved.seed)


def _warn_if_missed(ranking: Ranking, goal: Goal) -> None:
    if missed := list(filter(goal.is_missed_by, ranking.layouts)):
        message = f"the precision is missed for {plural(len(missed), 'layout')}"
        if undecided := sum(row.undecided > 0 for row in missed):
            message += f"; a higher --effort would narrow {undecided:,} of them"
        warnings.warn(message, stacklevel=3)


def _write(
    ranking: Ranking,
    layouts: Sequence[Layout],
    title: str,
    html: PathLike | None,
    table: PathLike | None,
    plot: PathLike | None,
) -> None:
    if table is not None:
        write_whole(table, to_csv(ranking))
    if html is not None:
        from .page import atlas_page

        write_whole(html, atlas_page(ranking, layouts, title))
    if plot is not None:
        from .chart import plot_ranking

        plot_ranking(ranking, layouts, title, plot)
