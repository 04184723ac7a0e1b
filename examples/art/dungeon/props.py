"""What stands on the floor, each with its foot at the middle of its cell's bottom edge."""

import math

import numpy as np

import palette as p
from canvas import grown
from dungeon.relief import Relief, mixed, noise
from dungeon.tiled import Block, Tileset
from dungeon.tiles import flame

CELL = (32, 64)
GRANITE = mixed(p.PEBBLE, p.SAND, 0.25)

# Darkest first.
SLIME = (p.PINE, p.MOSS, p.LEAF, p.LIME)


def _stand(shadow: float) -> Relief:
    c = Relief(CELL, (16, 64), lean=0.45)
    c.fill(c.ellipse((0, -3.5), shadow, 3.5), p.faded(p.INK, 110))
    return c


def _block(c: Relief, half: float, top: float, height: float, lid: float) -> None:
    """A squared stone, of whose top `lid` pixels show."""
    c.part(c.box(-half, top, 2 * half, height), mixed(GRANITE, p.SLATE, 0.45), 1, 1)
    upper = c.box(-half, top, 2 * half, lid)
    c.fill(upper, GRANITE)
    c.lean[upper] = 0


def pillar(broken: bool) -> Relief:
    c = _stand(11)
    _block(c, 7, -13, 11, 7)
    top = -20 - 2 * np.sin(c.x * 0.9) if broken else np.full(c.x.shape, -36.0)
    shaft = (abs(c.x) < 5) & (c.y > top) & (c.y < -9) | c.ellipse((0, -9.5), 5, 2.2)
    c.part(shaft, GRANITE, 0)
    c.height += shaft * np.sqrt(np.maximum(36 - c.x ** 2, 0))
    c.lean[shaft] = 0.45
    c.tint(shaft & np.isin(c.x, (-2.5, 0.5, 3.5)), p.SLATE, 0.3)
    c.tint(shaft & (abs(c.x) > 4), p.SLATE, 0.4)
    c.tint(shaft & (c.y < top + 3), p.CREAM if broken else p.INK, 0.35)
    if not broken:
        _block(c, 7, -45, 10, 6)
    c.tint((c.pixels[..., 0] > 99) & (noise(CELL, 3 + broken, 2) + c.y / 9 > -0.4), p.MOSS, 0.75)
    return c


def brazier(frame: int) -> Relief:
    c = _stand(9)
    _block(c, 5, -8, 6, 3)
    c.part(c.box(-2, -11, 4, 5), p.SLATE, 1)
    bowl = c.ellipse((0, -15), 7, 5.5) & (c.y > -15) | c.ellipse((0, -15), 7, 2.6)
    c.part(bowl, p.CLAY)
    c.fill(c.ellipse((0, -15), 7, 2.6), p.TAN)
    c.fill(c.ellipse((0, -15), 5.5, 1.7), p.WINE)
    flame(c, (0, -18), 4.2, frame)
    return c


def crystal(dark: p.Color, body: p.Color, light: p.Color) -> Relief:
    c = _stand(10)
    for x, y, tilt, length, half in ((0, -7, 0.08, 20, 3.6), (-4, -5, -0.45, 13, 2.8),
                                     (4, -5, 0.5, 14, 2.8), (0, -3, -0.1, 7, 2.2)):
        along = (c.x - x) * math.sin(tilt) - (c.y - y) * math.cos(tilt)
        across = (c.x - x) * math.cos(tilt) + (c.y - y) * math.sin(tilt)
        mask = (along > -1) & (abs(across) < half) & (along + 1.4 * abs(across) < length)
        c.slab(grown(mask), mixed(dark, p.INK, 0.6))
        c.slab(mask, body)
        c.fill(mask & (across > half / 3), dark)
        c.fill(mask & (across < 0) & ((across > -1.1) | (along > length - 5)), light)
        c.height += mask * (half - abs(across)) * 0.4
        c.lean[mask] = 0.1
    return c


def mushrooms() -> Relief:
    c = _stand(7)
    for x, y, radius in ((-1, -11, 4.2), (5, -7, 2.8), (-5, -5, 2.4)):
        c.part(c.box(x - 1, y, 2, radius * 1.4), p.SAND, 1)
        cap = c.ellipse((x, y), radius, radius * 0.9) & (c.y < y + 1)
        c.part(cap, mixed(p.LIME, p.ICE, 0.35), 1.5)
        c.fill(cap & (c.y > y), p.LEAF)
        c.fill(c.box(x - 2, y - 2, 1, 1) & cap | c.box(x + 1, y - 3, 1, 1) & cap, p.WHITE)
    return c


def jar() -> Relief:
    c = _stand(8)
    body = c.ellipse((0, -9), 6.5, 6.5) | c.box(-3, -17, 6, 14)
    c.part(body, mixed(p.CLAY, p.FAWN, 0.4), 4, 6)
    c.tint(body & (abs(c.y + 9 - np.sin(c.x * 1.2)) < 0.7), p.TAN, 0.7)
    c.tint(body & ~c.ellipse((0, -11), 7.5, 6), p.PEAT, 0.4)
    c.part(c.ellipse((0, -16.5), 4.5, 2.2), p.FAWN, 1)
    c.fill(c.ellipse((0, -16.5), 2.8, 1), p.INK)
    return c


def pagoda() -> Relief:
    c = _stand(14)
    _block(c, 11, -13, 11, 6)
    for storey in range(3):
        y, half = -10 - 11 * storey, 6 - storey
        _block(c, half, y - 8, 8, 0)
        c.fill(c.box(-1, y - 5, 2, 4), p.GOLD)
        eave = half + 7
        roof = c.polygon([(-eave, y - 11), (3 - eave, y - 9), (-2, y - 13), (2, y - 13),
                          (eave - 3, y - 9), (eave, y - 11), (eave - 2, y - 6), (2 - eave, y - 6)])
        c.part(roof, GRANITE)
    c.part(c.ellipse((0, -48), 2.4, 3) | c.box(-1, -54, 2, 5), p.GOLD)
    return c


def gatehouse() -> Relief:
    """The left half; the right is its mirror image."""
    c = Relief(CELL, (32, 64), lean=0.45)
    c.part(c.box(-28, -30, 5, 27), p.RED, 2.5)
    c.part(c.box(-29, -4, 7, 3), GRANITE, 1)
    beam = c.box(-29, -33, 29, 5)
    c.part(beam, p.MOSS, 1, 1)
    for phase, color in ((0, p.GOLD), (2, p.RED), (4, p.AZURE), (6, p.RED)):
        c.fill(beam & (abs(c.y + 30.5) < 2) & ((c.x - abs(c.y + 30.5) - phase) % 8 < 1), color)
    sweep = (c.x / 31) ** 4
    roof = (c.x > -31) & (c.y < -34 - 4 * sweep) & (c.y > -47 + np.maximum(-c.x - 24, 0))
    c.part(roof, mixed(p.NAVY, p.STONE, 0.6), 1, 1)
    c.slab(roof & (c.x % 3 < 1), p.NIGHT)
    c.fill(roof & (c.y > -36 - 4 * sweep) & (c.x % 3 > 1), p.PEBBLE)
    c.part((c.x > -26) & (abs(c.y + 47 + 5 * sweep) < 1.2), p.PEBBLE, 1, 1)
    # Outlines wrap round, and the two halves must meet without one.
    c.pixels[:, 0] = 0
    c.height[:, 0] = c.height[:, -1]
    return c


def gem(frame: int) -> Relief:
    c = Relief(CELL, (16, 64))
    y = -12 - round(1.4 * math.sin(frame / 8 * math.tau))
    body = abs(c.x) / 4.6 + np.where(c.y < y, (y - c.y) / 5, (c.y - y) / 7) < 1
    c.part(body, p.GOLD, 1.5)
    turn = np.arcsin(np.clip(c.x / 4.6, -1, 1)) / (math.pi / 2) + frame / 4
    c.fill(body & (turn % 2 < 1), p.AMBER)
    c.tint(body & (c.y < y), p.WHITE, 0.45)
    c.fill(c.box(-2, y - 2, 1, 2), p.WHITE)
    return c


def slime(frame: int) -> Relief:
    c = _stand(7)
    wide, tall, hop = ((7, 9, 0), (8, 7, 0), (6, 11, 1), (6, 10, 4), (6.5, 9, 3), (8, 8, 0))[frame]
    foot = -4 - hop
    body = c.ellipse((0, foot), wide, tall) & (c.y < foot) | c.ellipse((0, foot), wide, 2.4)
    c.part(body, SLIME[1], 4, 5)
    c.fill(body & c.ellipse((-0.5, foot - tall * 0.5), wide * 0.85, tall * 0.55), SLIME[2])
    c.fill(body & (c.y > foot + 1), SLIME[0])
    c.fill(c.ellipse((-2.5, foot - tall * 0.72), 1.8, 1.1), SLIME[3])
    for x in (-3, 2):
        c.fill(c.box(x, round(foot - tall * 0.45), 1, 3), p.INK)
    return c


def tileset(first: int) -> Tileset:
    return Tileset("props", first, CELL, 10, {
        "pillar": Block([pillar(False)]),
        "stump": Block([pillar(True)]),
        "ice": Block([crystal(p.BLUE, p.AZURE, p.ICE)]),
        "amethyst": Block([crystal(p.MAUVE, mixed(p.ROSE, p.PEBBLE, 0.3), p.CREAM)]),
        "mushrooms": Block([mushrooms()]),
        "jar": Block([jar()]),
        "brazier": Block([brazier(i) for i in range(4)]),
        "gem": Block([gem(i) for i in range(8)]),
        "pagoda": Block([pagoda()]),
        "gatehouse": Block([gatehouse()]),
        "slime": Block([slime(i) for i in range(6)], milliseconds=120),
    }, "bottom")
