"""`rank_layouts`: many layouts' win rates, measured in one run and put in order."""

import contextlib
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from ....framework.errors import TazlabError, plural, printable, whole_number
from ....framework.experiments.active_run import ActiveRun
from ....framework.experiments.failures import after_the_work, result_kept
from ....framework.experiments.options import checked_options, wanted_progress
from ....framework.experiments.planner import chosen_method, reach
from ....framework.experiments.stats.estimates import Estimate
from ....framework.experiments.stats.sample_size import Precision, checked_precision
from ....framework.experiments.store.part import Part
from ....framework.io.display import to_csv
from ....framework.io.files import PathLike, check_writable, write_whole
from ....framework.io.progress import Progress, progress_bar
from ....framework.rng.seeds import FIRST_PILOT_TRIAL
from ...dealing.rules import take_rules
from ...formats.reader import LayoutSource, as_layouts
from ...layout import USUAL_COPIES, Layout, titled
from ...questions import GameOptions
from ...shape import outline, shape_of
from ..method_choice import DEAD_ENDS, DEFAULT_RELATIVE, SamplingOrRare, key_of
from ..sampling import WinRateExperiment, sampling_experiment
from .places import RankedLayout, Ranking, joint_confidence, places
from .version_1 import split_into_parts

if TYPE_CHECKING:
    from ...players.names import PlayerSource

DEFAULT_DEALS = 1000
DEFAULT_EFFORT = 10_000


def rank_layouts(
    layouts: Sequence[LayoutSource] | Mapping[str, LayoutSource],
    deals: int | None = None,
    *,
    precision: float | None = None,
    relative: float | None = None,
    unique: bool = False,
    player: "PlayerSource | None" = None,
    effort: int | None = DEFAULT_EFFORT,
    html: PathLike | None = None,
    table: PathLike | None = None,
    **options: Unpack[GameOptions],
) -> Ranking:
    """Sort layouts by win rate. Each gets the deals that `win_rate` would give it: 1,000 of them.

    In place of `deals`, each layout can get what its interval needs, the rare method included:
    a half-width within `precision`, and within `relative` times its rate (0.2 unless given).
    `unique` merges equal shapes. `html` names a page to write, and `table` a CSV with a row a
    layout. A mapping gives the layouts names other than their own. The options are `win_rate`'s.
    """
    rules = take_rules(options)
    goal = _goal(deals, precision, relative, options.get("csv"))
    deals = DEFAULT_DEALS if deals is None else deals
    deals = whole_number(deals, "the number of trials", 1, FIRST_PILOT_TRIAL)
    checked_options(options, html, table)
    for path in filter(None, (html, table)):
        check_writable(path)
    if player is not None and effort == DEFAULT_EFFORT:
        effort = None
    experiments: list[WinRateExperiment] = []
    for name, layout in _named(layouts).items():
        each = sampling_experiment(rules.layout(layout), rules, player, effort, SamplingOrRare)
        each.part_label, each.part_key = name, key_of(each.layout.describe())
        experiments.append(each)
    # With a goal, progress is counted in layouts, since each has trials of its own.
    running: Any = {**options, "progress": False} if goal else options
    run = ActiveRun(_question(experiments), running, ["layouts", "effort"], split_into_parts)
    atlas = _Atlas(run, experiments)
    with result_kept(atlas.ranking):
        with run:
            atlas.add_parts(unique)
            if goal:
                atlas.reach(goal, wanted_progress(options))
            else:
                run.extend(list(atlas.sampled.values()), deals, written=("won", "undecided"))
        ranking: Ranking = atlas.ranking()
        if goal:
            _warn_if_missed(ranking, goal)
        with after_the_work():
            shapes = [experiment.layout for experiment in experiments]
            _write(ranking, shapes, run.contents.saved.title, html, table, options.get("plot"))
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


def _named(layouts: Sequence[LayoutSource] | Mapping[str, LayoutSource]) -> dict[str, Layout]:
    listed = as_layouts(layouts.values() if isinstance(layouts, Mapping) else layouts)
    if not listed:
        raise TazlabError("there is no layout to rank")
    names = layouts if isinstance(layouts, Mapping) else (layout.name for layout in listed)
    return dict(zip(distinct_names(names), listed, strict=True))


def _goal(
    deals: int | None, precision: float | None, relative: float | None, csv: PathLike | None
) -> Precision | None:
    if precision is None and relative is None:
        return None
    if deals is not None:
        raise TazlabError("give either a number of deals or a precision")
    if csv is not None:
        raise TazlabError(
            "with a precision each layout has trials of its own, so there is no csv with a row a "
            "trial; ask for a table, which has a row a layout"
        )
    return checked_precision(precision, DEFAULT_RELATIVE if relative is None else relative)


def _question(experiments: Sequence[WinRateExperiment]) -> dict[str, Any]:
    rules, asked = experiments[0].rules, experiments[0].question()
    return {
        "experiment": "solitaire rank",
        "layouts": [{"name": each.part_label, **each.layout.describe()} for each in experiments],
        "copies": rules.copies or USUAL_COPIES,
        **rules.describe(),
        **{key: asked.get(key) for key in ("effort", "player", "sees")},
    }


class _Atlas:
    def __init__(self, run: ActiveRun, experiments: Sequence[WinRateExperiment]) -> None:
        self._run, self._experiments = run, {each.part_label: each for each in experiments}
        self.sampled: dict[str, Part] = {}
        """By a layout's name, its part for plain sampling, which holds its first pilot."""
        self._other_names: dict[str, list[str]] = {}

    def add_parts(self, unique: bool) -> None:
        saved, experiments = self._run.contents.saved, self._experiments
        groups: dict[object, list[str]] = {}
        for name, experiment in experiments.items():
            groups.setdefault(outline(experiment.layout) if unique else name, []).append(name)
        for names in groups.values():
            # Deals depend on the order of a layout's tiles, so the one with results stands for all.
            name = next((n for n in names if experiments[n].part_key in saved.parts), names[0])
            self._other_names[name] = [other for other in names if other != name]
            self.sampled[name] = self._run.part(experiments[name])
        layouts = [experiments[name].layout for name in self.sampled]
        covers = sorted({layout.cover for layout in layouts if layout.cover_rules_differ()})
        title = plural(len(layouts), "shape" if unique else "layout")
        title += f" (cover {' or '.join(covers)})" if covers else ""
        saved.question["title"] = next(iter(experiments.values())).titled(title)

    def reach(self, goal: Precision, progress: Progress | bool) -> None:
        for part in self.sampled.values():  # So that an early end shows all that the file holds.
            chosen_method(self._run, part)
        with contextlib.ExitStack() as stack:
            advance = stack.enter_context(progress_bar("layouts")) if progress is True else progress
            report = advance or (lambda done, planned: None)
            for done, part in enumerate(self.sampled.values()):
                report(done, len(self.sampled))
                reach(self._run, part, goal)
            report(len(self.sampled), len(self.sampled))

    def ranking(self) -> Ranking | Any:
        """Of the layouts that have any trials; None if there are none."""
        contents, indices = self._run.contents, {n: i for i, n in enumerate(self._experiments)}
        measured = [(name, part) for name, part in contents.shown.items() if part.tally.trials]
        if not measured:
            return None
        saved = contents.saved
        level = joint_confidence(saved.confidence, len(measured))
        wide = [part.experiment.estimates(part.tally, level)["win rate"] for _, part in measured]
        rows = []
        for number, place in places(wide).items():
            name, part = measured[number]
            result, layout = part.result(), self._experiments[name].layout
            counts = result.successes, result.trials, result.undecided
            rate = result.rate, result.low, result.high, result.method
            facts = (
                _mean_dead_ends(self.sampled[name], part),
                shape_of(layout),
                titled(layout, "").strip("()"),
            )
            others = self._other_names[name]
            rows.append(RankedLayout(indices[name], name, *place, *counts, *rate, *facts, others))
        fewest = min(row.trials for row in rows)
        return Ranking(rows, fewest, saved.question["effort"], saved.confidence, saved.seed)


def _mean_dead_ends(sampled: Part, shown: Part) -> float | None:
    """For a random deal. Where the rare method is shown, only the pilot dealt any."""
    tally = sampled.pilot if sampled.pilot and shown is not sampled else sampled.tally
    counted = DEAD_ENDS in tally.columns and tally.count(DEAD_ENDS)
    return tally.sum(DEAD_ENDS) / counted if counted else None


def _warn_if_missed(ranking: Ranking, goal: Precision) -> None:
    missed = [r for r in ranking.layouts if goal.is_missed_by(Estimate(r.rate, r.low, r.high))]
    if missed:
        message = f"the precision is missed for {plural(len(missed), 'layout')}"
        if undecided := sum(row.undecided > 0 for row in missed):
            message += f"; a higher effort would narrow {undecided:,} of them"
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
