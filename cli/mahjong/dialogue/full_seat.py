"""A person's seat in a full riichi match, with calls, dora and scores."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ....evaluators.mahjong.full_game.match import Ending, FullMatch
from ....evaluators.mahjong.full_game.players import find_player
from ....evaluators.mahjong.full_game.view import Move, View, written_melds
from ....evaluators.mahjong.hand import parse
from ....evaluators.mahjong.labels import WINDS, in_order, mpsz, tile_to_discard, without_red
from ....evaluators.mahjong.practice.grades import Choice, graded
from ....framework.errors import TazlabError, plural
from ....framework.rng.seeds import checked_seed
from . import phrases
from .human_seat import HumanSeat, ShownSeat

NAMES = ("You", "Right", "Across", "Left")
_PERSON = 0


class FullSeat(HumanSeat):
    def __init__(self, seed: int | None, bot: str | None, length: str) -> None:
        self.seed, player = checked_seed(seed), find_player(bot)
        self.match = FullMatch(self.seed, 0, length, NAMES)
        self._choosers = [find_player(None).seated(), *(player.seated() for _ in NAMES[1:])]
        self._ending: Ending | None = None
        self._play_on()
        self.hint()  # Any compiling happens before the person starts.

    @property
    def view(self) -> View:
        if self._ending:
            raise TazlabError("the match is over" if self.is_over else "this hand is over")
        return self._view

    def title(self) -> str:
        start = (self._ending or self.view).events[0]
        name = f"{WINDS['ESWN'.index(start['bakaze'])]} {start['kyoku']}"
        for count, what in ((start["honba"], "repeat"), (start["kyotaku"], "stick")):
            name += f", {plural(count, what)}" if count else ""
        if not self._ending:
            dora, left = " ".join(self.view.dora_indicators), plural(self.view.tiles_left, "tile")
            name += f"; dora shown {dora}; {left} left"
        return f"{name}; seed {self.seed}"

    def seats(self) -> list[ShownSeat]:
        now = self._ending or self.view
        declared = {event["actor"] for event in now.events if event["type"] == "reach"}
        shown = [
            ShownSeat(
                wind=(seat - now.events[0]["oya"]) % 4,
                about=f"{name:7}{self.match.scores[seat]:7,}",
                river=now.rivers[seat],
                riichi=seat in declared,
                melds=written_melds(now.melds[seat]),
                kept=self._ending.hands[seat] if self._ending else (),
            )
            for seat, name in enumerate(NAMES)
        ]
        if isinstance(now, View):
            kept = in_order(now.hand)
            if now.drawn:
                kept.remove(now.drawn)
            shown[_PERSON] = shown[_PERSON]._replace(kept=kept, drawn=now.drawn)
        return shown

    def moves(self) -> Sequence[Move]:
        return () if self._ending else self.view.moves

    def news(self) -> list[str]:
        last = self.view.events[-1]
        if Move("pass") not in self.moves():
            return [self.riichi_question() if last["type"] == "reach" else "Your discard."]
        tile = next(move.tile for move in self.moves() if move.tile)
        verb = "discards" if last["type"] == "dahai" else "adds"
        return [f"{self._wind(last['actor'])} {verb} {tile}."]

    def play(self, move: Move) -> None:
        if move not in self.view.moves:
            raise TazlabError(f"{move} is not on offer")
        if self.view is not self.match.views.get(_PERSON):
            raise TazlabError("a bot has failed, so this hand cannot go on")
        self._step(self.view.moves.index(move))
        self._play_on()

    def discard(self, typed: str, riichi: bool = False) -> None:
        if riichi:
            raise TazlabError("declare riichi first, and then choose the discard")
        tile = tile_to_discard(typed, self.view.hand)
        if not self.discards():
            raise TazlabError("first take the tile that is offered, or pass")
        if tile not in self.discards():
            raise TazlabError(f"riichi, or the call just made, forbids discarding {tile}")
        self.play(Move("discard", tile))

    def advice(self) -> Move:
        """What the built-in bot would do."""
        return self.view.moves[self._choosers[_PERSON](self.view)]

    def hint(self) -> str:
        return "" if self._ending else str(self.advice())

    def choices(self) -> list[Choice]:
        view, allowed = self.view, set(map(without_red, self.discards()))
        if not allowed:
            raise TazlabError("it is not your turn to discard")
        hand = parse(mpsz(view.hand) + written_melds(view.melds[_PERSON]))
        melded = parse([tile for meld in view.melds[_PERSON] for tile in meld.tiles])
        return graded(hand, mpsz(view.rivers[_PERSON]), parse(view.seen) - melded, allowed=allowed)

    def outcome(self) -> list[str]:
        lines = []
        for event in self._ending.events if self._ending else ():
            if self._ending and event["type"] == "hora":
                win = self._ending.wins[event["actor"]]
                value = f"{win.han} han, {win.fu} fu" if win.fu else "yakuman"
                winds = self._wind(event["actor"]), self._wind(event["target"])
                lines.append(phrases.won(*winds, f"{', '.join(win.yaku)}; {value}"))
            elif event["type"] == "ryukyoku":
                lines.append(f"No winner: {event['reason'].replace('_', ' ')}")
            if paid := [f"{NAMES[n]} {x:+,}" for n, x in enumerate(event.get("deltas", ())) if x]:
                lines.append(", ".join(paid))
        return lines

    def standing(self) -> list[str]:
        order = sorted(zip(self.match.places, NAMES, self.match.scores, strict=True))
        scores = ", ".join(f"{place}. {name} {score:,}" for place, name, score in order)
        return [f"{'The match is over' if self.is_over else 'Scores'}: {scores}"]

    def next_hand(self) -> None:
        if self.is_over or not self._ending:
            raise TazlabError("the match is over" if self.is_over else "this hand is not over")
        self._ending = None
        self._play_on()

    def write_log(self, path: Path) -> None:
        if self.match.finished_hands:
            self.match.write_log(path)

    def summary(self) -> dict[str, Any]:
        match = self.match
        played = {"hands": len(match.finished_hands), "finished": self.is_over}
        return {"seed": self.seed, **played, "scores": match.scores, "places": match.places}

    def _wind(self, seat: int) -> str:
        return WINDS[self.seats()[seat].wind]

    def _play_on(self) -> None:
        """Until the person has a choice. In riichi, a tile that does not win goes by itself."""
        while not self._ending:
            own = self.match.views.get(_PERSON)
            if own and (len(own.moves) > 1 or not own.riichi[_PERSON]):
                self._view = own
                return
            self._step(0)

    def _step(self, own_choice: int) -> None:
        choices = {
            seat: own_choice if seat == _PERSON else self._choosers[seat](view)
            for seat, view in self.match.views.items()
        }
        if self.match.play(choices):
            self._ending, self.is_over = self.match.last_ending(), not self.match.views
