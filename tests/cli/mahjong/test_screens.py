import asyncio
import html
import re

import pytest

from tazlab.cli.mahjong.dialogue.closed_seat import ClosedSeat
from tazlab.cli.mahjong.screens.base import PracticeApp
from tazlab.cli.mahjong.screens.hand_row import HandRow
from tazlab.cli.mahjong.screens.play_screen import PlayScreen
from tazlab.cli.mahjong.screens.replay_screen import ReplayScreen
from tazlab.cli.mahjong.screens.tiles import large_tiles
from tazlab.cli.mahjong.screens.trainer_screen import TrainerScreen
from tazlab.evaluators.mahjong.practice import Trainer, simulated_game

ON_3S_6S = "123m456m789m45s117z"


def drive(screen, script):
    """Run `script(pilot, shown)`, where `await shown()` gives the text on an 80 by 24 screen."""

    async def session():
        app = PracticeApp(screen)
        async with app.run_test(size=(80, 24)) as pilot:

            async def shown():
                await pilot.pause()
                pieces = re.findall(r"<text[^>]*>([^<]*)</text>", app.export_screenshot())
                return " ".join(html.unescape(" ".join(pieces)).split())

            await script(pilot, shown)

    asyncio.run(session())


def test_suits_differ_without_colour():
    frames = {large_tiles([f"1{suit}"], False, None).plain.splitlines()[0] for suit in "mpsz"}
    assert len(frames) == 4


def test_a_whole_round_by_typing_arrows_and_mouse():
    trainer = Trainer(2)

    async def script(pilot, shown):
        row = pilot.app.screen.query_one(HandRow)
        while not trainer.finished:
            tile, way = trainer.choices()[0].discard, len(trainer.turns) % 3
            place = row.tiles.index(tile)
            if way == 0:
                await pilot.press(*tile)
            elif way == 1:
                await pilot.click(row, offset=(5 * place + 5, 2))
            else:
                await pilot.press(*["right"] * (place + 1), "enter")
            await pilot.pause()
            assert trainer.river[-1] == tile
        screen = await shown()
        assert f"Ready after {len(trainer.turns)} discards" in screen and len(trainer.turns) >= 3
        assert "100.0% of the best acceptance" in screen
        await pilot.press("n")
        assert "seed 2, round 2" in await shown()

    drive(TrainerScreen(trainer, blind=False), script)


def test_a_wrong_tile_is_refused_and_an_opened_turn_lists_every_discard():
    async def script(pilot, shown):
        await pilot.press("o", "9", "p")
        assert "Refused: 9p is not in your hand" in await shown()
        await pilot.press("5", "m")
        assert "5m bad 1-shanten" in await shown()
        await pilot.press("o")
        assert "7z best 0 8 36s" in await shown()
        await pilot.press("ctrl+home", "1", "m", "enter")
        assert "7z accepts 3s×4 6s×4" in await shown()
        await pilot.press("escape")
        assert "History" in await shown() and trainer.river == ["5m"]

    trainer = Trainer(1, ON_3S_6S)
    drive(TrainerScreen(trainer, blind=False), script)


def test_a_blind_round_shows_no_grade_until_its_end():
    trainer = Trainer(1, ON_3S_6S)

    async def script(pilot, shown):
        await pilot.press("5", "m", "o")
        assert not re.search("bad|best|shanten", await shown())
        while not trainer.finished:
            await pilot.press(*trainer.choices()[0].discard)
        assert "1 bad" in await shown()

    drive(TrainerScreen(trainer, blind=True), script)


def test_a_whole_game_with_refusals_riichi_and_a_win():
    seat, saves = ClosedSeat(3, None), []
    match = seat.match

    async def script(pilot, shown):
        game = match.game
        for key, reason in zip("wrxn", ("ready", "ready", "pass", "not over"), strict=True):
            await pilot.press(key)
            assert re.search(f"Refused: [^:]*{reason}", await shown())
        await pilot.press("h")
        assert f"Hint: {match.hints()[0].discard}" in await shown()
        while match.choosing:
            best = match.hints()[0]
            await pilot.press(*"r" * (best.shanten == 0), *best.discard)
        assert game.riichi_at(0) is not None and "RIICHI" in await shown()
        while not game.result:
            await pilot.press("w" if game.offered or game.complete else "enter")
        screen = await shown()
        assert "East wins by" in screen and "you: won 1" in screen and saves
        assert " ".join(game.kept(2)) in screen
        await pilot.press("n")
        screen = await shown()
        assert (
            "Hand 2" in screen
            and "North you" in screen
            and " ".join(match.game.kept(0)) not in screen
        )

    drive(PlayScreen(seat, False, lambda: saves.append(True)), script)


@pytest.mark.parametrize("name", ["[bold]x[/oops]", "\x1b[31m"])
def test_a_replay_steps_and_shows_names_as_text(name):
    game = simulated_game(1, 0)
    game.players = (name, *game.players[1:])

    async def script(pilot, shown):
        await pilot.press("right", "right", "left")
        screen = await shown()
        assert f"East discards {game.river(0)[0]}" in screen and "South discards" not in screen
        assert ascii(name)[1:-1] in screen
        await pilot.press("end")
        assert "wins by" in await shown()

    drive(ReplayScreen([game]), script)
