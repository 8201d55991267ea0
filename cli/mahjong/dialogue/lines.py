"""The mahjong trainer, quiz, table and replays line by line, for pipes and screen readers."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ....evaluators.mahjong.full_game.view import Move
from ....evaluators.mahjong.labels import WINDS, mpsz
from ....evaluators.mahjong.practice.closed_game.game import Game
from ....evaluators.mahjong.practice.grades import Choice
from ....evaluators.mahjong.practice.quiz import Quiz
from ....evaluators.mahjong.practice.trainer import Trainer
from ....framework.errors import TazlabError, quoted
from ...output import print_table, say
from . import phrases
from .human_seat import HumanSeat, ShownSeat

TRAINER_HELP = (
    "Type a tile to discard it (3m), 'turn N' to see a turn's discards, 'undo' or 'quit'."
)
TABLE_HELP = "Type a tile to discard it (3m), an offer's number or first word, hint, table or quit."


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


def play(seat: HumanSeat, hints: bool, save: Callable[[], None]) -> None:
    say(TABLE_HELP)
    going = True
    while going:
        if outcome := seat.outcome():
            save()
            for line in outcome if seat.is_over else (*outcome, *seat.standing()):
                say(line)
            prompt = "Press Enter for the next hand, or type quit."
            going = not seat.is_over and ask(prompt, lambda *_: seat.next_hand(), TABLE_HELP)
        else:
            going = ask(_table_prompt(seat, hints), partial(_obey_at_table, seat), TABLE_HELP)


def replay(games: Iterable[Game]) -> None:
    for game in games:
        say(phrases.game_title(game))
        say("; ".join(f"{wind}: {name}" for wind, name in zip(WINDS, game.players, strict=True)))
        for event in game.events():
            say(phrases.told(event))


def _table_prompt(seat: HumanSeat, hints: bool) -> str:
    own, *others = seat.seats()
    say(seat.title())
    for other in others:
        if other.river or other.melds:
            say(f"  {_seat_line(other, other.river[-1:])}")
    say(f"You, {WINDS[own.wind]}: {_hand(own.kept, own.drawn)} {own.melds}".rstrip())
    offers = [f"{number}: {move}." for number, move in enumerate(seat.offers(), 1)]
    hint = [f"Hint: {advice}"] if hints and (advice := seat.hint()) else []
    return " ".join([*seat.news(), *offers, *hint])


def _obey_at_table(seat: HumanSeat, word: str, rest: str) -> None:
    named = [m for n, m in enumerate(seat.offers(), 1) if word in (str(n), m.action.split()[0])]
    if word == "table":
        for shown in seat.seats():
            say(f"{_seat_line(shown, shown.river)} ({' '.join(shown.about.split())})")
    elif word == "hint":
        _print_choices(seat.choices())
    elif word == "riichi" and rest:
        seat.discard(rest, riichi=True)
    elif len(named) > 1:
        raise TazlabError(f"there are {len(named)} ways to {word}; type the number of one")
    elif named or word in ("riichi", "tsumo", "ron", "pass"):
        seat.play(named[0] if named else Move(word))
    else:
        seat.discard(f"{word} {rest}".strip())


def _seat_line(shown: ShownSeat, river: Sequence[str]) -> str:
    parts = f"{WINDS[shown.wind]}:", *river, shown.melds, "riichi" * shown.riichi
    return " ".join(filter(None, parts))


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


def _hand(kept: Sequence[str], drawn: str | None) -> str:
    return mpsz(kept) + (f" + {drawn}" if drawn else "")


def _print_choices(choices: Iterable[Choice]) -> None:
    rows = [
        (*phrases.choice_row(choice)[:-1], phrases.copies(choice) + " (furiten)" * choice.furiten)
        for choice in choices
    ]
    print_table(phrases.CHOICE_HEADER, rows, "llrr")
