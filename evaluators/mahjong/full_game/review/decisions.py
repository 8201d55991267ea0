"""Reviewing a riichi log: each discard of one seat, beside the best that it could have made."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .....framework.errors import TazlabError, whole_number
from .....framework.io.display import Tabular
from .....framework.io.files import PathLike
from .....framework.io.progress import counted
from ...labels import without_red
from ...practice.grades import Choice, graded
from ...scoring.scorer import engine
from .logged_hand import MAX_HANDS, Unreadable
from .logs import name_of, read_log
from .positions import Position, SeatReplay

EFFORT = 60_000  # Less than the odds use, so that a match takes well under a minute.


@dataclass(frozen=True)
class Decision:
    """`win` is the estimated chance of a self-drawn win in the draws left, and `cost` what the
    discard gave up of it. `acceptance` counts the unseen tiles that would lower `shanten`."""

    file: str
    number: int
    """Its place among the seat's discards in the file, from 1."""
    round: str
    turn: int
    hand: str
    discard: str
    shanten: int | None
    acceptance: int
    win: float
    best: str
    best_shanten: int | None
    best_acceptance: int
    best_win: float
    cost: float
    against_riichi: bool
    """Another player is in riichi, so safety may matter more than efficiency."""
    forced: bool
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

    def _records(self) -> list[Decision]:
        return self.decisions


def review_log(source: PathLike, seat: int = 0) -> LogReview:
    """Grade one seat's discards in a log, or in each of a folder, by what that seat could see.

    Seat 0 is the first dealer. A log is in mjai, tenhou.net/6 or Tenhou's XML, gzipped or not.
    A tenhou.net/6 link is a log too.
    """
    seat, is_folder = whole_number(seat, "the seat", 0, 3), os.path.isdir(source)
    engine()  # An open hand needs a yaku. Without the extra, say so before any work.
    decisions, notes, refused = [], [], []
    for file in counted(logs_in(source), "logs") if is_folder else [source]:
        try:
            decisions += _review_file(file, seat, notes)
        except TazlabError as error:
            if not is_folder:
                raise
            refused.append(str(error))
    if is_folder and not decisions:
        raise TazlabError(
            "; ".join([f"{source} holds no log with a discard to review", *refused[:3]])
        )
    return LogReview(seat, sorted(decisions, key=lambda each: -each.cost), notes, refused)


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


def _review_file(source: PathLike, seat: int, notes: list[str]) -> list[Decision]:
    positions, remarks = positions_in(source, seat)
    notes += [f"{name_of(source)}: {remark}" for remark in remarks]
    return list(_decisions(name_of(source), seat, positions))


def _decisions(file: str, seat: int, positions: list[tuple[int, Position]]) -> Iterator[Decision]:
    for number, (turn, position) in enumerate(counted(positions, "discards"), 1):
        own = " ".join(position.rivers[seat])
        every = graded(
            position.hand,
            own,
            position.seen,
            "win",
            position.draws,
            position.situation,
            position.allowed,
            EFFORT,
        )
        made = next(choice for choice in every if choice.discard == without_red(position.discard))
        best = made if made.win == every[0].win and made.count >= every[0].count else every[0]
        yield Decision(
            file=file,
            number=number,
            round=position.round,
            turn=turn,
            hand=str(position.hand),
            discard=position.discard,
            shanten=made.shanten,
            acceptance=made.count,
            win=made.win or 0.0,
            best=best.discard,
            best_shanten=best.shanten,
            best_acceptance=best.count,
            best_win=best.win or 0.0,
            cost=(best.win or 0.0) - (made.win or 0.0),
            against_riichi=any(position.riichi[other] for other in range(4) if other != seat),
            forced=len(every) == 1,
            chosen=made,
            choices=tuple(every),
            position=position,
        )
