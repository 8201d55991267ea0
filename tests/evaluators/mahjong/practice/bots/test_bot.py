import contextlib
import pickle
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from tazlab.evaluators import find_evaluator
from tazlab.evaluators.mahjong.practice import Bot, Game, Match, simulate, simulated_game
from tazlab.evaluators.mahjong.practice.bots.bot import as_bot
from tazlab.evaluators.mahjong.practice.bots.simulation import ClosedGameExperiment
from tazlab.evaluators.mahjong.practice.match import move_as
from tazlab.evaluators.waits import Waits
from tazlab.framework import Evaluator, TazlabError
from tazlab.framework.jit.stop import new_stop_flag
from tazlab.framework.tiles.tile_set import FOUR_PLAYER

from ..closed_game.referee import acceptance, check_bots_game


def outlooks(hand, shown):
    """Each discard's shanten, one more if all that it accepts is gone, and minus its copies."""
    found = {}
    for tile in +hand:
        away, accepted = acceptance(hand - Counter([tile]))
        copies = sum(4 - hand[kind] - shown[kind] for kind in accepted)
        found[tile] = away + (copies == 0), -copies
    return found


def graded_discards(bot, games):
    """The grades of a bot's discards, where all three were open to it."""
    grades = Counter()

    def grade(seat, hand, shown, event, tiles_left):
        found = outlooks(hand, shown)
        top = min(found.values())
        names = {t: "best" if o == top else ("meh", "bad")[o[0] > top[0]] for t, o in found.items()}
        assert event["riichi"] == (found[event["tile"]][0] == 0 and tiles_left >= 4)
        if len(set(names.values())) == 3 or bot == "acceptance":
            grades[names[event["tile"]]] += 1

    for game in ClosedGameExperiment(bot).games(4, range(games)):
        check_bots_game(game, grade)
    return grades


def test_the_plain_bot_always_makes_a_best_discard_counting_every_river():
    assert set(graded_discards("acceptance", 100)) == {"best"}


def test_the_two_chances_are_what_they_say():
    grades = graded_discards("best=0.6,blunder=0.2", 60)
    shares = [grades[name] / grades.total() for name in ("best", "meh", "bad")]
    assert shares == pytest.approx([0.8 * 0.6, 0.8 * 0.4, 0.2], abs=0.03)


class Spy(Evaluator):
    """Likes a hand with few honours, and notes what it is shown."""

    name, tile_set, higher_is_better = "spy", FOUR_PLAYER, False

    def __init__(self):
        self.shown = []

    def values(self, counts, context):
        self.shown.append((counts.copy(), context.unseen))
        return counts[:, 27:].sum(axis=1)


def test_an_evaluator_sees_its_own_hand_and_the_rivers_and_nothing_else():
    spy = Spy()
    game = simulated_game(2, 0, Bot(spy, alone=True))
    questions = iter(spy.shown)

    def compare(seat, hand, shown, event, tiles_left):
        rows, unseen = next(questions)
        assert unseen.tolist() == [4 - hand[t] - shown[t] for t in FOUR_PLAYER.labels]
        kept = [[hand[t] - (t == gone) for t in FOUR_PLAYER.labels] for gone in +hand]
        assert sorted(rows.tolist()) == sorted(kept)
        assert event["tile"].endswith("z") or not any(t.endswith("z") for t in +hand)

    check_bots_game(game, compare)
    assert len(spy.shown) > 20 and next(questions, None) is None


def test_a_bot_ignores_the_tiles_that_it_cannot_see():
    wall = list(simulated_game(1, 0).wall)
    mixed = [*wall[:13], *wall[13:52][::-1], wall[52], *wall[53:][::-1]]
    games = Game(wall), Game(mixed)
    for game in games:
        move_as(Bot(), game, np.full(3, 0.5))
    assert games[0].river(0) == games[1].river(0) != []


class SlowWaits(Waits):
    def compiled(self):
        return None


def test_compiled_and_python_evaluators_play_the_same_games():
    fast, slow = (
        ClosedGameExperiment(Bot(w(), best=0.9), Bot(w(), alone=True)) for w in (Waits, SlowWaits)
    )
    for one, other in zip(fast.games(1, range(8)), slow.games(1, range(8)), strict=True):
        assert one.events() == other.events()


def test_the_bots_of_a_match_are_those_of_a_simulation():
    for seed in range(15):
        expected, match = simulated_game(seed, 0, "best=0.7"), Match(seed, "best=0.7")
        for place, tile in enumerate(expected.river(0)):
            match.discard(tile, riichi=place == expected.riichi_at(0))
        if not match.game.result:
            (match.ron if match.game.offered else match.tsumo)()
        assert match.game.events() == expected.events()


def test_the_chance_bot_follows_the_draws_left_in_a_match_and_a_simulation():
    def games(bot):
        return [simulated_game(seed, 0, bot) for seed in range(4)]

    fixed = find_evaluator("chance:18")
    fixed.compiled = lambda: None  # It would only take time to compile.
    following = games("chance,alone")
    assert [g.river(1) for g in following] != [g.river(1) for g in games(Bot(fixed, alone=True))]
    for seed, expected in enumerate(following):
        match = Match(seed, "chance,alone")
        for place, tile in enumerate(expected.river(0)):
            match.discard(tile, riichi=place == expected.riichi_at(0))
        assert match.game.river(1) == expected.river(1)


def test_a_users_evaluator_travels_to_a_process_that_lacks_its_file(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "from tazlab.framework import evaluator\n"
        "@evaluator\ndef pairs(counts):\n    return (counts == 2).sum()\n"
    )
    experiment = ClosedGameExperiment(f"{file}:pairs")
    file.unlink()
    worker = (
        "import pickle, sys, numpy; job = pickle.load(sys.stdin.buffer);"
        "print(job.outcomes(1, range(3), numpy.zeros(1, 'u1')).tolist())"
    )
    there = subprocess.check_output([sys.executable, "-c", worker], input=pickle.dumps(experiment))
    assert there.decode().strip() == str(experiment.outcomes(1, range(3), new_stop_flag()).tolist())


class Failing(Spy):
    def values(self, counts, context):
        raise KeyError("oops")


def test_a_failing_evaluator_is_named_and_nobody_moves_in_its_place():
    with pytest.raises(TazlabError, match="spy failed: KeyError"):
        simulate(1, Failing(), seed=1)
    match = Match(1, Failing())
    with pytest.raises(TazlabError, match="spy failed"):
        match.discard(match.game.drawn)
    with pytest.raises(TazlabError, match="cannot go on"):
        match.discard(match.game.drawn)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("best=1.5", "best is a probability from 0 to 1, not '1.5'"),
        ("blunder=-0.1", "blunder is a probability"),
        ("best=nan", "probability"),
        ("best=80%", "not '80%'"),
        ("best=0,8", "with a point"),
        ("speed=1", "no setting 'speed'"),
        ("best=1,best=0", "twice"),
        ("alone", "only an evaluator"),
        ("nobody", "'nobody' is not one of"),
    ],
)
def test_a_bad_bot_is_refused_with_its_reason(text, reason):
    with pytest.raises(TazlabError, match=reason):
        as_bot(text)


def test_a_bot_is_named_as_it_can_be_typed():
    assert str(as_bot(" blunder = 0.25, waits,alone")) == "waits,alone,blunder=0.25"


def test_any_text_is_a_bot_or_a_plain_error():
    pieces = [
        "best=",
        "blunder=",
        "alone",
        "waits",
        "evaluator=",
        "acceptance",
        "0.5",
        "nan",
        "1e999",
    ]
    pieces += [*",,,= -1:.\0²", ".py", ".csv", "x" * 300]
    dice, read = random.Random(1), 0
    for _ in range(400):
        with contextlib.suppress(TazlabError):
            read += 0 <= as_bot("".join(dice.choices(pieces, k=dice.randint(1, 4)))).best <= 1
    assert read > 10
