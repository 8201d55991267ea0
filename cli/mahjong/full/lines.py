"""The full game line by line, for pipes and screen readers."""

from collections.abc import Callable
from functools import partial

from ....evaluators.mahjong.full_game.sitting import NAMES, Sitting
from ....evaluators.mahjong.practice.closed_game.labels import mpsz
from ....framework.errors import TazlabError
from ...output import say
from ..screens.lines import ask
from . import phrases

HELP = "Type a tile to discard it, or the number or first word of an offer; or table, or quit."


def play(sitting: Sitting, hints: bool, save: Callable[[], None]) -> None:
    say(f"seed {sitting.seed}. {HELP}")
    going = True
    while going:
        if sitting.ending:
            save()
            for line in (*phrases.outcome(sitting.ending), phrases.standing(sitting)):
                say(line)
            prompt = "Press Enter for the next hand, or type quit."
            going = not sitting.is_over and ask(prompt, lambda *_: sitting.next_hand(), HELP)
        else:
            going = ask(_prompt(sitting, hints), partial(_obey, sitting), HELP)


def _prompt(sitting: Sitting, hints: bool) -> str:
    view = sitting.view
    say(phrases.title(view))
    for seat, name in enumerate(NAMES):
        facts = [phrases.melds(view.melds[seat]), "riichi" * view.riichi[seat]]
        last = view.rivers[seat][-1:]
        if seat != view.seat and (last or any(facts)):
            say(f"  {name}: {' '.join(filter(None, [*last, *facts]))}")
    drawn = f", drawn {view.drawn}" if view.drawn else ""
    say(f"{mpsz(view.hand)} {phrases.melds(view.melds[view.seat])}".strip() + drawn)
    offers = [f"{number}: {move}." for number, move in enumerate(phrases.offers(view), 1)]
    return " ".join([phrases.question(view), *offers, *[f"Hint: {sitting.hint()}"] * hints])


def _obey(sitting: Sitting, word: str, rest: str) -> None:
    view = sitting.view
    offers = phrases.offers(view)
    named = [m for n, m in enumerate(offers, 1) if word in (str(n), m.action.split()[0])]
    if word == "table":
        for name, score, river in zip(NAMES, view.scores, view.rivers, strict=True):
            say(f"{name}, {score:,}: {' '.join(river)}")
    elif len(named) > 1:
        raise TazlabError(f"there are {len(named)} ways to {word}; type the number of one")
    elif named:
        sitting.play(named[0])
    else:
        sitting.discard(f"{word} {rest}".strip())
