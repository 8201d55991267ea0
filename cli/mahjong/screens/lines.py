"""The trainer, the table and replays line by line, for pipes and screen readers."""

import sys
from collections.abc import Callable, Iterable

from ....evaluators.mahjong.practice.closed_game.game import SEATS, WINDS, Game
from ....evaluators.mahjong.practice.closed_game.labels import mpsz
from ....evaluators.mahjong.practice.grades import Choice
from ....evaluators.mahjong.practice.match import Match
from ....evaluators.mahjong.practice.quiz import Quiz
from ....evaluators.mahjong.practice.trainer import Trainer
from ....framework.errors import TazlabError, quoted
from ...output import print_table, say
from . import phrases

TRAINER_HELP = (
    "Type a tile to discard it (3m), 'turn N' to see a turn's discards, 'undo' or 'quit'."
)
TABLE_HELP = "Type a tile to discard it (3m), riichi 3m, tsumo, ron, pass, hint, table or quit."


def train(trainer: Trainer, blind: bool) -> None:
    say(f"Efficiency trainer: {phrases.round_title(trainer)}")
    say(TRAINER_HELP)

    def obey(word: str, rest: str) -> None:
        if word == "undo":
            trainer.undo()
            return
        if word != "turn":
            turn = trainer.discard(f"{word} {rest}".strip())
            if not blind:
                say(f"{trainer.river[-1]}  {phrases.verdict(turn)}")
            return
        if blind:
            raise TazlabError("grades are shown at the end of the round")
        numbered = {str(number): turn for number, turn in enumerate(trainer.turns, 1)}
        if rest not in numbered:
            raise TazlabError(f"there is no turn {quoted(rest)}; you have played {len(numbered)}")
        _print_choices(numbered[rest].choices)

    while not trainer.finished:
        hand = _hand(trainer.kept, trainer.drawn) + f" {trainer.melds}".rstrip()
        if not ask(f"turn {len(trainer.turns) + 1}: {hand}", obey, TRAINER_HELP):
            break
    for number, turn in enumerate(trainer.turns, 1):
        say(f"{number:2}  {turn.hand}  {trainer.river[number - 1]}  {phrases.verdict(turn)}")
    for line in phrases.round_summary(trainer):
        say(line)


def quiz(questions: Quiz) -> None:
    what = "the shanten, 0 for ready" if questions.topic == "shanten" else "the waits, such as 147"
    help = f"Type {what}; or 'quit'."
    say(f"Quiz: seed {questions.seed}. {help}")

    def mark(word: str, rest: str) -> None:
        solution = questions.solution
        say("right" if questions.answer(f"{word} {rest}".strip()) else f"no, {solution}")

    while ask(f"{questions.asked + 1}: {questions.hand}", mark, help):
        pass
    say(f"{questions.right} of {questions.asked} right")


def play(match: Match, hints: bool, save: Callable[[], None]) -> None:
    say(TABLE_HELP)
    while _play_hand(match, hints):
        save()
        print_scores(match)
        if not ask("Press Enter for the next hand, or type quit.", lambda *_: None, TABLE_HELP):
            return
        match.next_hand()
    print_scores(match)


def print_scores(match: Match) -> None:
    print_table(phrases.SCORE_HEADER, phrases.score_rows(match), "lrrrr")


def replay(games: Iterable[Game]) -> None:
    for game in games:
        say(phrases.game_title(game))
        say("; ".join(f"{wind}: {name}" for wind, name in zip(WINDS, game.players, strict=True)))
        for event in game.events():
            say(phrases.told(event))


def _play_hand(match: Match, hints: bool) -> bool:
    """Play until the hand ends, or return False when the person leaves."""
    game, told = match.game, 0
    say(f"Table: {phrases.hand_title(match)}")

    def obey(word: str, rest: str) -> None:
        actions = {
            "tsumo": match.tsumo,
            "ron": match.ron,
            "pass": match.decline,
            "hint": lambda: _print_choices(match.hints()),
            "table": lambda: _print_table(game),
            "riichi": lambda: match.discard(rest, riichi=True),
        }
        actions.get(word, lambda: match.discard(f"{word} {rest}".strip()))()

    while True:
        discards = [event for event in game.events() if event["event"] == "discard"]
        for event in discards[told:]:
            say(phrases.told(event))
        told = len(discards)
        if game.result:
            say(phrases.told(game.events()[-1]))
            return True
        if standing := phrases.standing(game, match.seat):
            say(standing)
        if hints and match.choosing:
            say(f"Hint: {phrases.best_of(match.hints())}")
        prompt = f"{game.tiles_left} left: {_hand(game.kept(match.seat), game.drawn)}"
        if game.offered:
            prompt += f"; ron on {game.offered}, or pass?"
        elif game.complete:
            prompt += "; you may call tsumo"
        if not ask(prompt, obey, TABLE_HELP):
            return False


def ask(prompt: str, obey: Callable[[str, str], object], help: str) -> bool:
    """Read one line and obey it. False means that the person has left."""
    say(prompt)
    sys.stdout.flush()
    line = sys.stdin.buffer.readline().decode(sys.stdin.encoding or "utf-8", "replace")
    word, _, rest = " ".join(line.lstrip("\ufeff").split()).partition(" ")
    command = word.lower()
    if not line or command in ("q", "quit", "exit"):
        return False
    try:
        if command in ("?", "help"):
            say(help)
        else:
            obey(command if len(word) > 2 else word, rest)  # The case of a tile such as E matters.
    except TazlabError as error:
        say(f"Refused: {error}")
    return True


def _hand(kept: list[str], drawn: str | None) -> str:
    return mpsz(kept) + (f" + {drawn}" if drawn else "")


def _print_choices(choices: Iterable[Choice]) -> None:
    rows = [
        (*phrases.choice_row(choice)[:-1], phrases.copies(choice) + " (furiten)" * choice.furiten)
        for choice in choices
    ]
    print_table(phrases.CHOICE_HEADER, rows, "llrr")


def _print_table(game: Game) -> None:
    for seat in range(SEATS):
        riichi = game.riichi_at(seat)
        river = [tile + "(riichi)" * (n == riichi) for n, tile in enumerate(game.river(seat))]
        say(f"{WINDS[seat]:5}  {' '.join(river)}")
