"""Reviewing a riichi log: each discard of one seat, beside the best that it could have made."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from .....framework.errors import TazlabError, quoted, whole_number
from .....framework.io.display import Tabular
from .....framework.io.files import PathLike
from .....framework.io.progress import counted
from ...labels import WINDS, held_tiles, labels_of, mpsz, without_red
from ...practice.grades import Choice, graded
from ...scoring.scorer import engine
from .logged_hand import MAX_HANDS, Unreadable
from .logs import name_of, read_log
from .positions import Position, SeatReplay

EFFORT = 100_000  # Less than the odds use, so that a match takes well under a minute.
MEASURES = ("win", "points")
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Decision:
    """`win` is the estimated chance of a self-drawn win in the draws left, or `points` the points
    to expect, and `cost` what the discard gave up of it. `acceptance` counts the unseen tiles that
    would lower `shanten`."""

    file: str
    number: int
    """Its place among the seat's discards in the file, from 1."""
    round: str
    turn: int
    hand: str
    discard: str
    shanten: int | None
    acceptance: int
    win: float | None
    best: str
    best_shanten: int | None
    best_acceptance: int
    best_win: float | None
    cost: float
    against_riichi: bool
    """Another player is in riichi, so safety may matter more than efficiency."""
    forced: bool
    cost_error: float
    """The cost that sampling alone could show."""
    mistake: bool
    """Whether the cost exceeds its error."""
    points: float | None
    best_points: float | None
    draws: int
    """With `hand`, this and the fields below are the position, as `odds` takes it."""
    seen: str
    """The rivers, the other seats' melds and the dora indicators."""
    seen_besides_dora: str
    dora: str
    round_wind: str
    seat_wind: str
    riichi: bool
    """Whether points count a riichi, as they do for any closed hand."""
    closed_quads: str
    chosen: Choice = field(repr=False)
    choices: tuple[Choice, ...] = field(repr=False)
    position: Position = field(repr=False, compare=False)


@dataclass(frozen=True)
class LogReview(Tabular):
    seat: int
    decisions: list[Decision]
    """The costliest first."""
    notes: list[str]
    """What was cut short or left out of the logs that were reviewed."""
    refused: list[str]
    """Why each of a folder's other files was not."""
    by: str = "win"

    def _records(self) -> list[Decision]:
        return self.decisions


def review_log(
    source: PathLike, seat: int = 0, *, by: str = "win", round: str | None = None
) -> LogReview:
    """Grade one seat's discards in a log, or in each of a folder, by what that seat could see.

    Seat 0 is the first dealer. A log is in mjai, tenhou.net/6 or Tenhou's XML, gzipped or not.
    A tenhou.net/6 link is a log too. Grades go `by` win or points. `round` picks one round,
    such as `East 2` or `S1-1`.
    """
    if by not in MEASURES:
        raise TazlabError(f"a review goes by win or points, not by {quoted(by)}")
    round = None if round is None else _round_name(round)
    seat, is_folder = whole_number(seat, "the seat", 0, 3), os.path.isdir(source)
    engine()  # An open hand needs a yaku. Without the extra, say so before any work.
    decisions, notes, refused = [], [], []
    for file in counted(logs_in(source), "logs") if is_folder else [source]:
        try:
            decisions += _review_file(file, seat, by, round, notes)
        except TazlabError as error:
            if not is_folder:
                raise
            refused.append(str(error))
    if is_folder and not decisions:
        raise TazlabError(
            "; ".join([f"{source} holds no log with a discard to review", *refused[:3]])
        )
    return LogReview(seat, sorted(decisions, key=lambda each: -each.cost), notes, refused, by)


def logs_in(folder: PathLike) -> list[Path]:
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    return sorted(file for file in files if not file.name.startswith("."))


def positions_in(source: PathLike, seat: int) -> tuple[list[tuple[int, Position]], list[str]]:
    """Each discard's turn and position; and notes on every hand that is not followed in full."""
    positions, notes, number = list[tuple[int, Position]](), [], 0
    for hand in read_log(source):
        if isinstance(hand, Unreadable):
            number += hand.is_hand
            notes.append(f"hand {number} is skipped: {hand.cause}" if hand.is_hand else hand.cause)
        else:
            number += 1
            try:
                positions += list(enumerate(SeatReplay(hand, seat).positions(), 1))
            except TazlabError as error:
                notes.append(f"hand {number} is skipped: {error}")
            else:
                if hand.is_cut_short:
                    notes.append(f"hand {number} is cut short, and is reviewed as far as it goes")
        if number > MAX_HANDS:
            raise TazlabError(f"{name_of(source)} has more than the limit of {MAX_HANDS} hands")
    if not positions and (notes or not number):
        cause = f": {notes[0]}" if notes else ""
        raise TazlabError(f"{name_of(source)} has no discard of seat {seat} to review{cause}")
    if not all(position.situation.open_simples for _, position in positions):
        notes.append("by its rules an open hand cannot win with all simples alone")
    return positions, notes


def _round_name(typed: str) -> str:
    if found := re.fullmatch(r"([a-z]+) ?([1-4])(?:-0|(-\d+))?", str(typed).strip().lower()):
        for wind in WINDS:
            if found[1] in (wind.lower(), wind[0].lower()):
                return f"{wind} {found[2]}{found[3] or ''}"
    raise TazlabError(f"a round is written as East 2, E2 or E2-1, not {quoted(typed)}")


def _review_file(
    source: PathLike, seat: int, by: str, round: str | None, notes: list[str]
) -> list[Decision]:
    file, (positions, remarks) = name_of(source), positions_in(source, seat)
    picked = [
        (number, turn, position)
        for number, (turn, position) in enumerate(positions, 1)
        if round in (None, position.round)
    ]
    if round and not picked:
        rounds = ", ".join(dict.fromkeys(position.round for _, position in positions))
        raise TazlabError(f"{file} has no discard of seat {seat} in {round}, only in {rounds}")
    notes += [f"{file}: {remark}" for remark in remarks]
    return [_decision(file, seat, by, *each) for each in counted(picked, "discards")]


def _decision(
    file: str, seat: int, by: str, number: int, turn: int, position: Position
) -> Decision:
    hand, discard, situation = position.hand, position.discard, position.situation
    is_closed = len(hand.melds) == len(situation.closed_quads)
    every = graded(
        hand,
        " ".join(position.rivers[seat]),
        position.seen,
        by,
        position.draws,
        replace(situation, riichi=is_closed),
        position.allowed,
        EFFORT,
        also=discard if by == "points" else None,
    )
    by_tile = {choice.discard: choice for choice in every}
    made = by_tile.get(discard) or by_tile[without_red(discard)]
    cost, error = getattr(every[0], by) - getattr(made, by), made.margin or 0.0
    best = made if not cost and made.count >= every[0].count else every[0]
    return Decision(
        file=file,
        number=number,
        round=position.round,
        turn=turn,
        hand=str(hand),
        discard=discard,
        shanten=made.shanten,
        acceptance=made.count,
        win=made.win,
        best=discard if best is made else held_tiles(hand)[without_red(best.discard)],
        best_shanten=best.shanten,
        best_acceptance=best.count,
        best_win=best.win,
        cost=cost,
        against_riichi=any(position.riichi[other] for other in range(4) if other != seat),
        forced=len(position.allowed) == 1,
        cost_error=error,
        mistake=cost > error + _ROUNDING,
        points=made.points,
        best_points=best.points,
        draws=position.draws,
        seen=str(position.seen),
        seen_besides_dora=mpsz(
            (Counter(labels_of(position.seen)) - Counter(situation.dora)).elements()
        ),
        dora=mpsz(situation.dora),
        round_wind=WINDS[situation.round][0],
        seat_wind=WINDS[situation.seat][0],
        riichi=is_closed,
        closed_quads=mpsz(situation.closed_quads),
        chosen=made,
        choices=tuple(every),
        position=position,
    )
