"""A person's seat in the closed mahjong game, which has no calls and no scores."""

from pathlib import Path
from typing import Any

from ....evaluators.mahjong.full_game.view import Move
from ....evaluators.mahjong.labels import WINDS
from ....evaluators.mahjong.practice import Game, Match, write_games
from ....evaluators.mahjong.practice.grades import Choice
from ....framework.errors import TazlabError
from . import phrases
from .human_seat import HumanSeat, ShownSeat


class ClosedSeat(HumanSeat):
    def __init__(self, seed: int | None, bot: str | None) -> None:
        self.match, self._declaring = Match(seed, bot), False
        # A throwaway turn compiles the kernels, and tries the bot, before the person starts.
        rehearsal = Match(self.match.seed, self.match.bot)
        rehearsal.discard(rehearsal.hints()[0].discard)

    def title(self) -> str:
        match = self.match
        return f"Hand {len(match.games)}; {match.game.tiles_left} tiles left; seed {match.seed}"

    def seats(self) -> list[ShownSeat]:
        game, shown = self.match.game, []
        for later, score in enumerate(self.match.scores()):
            about = f"{score.player}: won {score.wins}, dealt in {score.deal_ins}"
            is_open = game.result is not None or later == 0
            shown.append(shown_seat(game, (self.match.seat + later) % 4, about, is_open))
        return shown

    def moves(self) -> list[Move]:
        game = self.match.game
        if game.result or game.seat != self.match.seat:
            return []
        if not game.drawn:
            return [Move("ron", game.offered), Move("pass")]
        try:
            ready = game.riichi_discards()
        except TazlabError:
            ready = []
        tiles = ready if self._declaring else [game.drawn]
        if not self._declaring and game.riichi_at(game.seat) is None:
            tiles += game.kept(game.seat)
        moves = [Move("discard", tile) for tile in tiles]
        if game.complete:
            moves.append(Move("tsumo", game.drawn))
        if ready:
            moves.append(Move("cancel" if self._declaring else "riichi"))
        return moves

    def news(self) -> list[str]:
        game, seat = self.match.game, self.match.seat
        lines = [self.riichi_question() if self._declaring else "Your discard."]
        if game.offered:
            lines = [f"{WINDS[(game.turn - 1) % 4]} discards {game.offered}."]
        if waits := game.waits(seat):
            furiten = f"; furiten: {why}" if (why := game.furiten(seat)) else ""
            lines.append(f"Ready on {' '.join(waits)}{furiten}.")
        return lines

    def play(self, move: Move) -> None:
        match = self.match
        if move.action in ("riichi", "cancel"):
            match.game.riichi_discards()  # If there is none, this says why.
        else:
            {"tsumo": match.tsumo, "ron": match.ron, "pass": match.decline}[move.action]()
        self._declaring = move.action == "riichi"

    def discard(self, typed: str, riichi: bool = False) -> None:
        self.match.discard(typed, riichi or self._declaring)
        self._declaring = False

    def hint(self) -> str:
        return phrases.best_of(self.match.hints()) if self.match.choosing else ""

    def choices(self) -> list[Choice]:
        return self.match.hints()

    def outcome(self) -> list[str]:
        game = self.match.game
        return [phrases.told(game.events()[-1])] if game.result else []

    def standing(self) -> list[str]:
        return [
            f"{each.player}: won {each.wins} ({each.tsumo} by tsumo), dealt in {each.deal_ins}, "
            f"ready at a draw {each.ready_at_draws}"
            for each in self.match.scores()
        ]

    def next_hand(self) -> None:
        self.match.next_hand()

    def write_log(self, path: Path) -> None:
        write_games(path, self.match.games)

    def summary(self) -> dict[str, Any]:
        results = [game.result for game in self.match.games if game.result]
        return {"seed": self.match.seed, "hands": results, "scores": self.match.scores()}


def shown_seat(game: Game, seat: int, about: str, is_open: bool) -> ShownSeat:
    riichi_at = game.riichi_at(seat)
    shown = ShownSeat(seat, about, game.river(seat), riichi_at is not None, riichi_at)
    drawn = game.drawn if game.seat == seat else None
    return shown._replace(kept=game.kept(seat), drawn=drawn) if is_open else shown
