"""A second, plain reading of the rules, which takes its shanten from `xiangting`."""

import re
from collections import Counter

from xiangting import PlayerCount, calculate_necessary_tiles, calculate_replacement_number

LABELS = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)]
LABELS += [f"{rank}z" for rank in range(1, 8)]


def tiles(text):
    return [rank + suit for ranks, suit in re.findall(r"(\d+)([mpsz])", text) for rank in ranks]


def shanten(hand):
    return calculate_replacement_number([hand[tile] for tile in LABELS], PlayerCount.FOUR) - 1


def acceptance(hand):
    missing, bits = calculate_necessary_tiles([hand[tile] for tile in LABELS], PlayerCount.FOUR)
    return missing - 1, {tile for kind, tile in enumerate(LABELS) if bits >> kind & 1}


def waits(hand):
    away, accepted = acceptance(hand)
    return accepted if away == 0 else set()


def wall_for(hands, draws=""):
    """A wall that deals `hands` from East on, then `draws`. The other tiles follow in order."""
    fixed = [tiles(hand) for hand in hands]
    spare = Counter(LABELS * 4) - Counter([*sum(fixed, []), *tiles(draws)])
    rest = [tile for copy in range(4) for tile in LABELS if spare[tile] > copy]
    dealt = sum(fixed, [])
    return [*dealt, *rest[: 52 - len(dealt)], *tiles(draws), *rest[52 - len(dealt) :]]


def check_bots_game(game, at_discard=None):
    """Assert every rule, and that no legal win was missed. Returns counts of what happened."""
    *events, ending = game.events()
    assert Counter(game.wall) == Counter(LABELS * 4)
    hands = [Counter(tiles(event["hand"])) for event in events[:4]]
    wall, rivers, facts = list(game.wall[52:]), [[], [], [], []], Counter()
    waiting, riichi, passed = [waits(hand) for hand in hands], [False] * 4, [False] * 4
    takers, drawn, seat, tile = [], None, -1, None
    for event in events[4:]:
        assert not takers, "a ron was missed"
        tile = event["tile"]
        if event["event"] == "draw":
            assert (event["seat"], tile, drawn) == ((seat + 1) % 4, wall.pop(0), None)
            seat, drawn = event["seat"], tile
            hands[seat][tile] += 1
            passed[seat] &= riichi[seat]
            continue
        assert event["seat"] == seat and hands[seat][tile] > 0
        assert drawn not in waiting[seat], "a tsumo was missed"
        if riichi[seat]:
            assert tile == drawn and not event["riichi"]
        elif at_discard:
            at_discard(seat, hands[seat], Counter(sum(rivers, [])), event, len(wall) - 14)
        hands[seat][tile] -= 1
        rivers[seat].append(tile)
        waiting[seat], drawn = waits(hands[seat]), None
        if event["riichi"]:
            assert waiting[seat] and len(wall) >= 14 + 4
            riichi[seat] = True
        for other in [(seat + step) % 4 for step in (1, 2, 3)]:
            if tile in waiting[other]:
                if passed[other] or waiting[other] & set(rivers[other]):
                    facts["furiten"] += 1
                else:
                    takers.append(other)
                passed[other] = True
    held = [game.kept(each) for each in range(4)]
    shown = [game.river(each) for each in range(4)]
    assert Counter(sum(held + shown, wall + [drawn] * bool(drawn))) == Counter(LABELS * 4)
    assert len(wall) >= 14
    if ending["event"] == "exhaustive_draw":
        assert len(wall) == 14 and not takers and drawn is None
        assert ending["ready"] == [each for each in range(4) if waiting[each]]
    else:
        winner = ending["seat"]
        if ending["event"] == "ron":
            assert (winner, ending["from"]) == (takers[0], seat)
            hands[winner][tile] += 1
            facts["deal_ins"] += 1
        else:
            assert (winner, ending["tile"]) == (seat, drawn)
        assert shanten(hands[winner]) == -1 and hands[winner] == Counter(tiles(ending["hand"]))
        facts[f"seat {winner}"] += 1
        facts["turns"] += len(rivers[winner]) + (ending["event"] == "tsumo")
    facts[ending["event"]] += 1
    facts["ready"] += sum(map(bool, waiting))
    return facts
