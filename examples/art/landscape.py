"""A mountain path at dusk, in layers of 480x180 that each tile from left to right."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import palette as p
from canvas import Canvas, Mask, shifted

WIDTH, HEIGHT = SIZE = (480, 180)
MIDDLE = WIDTH // 2
VERGE, PATH_TOP, PATH_BOTTOM = 132, 142, 166  # rows; the hero walks along row 152

PLANTS = ("..... ..g.. g.g.g .gg.g", "..... ..... g..g. .g.g.", "..f.. .fyf. ..f.. ..gg. ..g..")

Heights = NDArray[np.float64]


def _noise(at: Heights, seed: int, spacing: int, size: float) -> Heights:
    """Straight runs between random heights, repeating every WIDTH."""
    random, knots = Random(seed), range(0, WIDTH, spacing)
    return np.interp(at, knots, [random.uniform(-size, size) for _ in knots], period=WIDTH)


def _moved(mask: Mask, x: float) -> Mask:
    """Carries a shape drawn about the middle column to column x, wrapping round the edges."""
    return shifted(mask, round(x) - MIDDLE, 0)


def _bands(c: Canvas, mask: Mask, bands: Sequence[tuple[int, p.Color]]) -> None:
    """Each colour from its row down, with a dithered edge."""
    sparse = c.checks() & ((c.y + 0.5) % 2 == 0)
    for row, color in bands:
        edge = (c.y > row - 6) & sparse | (c.y > row - 3) & c.checks() | (c.y > row) & ~sparse
        c.fill(mask & (edge | (c.y > row + 3)), color)


def sky() -> Image.Image:
    c, random = Canvas(SIZE), Random(1)
    _bands(c, ~c.nothing(), [(-9, p.NIGHT), (16, p.INDIGO), (34, p.VIOLET), (50, p.MAUVE),
                             (64, p.ROSE), (77, p.CORAL), (91, p.PEACH)])
    for _ in range(70):
        x, y = random.randrange(WIDTH), int(44 * random.random() ** 1.5)
        c.fill(c.box(x, y, 1, 1), random.choice((p.CREAM, p.PEBBLE, p.MAUVE)))
    moon = c.ellipse((338, 27), 11, 11) & ~c.ellipse((333, 23), 10, 10)
    c.shade(moon, (p.PEACH, p.CREAM, p.CREAM))
    return c.image()


def clouds() -> Image.Image:
    c, random = Canvas(SIZE), Random(4)
    for x, y, length in ((30, 58, 44), (130, 38, 30), (215, 66, 50), (320, 47, 36), (410, 70, 30)):
        cloud = c.stroke([(MIDDLE + dx, y - 1) for dx in (-length, 0, length)], [1, 3, 1])
        for dx in range(-length + 12, length - 8, 11):
            size = 4 + 6 * (1 - abs(dx) / length) * random.uniform(0.3, 1)
            cloud |= c.ellipse((MIDDLE + dx, y + 2 - size * 0.8), size * 1.2, size * 0.9)
        cloud = _moved(cloud & (c.y < y + 1), x)
        body, lit = (p.MAUVE, p.ROSE, p.CORAL, p.PEACH)[y // 15 - 2:][:2]  # lower is brighter
        c.fill(cloud, body)
        c.fill(cloud & ~(shifted(cloud, -3, -2) & shifted(cloud, -2, 0)), lit)
    return c.image()


def peaks() -> Image.Image:
    c = Canvas(SIZE)
    summits = ((20, 58), (232, 66), (420, 74), (110, 62), (168, 40), (292, 72), (462, 50),
               (205, 76), (62, 82), (372, 86))
    for seed, (x, top) in enumerate(summits):
        across, down = c.x - MIDDLE, c.y - top
        rough = (_noise(c.x, seed, 12, 4) + _noise(c.x, seed + 20, 4, 1.2)) * np.minimum(
            abs(across) / 10, 1)
        rock = down > 1.9 * abs(across) ** 0.82 + rough - 1
        lit = across > _noise(c.y, seed + 40, 6, 0.22) * np.minimum(down, 24) - down * 0.12
        gullies = _noise(across - down * 0.7, seed + 60, 4, 1) + down / 70 > 0.85
        snow = down < (72 - top) * 0.6 + _noise(across + down * 0.5, seed + 80, 3, 6)
        for part, color in ((rock, p.VIOLET), (lit & ~gullies, p.MAUVE), (snow, p.STONE),
                            (snow & lit, p.PEACH)):
            c.fill(_moved(rock & part, x), color)
    _bands(c, c.painted(), [(98, p.MAUVE), (110, p.ROSE)])
    return c.image()


def _fir(c: Canvas, x: float, base: float, height: float) -> Mask:
    down = c.y - base + height
    tier = max(height / 5, 3)
    half_width = 0.3 + down * 0.2 + down % tier * 0.36
    return _moved((down > 0) & (abs(c.x - MIDDLE - 0.5) < half_width) & (c.y < base + 4), x)


def _pavilion(c: Canvas, x: int, floor: int) -> None:
    c.fill(c.box(x - 6, floor - 7, 12, 6), p.AMBER)
    c.fill(c.box(x - 2, floor - 7, 4, 6), p.GOLD)
    for dx in (-7, -3, 2, 6):
        c.fill(c.box(x + dx, floor - 8, 1, 8), p.INDIGO)
    roof = [(-13, -10), (-8, -10), (-4, -14), (4, -14), (8, -10), (13, -10), (10, -7), (-10, -7)]
    c.fill(c.polygon([(x + dx, floor + dy) for dx, dy in roof]), p.INDIGO)
    c.fill(c.box(x - 9, floor - 2, 18, 8) | c.box(x - 1, floor - 16, 2, 2), p.INDIGO)


def hills() -> Image.Image:
    c, random = Canvas(SIZE), Random(2)
    turn = c.x / WIDTH * math.tau
    crest = 108 + 7 * np.sin(3 * turn + 4.2) + 5 * np.sin(2 * turn) + _noise(c.x, 3, 8, 1)
    summit = int(np.argmin(crest[0, 280:400])) + 280
    land = c.y > crest
    for x in range(0, WIDTH, 4):
        if abs(x - summit) > 14 and random.random() < 0.55:
            land |= _fir(c, x, crest[0, x], random.randint(4, 8))
    c.fill(land, p.INDIGO)
    _pavilion(c, summit, round(crest[0, summit]))
    _bands(c, land, [(121, p.VIOLET)])
    return c.image()


def forest() -> Image.Image:
    c, random = Canvas(SIZE), Random(5)
    for x in range(0, WIDTH, 6):
        clump = math.sin(x / WIDTH * math.tau * 4 + 1)
        if clump > -0.55:
            x += random.randint(-2, 2)
            tree = _fir(c, x, VERGE, 15 + 12 * clump + random.randint(0, 12))
            c.fill(tree, p.NIGHT)
            c.fill(tree & ~shifted(tree, -1, 1), p.NAVY)
    c.fill(c.y > VERGE - 3 + _noise(c.x, 6, 4, 2), p.NIGHT)
    return c.image()


def _foliage(c: Canvas, random: Random, centre: tuple[float, float], width: int, x: int) -> None:
    """A flat-bottomed pad of needles or leaves, drawn about the middle column and moved to x."""
    pad = c.nothing()
    for dx in range(-width, width + 1, 2):
        rise = 8 * (1 - (dx / width) ** 2)
        for y in (random.uniform(-2, 1), -rise * random.uniform(0.3, 1), -rise / 2):
            pad |= c.ellipse((MIDDLE + centre[0] + dx, centre[1] + y), 3, 2.3)
    ragged = np.rint(_noise(c.x, x, 2, 1.6)) > 0
    c.fill(_moved(pad, x), p.DEEP)
    for depth, color in ((2, p.PINE), (5, p.MOSS)):
        upper = np.where(ragged, shifted(pad, 1, -depth - 1), shifted(pad, 1, -depth))
        c.fill(_moved(pad & upper, x), color)
    c.fill(_moved(pad & ~shifted(pad, -1, 1) & shifted(pad, 1, -4), x), p.LEAF)


def _red_pine(c: Canvas, random: Random, x: int, side: int, scale: float) -> None:
    def at(dx: float, up: float) -> tuple[float, float]:
        return (dx * side * scale, VERGE + 6 - up * scale)

    wood = c.nothing()
    for limb, radii in (
            ([(0, 0), (1, 6), (6, 26), (1, 46), (8, 66), (5, 88)], [6, 4, 3.4, 3, 2.4, 1.5]),
            ([(1, 44), (-12, 54), (-24, 56)], [2, 1.5, 1]),
            ([(7, 60), (20, 64), (30, 70)], [2, 1.4, 1]),
            ([(7, 72), (-10, 78)], [1.5, 1])):
        wood |= c.stroke([(MIDDLE + at(*point)[0], at(*point)[1]) for point in limb], radii)
    wood = _moved(wood & (c.y < VERGE + 7), x)
    c.shade(wood, (p.PEAT, p.SOIL, p.CLAY), 2)
    c.fill(wood & ((c.x + 0.5) % 3 == 0) & ((c.y + 0.5 + (c.x + 0.5) * 4 / 3) % 7 < 3), p.PEAT)
    for dx, up, width in ((-14, 79, 12), (6, 91, 16), (30, 72, 14), (-25, 58, 14)):
        _foliage(c, random, at(dx, up), width, x)


def _tuft(c: Canvas, x: int, base: float, height: float) -> Mask:
    blades = c.nothing()
    for lean, share in ((-0.5, 0.7), (0.1, 1), (0.65, 0.75)):
        tall = height * share
        blade = [(MIDDLE + 0.5 + lean * out, base - up)
                 for out, up in ((2, 0), (tall * 0.5, tall * 0.6), (tall, tall))]
        blades |= c.stroke(blade, [height / 9 + 0.2, height / 14 + 0.3, 0.4])
    return _moved(blades, x)


def ground() -> Image.Image:
    c, random = Canvas(SIZE), Random(7)
    c.fill(c.y > VERGE + _noise(c.x, 8, 2, 1.5), p.PINE)
    c.fill(c.y > VERGE + 5 + _noise(c.x, 9, 2, 2), p.MOSS)
    for x, width in ((20, 10), (150, 12), (168, 6), (290, 8), (440, 12)):
        _foliage(c, random, (0, VERGE + 1), width, x)
    _red_pine(c, random, 96, 1, 1)
    _red_pine(c, random, 410, -1, 0.8)
    path = (c.y > PATH_TOP + _noise(c.x, 10, 20, 1.5) + _noise(c.x, 11, 2, 1)) & (
        c.y < PATH_BOTTOM + _noise(c.x, 12, 20, 1.5) + _noise(c.x, 13, 2, 1.5))
    c.fill(path, p.CLAY)
    c.fill(path & ~shifted(path, 0, 2), p.SOIL)
    c.fill(shifted(path, 0, 1) & ~path, p.LEAF)
    c.fill(c.y > PATH_BOTTOM + 7 + _noise(c.x, 14, 2, 2), p.PINE)
    for _ in range(60):
        y = random.randint(PATH_TOP + 5, PATH_BOTTOM - 4)
        pebble = _moved(c.box(MIDDLE, y, random.randint(1, 5), 1), random.randrange(WIDTH))
        c.fill(shifted(pebble, -1, 1), p.SOIL)
        c.fill(pebble, random.choice((p.FAWN, p.CLAY)))
    for x in range(0, WIDTH, 10):
        y = random.choice((PATH_TOP - 8, PATH_BOTTOM + 1)) + random.randint(-1, 1)
        legend = {"g": p.LEAF, "y": p.GOLD, "f": random.choice((p.CORAL, p.ICE))}
        c.stamp((x + random.randrange(5), y), random.choice(PLANTS), legend, outline=False)
    return c.image()


def grass() -> Image.Image:
    c, random = Canvas(SIZE), Random(9)
    blades = c.y > HEIGHT - 3 + _noise(c.x, 15, 3, 2)
    for x in range(0, WIDTH, 7):
        clump = max(math.sin(x / WIDTH * math.tau * 3 + 2), 0) ** 2
        blades |= _tuft(c, x + random.randrange(5), HEIGHT, random.uniform(4, 9) + 13 * clump)
    c.fill(blades, p.DEEP)
    return c.image()


def layers() -> dict[str, Image.Image]:
    """From far to near."""
    return {draw.__name__: draw() for draw in (sky, clouds, peaks, hills, forest, ground, grass)}


def flattened(stack: Sequence[Image.Image]) -> Image.Image:
    picture = Image.new("RGBA", SIZE)
    for layer in stack:
        picture.alpha_composite(layer)
    return picture
