"""The designs of mahjong tiles, as paths on a field 100 wide and 120 high. They need no font."""

import math
from collections.abc import Iterable

from .shapes import Stroke

RED, GREEN, BLUE, BLACK = "#b81d24", "#13703a", "#1a4a9e", "#1d2740"
_WHITE, _PINK, _ORANGE, _PURPLE, _GOLD = "#fffdf7", "#d6407f", "#d9660b", "#7d3fb0", "#f2b01e"
_PENS = {"r": RED, "g": GREEN, "b": BLUE}

Point = tuple[float, float]

_NUMERALS = (
    "M14 27Q50 22 86 24",
    "M28 12L72 10M14 37Q50 33 86 35",
    "M24 6L76 4M30 23L70 22M12 42Q50 38 88 40",
    "M18 8L22 42M18 9L82 7L78 42M22 39L78 39M42 9Q42 23 33 28M58 9L58 23Q58 28 69 27",
    "M22 5L78 4M46 5L37 42M24 22L68 21L66 42M12 43L88 42",
    "M46 2L53 8M12 18L88 16M38 28Q32 38 20 44M60 28Q72 34 80 44",
    "M14 24L86 14M42 2L42 35Q42 43 54 43L80 42",
    "M39 11Q36 32 14 43M54 5Q62 32 88 42",
    "M16 16L62 13L59 36Q59 43 70 43L86 42L87 33M40 2Q40 32 14 44",
)
_TEN_THOUSAND = (
    "M16 61L84 60M36 55L38 66M64 55L62 66M28 72L72 72L70 90L30 90ZM29 81L71 81M50 72L50 108"
    "M19 98L19 118M19 99L82 98L81 114Q80 119 73 118M33 111L64 108M62 105L67 112"
)
_WINDS = (
    "M16 24L84 22M25 40L75 39L73 74L27 75ZM26 57L74 56M50 6L50 114"
    "M47 76Q34 96 10 105M53 76Q68 96 91 103",
    "M20 24L80 22M50 6L48 42M15 44L16 110M15 44L85 42L85 103Q85 112 73 109"
    "M37 55L42 66M63 54L57 66M32 70L68 69M30 86L70 85M50 70L50 104",
    "M12 22L88 20M17 48L21 102M17 48L84 46L80 102M21 97L80 96"
    "M41 22L41 56Q40 71 31 78M59 22L59 68Q59 75 71 74",
    "M37 16L37 104M12 48L37 47M9 92L37 78M61 12L61 92Q61 103 72 103L88 102L90 86M87 36Q76 50 62 56",
)
_WHITE_DRAGON = "M15 10L85 10L85 110L15 110Z", "M37 24L63 24L71 32L71 88L63 96L37 96L29 88L29 32Z"
_GREEN_DRAGON = (
    "M18 14L42 13Q32 38 8 50M18 25L27 32M54 8Q66 36 93 47M73 10L63 20M85 22L73 31"
    "M20 56L42 55L41 69L23 70L21 85L43 84Q43 106 37 112L27 108"
    "M59 52Q59 66 52 72M59 52L75 51L75 66Q76 71 88 69M54 82L80 81Q72 104 50 113M57 90Q70 106 91 112"
)
_RED_DRAGON = "M15 38L21 76M15 39L86 37L79 74M21 72L79 71M50 7L50 114"

# For 2 to 9: a size, and each piece as its colour's initial and its middle.
_CIRCLES = (
    (50, "g50,31 b50,89"),
    (40, "b22,22 r50,60 g78,98"),
    (43, "b26,32 g74,32 g26,88 b74,88"),
    (38, "b21,23 g79,23 r50,60 g21,97 b79,97"),
    (35, "g29,18 g71,18 r29,65 r71,65 r29,102 r71,102"),
    (29, "g17,15 g50,28 g83,41 r32,73 r68,73 r32,105 r68,105"),
    (29, "b31,14 b69,14 b31,45 b69,45 b31,76 b69,76 b31,107 b69,107"),
    (31, "b17,21 b50,21 b83,21 r17,60 r50,60 r83,60 g17,99 g50,99 g83,99"),
)
_BAMBOO = (
    (46, "b50,30 g50,90"),
    (46, "b50,30 g26,90 g74,90"),
    (46, "b28,30 g72,30 g28,90 b72,90"),
    (46, "g18,30 b82,30 r50,60 b18,90 g82,90"),
    (46, "g18,30 g50,30 g82,30 b18,90 b50,90 b82,90"),
    (28, "r50,19 g18,60 b50,60 g82,60 g18,101 b50,101 g82,101"),
    (46, "g11,30 g37,30 g63,30 g89,30 b11,90 b37,90 b63,90 b89,90"),
    (28, "g18,19 r50,19 b82,19 g18,60 r50,60 b82,60 g18,101 r50,101 b82,101"),
)


def _lines(lines: Iterable[tuple[Point, Point]]) -> str:
    return "".join(f"M{a:.4g} {b:.4g}L{c:.4g} {d:.4g}" for (a, b), (c, d) in lines)


def _dots(points: Iterable[Point], colour: str, size: float) -> Stroke:
    """A round pen leaves a disc where it hardly moves."""
    return Stroke(_lines(((x, y), (x + 0.1, y)) for x, y in points), colour, size)


def _ring(x: float, y: float, radius: float, count: int) -> list[Point]:
    turns = (math.tau * step / count for step in range(count))
    return [(round(x + radius * math.sin(t)), round(y - radius * math.cos(t))) for t in turns]


def _by_colour(pieces: str) -> dict[str, list[Point]]:
    points: dict[str, list[Point]] = {}
    for piece in pieces.split():
        x, y = map(int, piece[1:].split(","))
        points.setdefault(_PENS[piece[0]], []).append((x, y))
    return points


def _circles(size: int, pieces: str) -> list[Stroke]:
    return [
        _dots(points, pen, share * size)
        for colour, points in _by_colour(pieces).items()
        for pen, share in ((colour, 1), (_WHITE, 0.62), (colour, 0.4))
    ]


def _bamboo(length: int, pieces: str) -> list[Stroke]:
    strokes, half = [], length // 2
    for colour, points in _by_colour(pieces).items():
        stems = _lines(((x, y - half + 3), (x, y + half - 3)) for x, y in points)
        knots = [(x, y + along) for x, y in points for along in (-half, 0, half)]
        joints = _lines(((x - 6, y), (x + 6, y)) for x, y in knots)
        strokes += [Stroke(stems, colour, 12), Stroke(joints, colour, 7)]
    return strokes


def _great_circle() -> list[Stroke]:
    discs = (GREEN, 96), (_WHITE, 60), (RED, 50), (_WHITE, 26), (RED, 14)
    pips = _dots(_ring(50, 60, 39, 12), _WHITE, 9)
    return [*(_dots([(50, 60)], colour, size) for colour, size in discs), pips]


def _bird() -> list[Stroke]:
    """The 1 of bamboo, by custom."""
    return [
        Stroke("M58 72Q80 88 84 114M60 68Q88 76 95 98", RED, 6),
        Stroke("M54 74Q70 94 68 116", BLUE, 6),
        Stroke("M36 78L34 100M47 80L46 100M31 15L36 4M37 17L47 9", RED, 4),
        Stroke("M20 22L3 30L20 35Z", _ORANGE),
        Stroke("M19 32Q8 80 44 83Q62 84 74 72Q64 46 45 32Z", GREEN),
        _dots([(32, 28)], GREEN, 30),
        Stroke("M35 48Q34 72 66 70Q56 50 35 48Z", "#8fd0a5"),
        _dots([(28, 26)], _WHITE, 9),
        _dots([(27, 26)], BLACK, 4),
        Stroke("M8 103L56 101", GREEN, 7),
    ]


def _flower(colour: str, petals: int) -> list[Stroke]:
    return [
        Stroke("M50 60Q46 92 52 116", GREEN, 6),
        Stroke("M49 110Q16 110 10 84Q40 84 49 110ZM51 106Q58 80 91 80Q84 106 51 106Z", GREEN),
        _dots(_ring(50, 41, 24, petals), colour, 150 // petals),
        _dots([(50, 41)], colour, 40),
        _dots([(50, 41)], _WHITE, 26),
        _dots([(50, 41)], _GOLD, 18),
    ]


def _seasons() -> list[list[Stroke]]:
    """A shoot, the sun, a leaf and a snowflake, each over the same waves, since they match."""
    rays = _lines(zip(_ring(50, 44, 30, 12), _ring(50, 44, 41, 12), strict=True))
    arms = _lines(((50, 44), tip) for tip in _ring(50, 44, 39, 6))
    star = _ring(50, 44, 29, 6)
    signs = [
        [
            Stroke("M50 84L50 44", GREEN, 7),
            Stroke("M50 58Q10 60 10 22Q48 20 50 58ZM50 46Q50 6 91 6Q92 46 50 46Z", "#3f9e3a"),
        ],
        [Stroke(rays, _ORANGE, 6), _dots([(50, 44)], _ORANGE, 44), _dots([(50, 44)], _GOLD, 32)],
        [
            Stroke("M24 72Q8 12 86 6Q92 80 24 72Z", "#c2490f"),
            Stroke("M28 68L70 24M42 53L40 34M50 45L68 47", _WHITE, 3),
            Stroke("M14 83L26 70", "#c2490f", 6),
        ],
        [Stroke(arms, BLUE, 6), _dots(star, BLUE, 14), _dots([(50, 44)], BLUE, 20)],
    ]
    wave = "M10 {0}Q20 {1} 30 {0}Q40 {2} 50 {0}Q60 {1} 70 {0}Q80 {2} 90 {0}"
    waves = Stroke("".join(wave.format(y, y - 9, y + 9) for y in (98, 112)), "#1487a8", 6)
    return [[*sign, waves] for sign in signs]


def _designs() -> dict[str, list[Stroke]]:
    white_dragon = [Stroke(_WHITE_DRAGON[0], BLUE, 8), Stroke(_WHITE_DRAGON[1], BLUE, 4)]
    dragons = [white_dragon, [Stroke(_GREEN_DRAGON, GREEN, 7)], [Stroke(_RED_DRAGON, RED, 12)]]
    kinds = {
        "{}m": [[Stroke(path, BLACK, 8), Stroke(_TEN_THOUSAND, RED, 5.5)] for path in _NUMERALS],
        "{}p": [_great_circle(), *(_circles(*design) for design in _CIRCLES)],
        "{}s": [_bird(), *(_bamboo(*design) for design in _BAMBOO)],
        "{}z": [*([Stroke(path, BLACK, 8.5)] for path in _WINDS), *dragons],
        "flower{}": [_flower(_PINK, 5), _flower(_PURPLE, 6), _flower(_ORANGE, 9), _flower(RED, 7)],
        "season{}": _seasons(),
    }
    named = {
        name.format(number): design
        for name, designs in kinds.items()
        for number, design in enumerate(designs, start=1)
    }
    return named | {"flower": named["flower1"], "season": named["season2"]}


DESIGNS = _designs()
