"""The tiles: stone, water, and what lies or hangs on them. The lights do most of the shading."""

import math
from collections.abc import Callable

import numpy as np

import palette as p
from canvas import Mask, Point, grown, shifted
from dungeon.relief import Relief, blurred, mixed, noise
from dungeon.tiled import Block, Tileset

SIDE = 16
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8  # as corners: the one anticlockwise from that side

PAVING = mixed(p.PEBBLE, p.STONE, 0.45)
BRICK = mixed(p.STONE, p.CLAY, 0.25)
ROOF = mixed(p.NIGHT, p.INK, 0.45)

# Left, top, width and height, in eighths of the floor's pattern, which wraps.
SLABS = ((0, 0, 3, 2), (3, 0, 2, 2), (5, 0, 1, 1), (5, 1, 1, 2), (6, 7, 2, 2), (6, 1, 2, 2),
         (0, 2, 1, 1), (1, 2, 2, 2), (3, 2, 2, 1), (3, 3, 3, 2), (6, 3, 1, 2), (7, 3, 2, 2),
         (1, 4, 2, 1), (0, 5, 2, 2), (2, 5, 2, 3), (4, 5, 1, 1), (5, 5, 3, 2), (4, 6, 1, 1),
         (4, 7, 2, 1), (0, 7, 2, 1))


def _lay(c: Relief, stones: list[tuple[int, int, int, int]], color: p.Color, seed: int) -> None:
    """Worn stones with mortar between."""
    random = np.random.RandomState(seed)
    c.slab(~c.nothing(), mixed(color, p.INK, 0.5))
    chips = noise(c.size, seed, 1) > 1.2
    for left, top, width, height in stones:
        mask = shifted(c.box(0, 0, width - 1, height - 1), left, top)
        corners = shifted((c.box(0, 0, 1, 99) | c.box(width - 2, 0, 1, 99))
                          & (c.box(0, 0, 99, 1) | c.box(0, height - 2, 99, 1)), left, top)
        mask &= ~corners & ~(chips & grown(~mask))
        hue = (p.SLATE, p.SAND, p.MAUVE, p.SLATE)[random.randint(4)]
        c.slab(mask, mixed(color, hue, random.uniform(0.03, 0.24)))
        c.tint(mask & ~shifted(mask, 0, 1), p.CREAM, 0.14)
        c.tint(mask & ~shifted(mask, 0, -1), p.INK, 0.14)
        c.mound(mask, random.uniform(0.8, 1.2), 2)
    wear = noise(c.size, seed + 1, 3)
    c.tint(wear > 1.1, p.INK, 0.07)
    c.height -= 0.3 * (wear > 1.1)


def floor() -> Relief:
    c = Relief((64, 64))
    _lay(c, [(8 * x, 8 * y, 8 * w, 8 * h) for x, y, w, h in SLABS], PAVING, 3)
    return c


def rubble(seed: int) -> Relief:
    c = Relief((SIDE, SIDE))
    random = np.random.RandomState(seed)
    path = [(3.0 + 3 * i, random.uniform(4, 12)) for i in range(4)]
    c.slab(c.stroke(path, [0.4, 0.6, 0.6, 0.3]), p.faded(p.INK, 110), -0.6)
    for radius in (1.9, 1.2, 1.0):
        stone = c.ellipse((random.uniform(3, 13), random.uniform(3, 12)), radius * 1.2, radius)
        c.slab(shifted(stone, 0, 1), p.faded(p.INK, 140))
        c.slab(stone, p.PEBBLE, 1.2)
    return c


def face() -> Relief:
    """The side of a wall, two tiles high."""
    c = Relief((64, 32), lean=0.45)
    _lay(c, [(x + (row * 7) % 16, 2 + 6 * row, width, 6) for row in range(4)
             for x, width in ((0, 13), (13, 11), (24, 15), (39, 12), (51, 13))]
         + [(x, 26, 16, 7) for x in range(0, 64, 16)], BRICK, 8)
    c.tint(c.y > 26, p.SLATE, 0.45)
    c.tint(c.y > 31, p.INK, 0.5)
    c.slab(c.y < 2, p.STONE, 2)
    c.tint(c.box(0, 2, 64, 2), p.INK, 0.5)
    return c


def cliff() -> Relief:
    """What the floor stands on, where it ends; it fades into the mist."""
    c = Relief((64, 32), lean=0.5)
    random = np.random.RandomState(2)
    for left in random.permutation(range(0, 64, 4)):
        length, half = random.uniform(16, 32), random.uniform(3.5, 6)
        crag = shifted(c.polygon([(8 - half, 0), (8 + half, 0), (7 + half, length * 0.65),
                                  (8, length), (9 - half, length * 0.7)]), left, 0)
        c.slab(grown(crag), p.NIGHT)
        c.slab(crag, mixed(p.SLATE, p.STONE, random.uniform(0, 0.7)))
        c.mound(crag, 2.5)
    c.pixels[(c.y > 31)] = 0
    for top in (12, 18, 24):
        c.tint(c.y + 2 * c.checks() > top, p.NIGHT, 0.3)
    c.slab(c.y < 5, p.NIGHT)
    c.slab((c.y < 4) & (c.x % 16 > 1), p.STONE, 1)
    c.fill(c.y < 1, p.PEBBLE)
    return c


def _near(c: Relief, sides: int, width: float) -> Mask:
    mask = c.nothing()
    for side, away in ((NORTH, c.y), (EAST, SIDE - c.x), (SOUTH, SIDE - c.y), (WEST, c.x)):
        mask |= (away < width) & bool(sides & side)
    return mask


def _coping(c: Relief, rim: Mask, lip: Mask, shadow: Mask) -> None:
    c.slab(shadow, p.INK)
    c.slab(rim, mixed(p.SLATE, p.STONE, 0.6), 1)
    c.tint(rim & ((c.x % 8 > 7) | (c.y % 8 > 7)) & ~(lip & (c.x + c.y > 30)), p.INK, 0.25)
    c.slab(lip, p.NIGHT)


def top(sides: int) -> Relief:
    """The top of a wall, with a coping on the sides where it ends."""
    c = Relief((SIDE, SIDE))
    c.slab(~c.nothing(), ROOF)
    c.tint(noise(c.size, 5, 2) > 0.9, p.INDIGO, 0.2)
    _coping(c, _near(c, sides, 5), _near(c, sides & ~SOUTH, 1), _near(c, sides, 6))
    return c


def nook(corners: int) -> Relief:
    """The coping at a wall's inner corners."""
    c = Relief((SIDE, SIDE))
    for side, before in ((NORTH, WEST), (EAST, NORTH), (SOUTH, EAST), (WEST, SOUTH)):
        if corners & side:
            _coping(c, *(_near(c, side, width) & _near(c, before, width) for width in (5, 0, 6)))
    return c


def shade(sides: int) -> Relief:
    c = Relief((SIDE, SIDE))
    for width, alpha in ((6, 36), (4, 70), (2, 110)):
        c.fill(_near(c, sides & NORTH, width) | _near(c, sides & ~NORTH, width / 2),
               p.faded(p.INK, alpha))
    return c


def bank(sides: int) -> Relief:
    c = Relief((SIDE, SIDE))
    c.fill(_near(c, sides & NORTH, 11) | _near(c, sides & ~SOUTH, 5), p.faded(p.DEEP, 110))
    c.fill(_near(c, sides & NORTH, 8) | _near(c, sides, 4), p.faded(p.ICE, 120))
    wall = _near(c, sides & NORTH, 7)
    c.slab(wall, p.SLATE)
    c.lean[wall] = 0.6
    c.fill(wall & ((c.x + 4 * (c.y > 5)) % 8 < 1), p.NIGHT)
    c.slab(_near(c, sides, 3), p.NIGHT)
    c.slab(_near(c, sides, 2), mixed(p.PEBBLE, p.SAND, 0.2), 1)
    return c


def kerb(sides: int) -> Relief:
    """Where the floor ends at the chasm."""
    c = Relief((SIDE, SIDE))
    _coping(c, _near(c, sides, 4), _near(c, sides, 1), _near(c, sides, 5))
    return c


def moss(corners: int) -> Relief:
    c = Relief((SIDE, SIDE))
    u, v = c.x / SIDE, c.y / SIDE
    weights = ((1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v)
    lush = 0.17 * noise(c.size, 11, 1) - 0.55
    for bit, weight in enumerate(weights):
        lush += weight * (corners >> bit & 1)
    tufts = noise(c.size, 12 + corners, 1)
    c.fill(lush > -0.12, p.faded(p.PINE, 90))
    c.slab(lush > 0, mixed(p.MOSS, p.LEAF, 0.3), 0.5)
    c.slab((lush > 0.1) & (tufts > 0.6), p.LEAF, 0.9)
    c.slab((lush > 0.2) & (tufts > 1.8), p.LIME, 1.2)
    return c


def water(frame: int) -> Relief:
    """Bright threads run between cells whose centres circle."""
    c = Relief((32, 32))
    random = np.random.RandomState(4)
    distances = []
    for cell in range(9):
        turn = random.uniform(0, math.tau) + frame / 8 * math.tau
        x = (cell % 3 + cell // 3 / 3 + random.uniform(0, 0.6)) * 32 / 3 + 1.8 * math.cos(turn)
        y = (cell // 3 + random.uniform(0, 0.6)) * 32 / 3 + 1.8 * math.sin(turn)
        distances.append(np.hypot((c.x - x + 16) % 32 - 16, 1.5 * ((c.y - y + 16) % 32 - 16)))
    nearest, second = np.sort(distances, axis=0)[:2]
    c.fill(~c.nothing(), mixed(p.NAVY, p.BLUE, 0.55))
    c.fill(second - nearest < 3, mixed(p.NAVY, p.BLUE, 0.8))
    c.fill(second - nearest < 0.9, mixed(p.BLUE, p.AZURE, 0.45))
    c.fill((second - nearest < 0.9) & (nearest > 7.6), mixed(p.AZURE, p.ICE, 0.5))
    c.height = blurred(nearest, 1) * 0.3
    return c


def spout(frame: int) -> Relief:
    """Water that falls from a wall into the tile below it."""
    c = Relief((SIDE, 48))
    c.part(c.ellipse((8, 10), 6.5, 6) | c.box(1.5, 10, 13, 4), p.PEBBLE)
    c.slab(c.ellipse((8, 11), 4, 4.5) & (c.y < 14), p.INK)
    fall = c.box(4, 11, 8, 28) | c.box(3, 24, 10, 15)
    streaks = (c.y - 4 * frame + np.floor(c.x) ** 2 * 5) % 16
    for limit, color in ((16, p.BLUE), (10, p.AZURE), (4, p.ICE)):
        c.slab(fall & (streaks < limit), color)
    ring = c.ellipse((8, 41), 5 + frame, 2.5 + frame)
    c.fill(ring & grown(~ring) & ~fall, p.faded(p.ICE, 220 - 45 * frame))
    for puff in range(5):
        radius = 2.2 + math.sin(puff * 2.4 + frame * math.pi / 2) * 0.8
        c.fill(c.ellipse((3 + puff * 2.5, 39 + puff % 2), radius, radius), p.WHITE)
    return c


def flame(c: Relief, base: Point, size: float, frame: int) -> None:
    """One of four frames."""
    sway, tall = ((0, 2.9), (0.6, 2.4), (0.1, 3.2), (-0.6, 2.5))[frame]
    for share, color in ((1, p.EMBER), (0.72, p.GOLD), (0.4, p.WHITE)):
        r = size * share
        spine = [base, (base[0] - sway * r * 0.3, base[1] - r),
                 (base[0] + sway * r, base[1] - tall * r)]
        mask = c.stroke(spine, [r, r * 0.8, 0.4])
        c.slab(mask, color)
        c.lean[mask] = 0
    c.fill(c.box(base[0] + (1, -2, -1, 2)[frame], base[1] - size * 3.1 - frame, 1, 1), p.GOLD)


def torch(frame: int) -> Relief:
    c = Relief((SIDE, 32))
    c.part(c.box(7, 21, 2, 6), p.CLAY, 1)
    flame(c, (8, 17), 3, frame)
    c.part(c.polygon([(4, 20), (12, 20), (10, 23), (6, 23)]), p.SLATE, 1)
    return c


def banner() -> Relief:
    c = Relief((SIDE, 32), lean=0.4)
    cloth = c.polygon([(2, 5), (14, 5), (14, 28), (8, 23), (2, 28)])
    c.part(cloth, p.AMBER, 0)
    c.fill(~grown(~cloth), mixed(p.WINE, p.RED, 0.4))
    c.stamp((4, 10), "...g.... ..ggg... ..g.g.g. .gg.gggg .g...g.g gggggggg", {"g": p.GOLD}, False)
    c.height += cloth * np.sin(c.x * 1.3) * c.y / 40
    c.part(c.box(1, 4, 14, 1), p.TAN, 1)
    return c


def ivy() -> Relief:
    c = Relief((32, 32), lean=0.3)
    random = np.random.RandomState(6)
    for x in range(3, 30, 3):
        for y in range(2, int(random.uniform(8, 28) * math.sin(x / 10.5)) + 4, 2):
            leaf = c.ellipse((x + random.uniform(-1, 1), y), 1.7, 1.4)
            c.slab(shifted(leaf, 0, 1) & ~c.painted(), p.DEEP)
            c.slab(leaf, (p.MOSS, p.LEAF, p.MOSS)[random.randint(3)], random.uniform(0.5, 1.5))
    return c


def carpet() -> Relief:
    c = Relief((48, SIDE), (24, 8))
    across = abs(c.x)
    c.fill(across < 20, p.faded(p.INK, 120))
    c.slab(across < 19, mixed(p.WINE, p.RED, 0.12), 0.6)
    c.fill((across > 15) & (across < 17), mixed(p.AMBER, p.WINE, 0.25))
    c.fill((across > 12) & (across < 14) & (c.y % 4 < 2), mixed(p.AMBER, p.WINE, 0.6))
    diamond = across + abs(c.y)
    c.fill((diamond == 7) | (diamond < 3), mixed(p.WINE, p.EMBER, 0.35))
    c.height += (across < 19) * noise(c.size, 9, 4) * 0.2
    return c


def bridge(rows: int) -> Relief:
    c = Relief((32, SIDE * rows))
    random = np.random.RandomState(7)
    for left in range(0, 32, 4):
        plank = c.box(left, random.randint(2), 3, SIDE * rows - 1 - random.randint(2))
        c.slab(shifted(plank, 1, 0), p.PEAT)
        c.slab(plank, mixed(p.FAWN, p.CLAY, random.uniform(0, 0.8)), 0.8)
    for y in (2, SIDE * rows - 4):
        c.slab(c.box(0, y + 1, 32, 1), p.SOIL, 1)
        c.slab(c.box(0, y, 32, 1), p.SAND, 1.6)
    return c


def gate() -> Relief:
    c = Relief((48, 32), (24, 0), lean=0.45)
    c.slab(~c.nothing(), p.PEAT)
    c.slab((abs(c.x) % 6 > 1) & (c.y < 31), mixed(p.WINE, p.CLAY, 0.45), 0.6)
    for y in (8, 25):
        c.slab(c.box(-24, y, 48, 3), p.SLATE, 1.2)
        c.slab(c.box(-24, y + 1, 48, 1) & (abs(c.x) % 6 == 3.5), p.GOLD, 2)
    c.part(c.ellipse((0, 18), 5, 5), p.AMBER)
    c.slab(abs(c.x) + abs(c.y - 18) < 4, p.DEEP)
    return c


def plinth() -> Relief:
    """What a prop stands on, so that the cell is solid."""
    c = Relief((SIDE, SIDE))
    _lay(c, [(0, 0, SIDE, SIDE)], mixed(PAVING, p.SLATE, 0.5), 1)
    return c


def tileset() -> Tileset:
    def by_sides(name: str, draw: Callable[[int], Relief], solid: bool = False) -> dict[str, Block]:
        return {f"{name}{sides}": Block([draw(sides)], solid) for sides in range(16)}

    return Tileset("tiles", 1, (SIDE, SIDE), 16, {
        "floor": Block([floor()]),
        "spout": Block([spout(i) for i in range(4)], milliseconds=80),
        "torch": Block([torch(i) for i in range(4)]),
        "bridge": Block([bridge(2)]),
        "ivy": Block([ivy()]),
        "face": Block([face()], solid=True),
        "cliff": Block([cliff()], solid=True),
        "gate": Block([gate()], solid=True),
        "banner": Block([banner()]),
        "carpet": Block([carpet()]),
        "plinth": Block([plinth()], solid=True),
        "water": Block([water(i) for i in range(8)], solid=True, milliseconds=160),
        **by_sides("top", top, solid=True), **by_sides("nook", nook), **by_sides("bank", bank),
        **by_sides("shade", shade), **by_sides("kerb", kerb), **by_sides("moss", moss),
        **{f"rubble{i}": Block([rubble(i)]) for i in range(4)},
    })
