"""A stone lantern, and its flame, glow and sparks. The lights are pale, for a tint to colour."""

import math

from PIL import Image

import palette as p
from aseprite import Frame, Tag
from canvas import Canvas

FIRE_SIZE, FIRE_ORIGIN = (48, 48), (24, 24)


def stone() -> Image.Image:
    """The window, where the flame goes, is at the centre."""
    c = Canvas((32, 48), (16, 24))
    ramp = (p.SLATE, p.STONE, p.PEBBLE)
    c.fill(c.ellipse((0, 20), 13, 2.5), p.faded(p.INK, 90))
    c.solid(c.box(-3, 8, 6, 9), ramp, 2)
    c.solid(c.polygon([(-5, 16), (5, 16), (9, 19), (9, 21), (-9, 21), (-9, 19)]), ramp)
    c.solid(c.box(-7, -6, 14, 11), ramp)
    c.solid(c.polygon([(-9, 5), (9, 5), (9, 7), (5, 9), (-5, 9), (-9, 7)]), ramp)
    c.solid(c.ellipse((0, -16.5), 2.2, 2.8), ramp)
    roof = c.polygon([(-14, -11), (-9, -9), (-3, -14), (3, -14), (9, -9), (14, -11), (11, -6),
                      (-11, -6)])
    c.solid(roof, ramp)
    c.fill(c.box(-4, -4, 8, 8), p.INK)
    c.fill(roof & c.ellipse((-5, -12), 5, 3), p.MOSS)
    c.fill(roof & c.ellipse((-4, -13), 3, 2), p.LEAF)
    c.fill(c.box(-8, 19, 5, 2) | c.box(-6, 18, 2, 1), p.MOSS)
    return c.image()


def _flame(index: int) -> Image.Image:
    c = Canvas(FIRE_SIZE, FIRE_ORIGIN)
    sway, height = ((0, 4), (1, 3), (0, 2.5), (-1, 3.5))[index]
    flame = [(0, 2), (sway * 0.4, -0.5), (sway * 1.5, -height)]
    c.fill(c.box(-4, -4, 8, 8), p.faded(p.SAND, 130))
    c.fill(c.stroke(flame, [2.8, 2, 0.6]) & (c.y < 4), p.CREAM)
    c.fill(c.stroke(flame[:2], [1.4, 0.7]), p.WHITE)
    return c.image()


def _sparks(index: int) -> Image.Image:
    c = Canvas(FIRE_SIZE, FIRE_ORIGIN)
    reach = 21 * (1 - 0.62 ** (index + 1))
    for ray in range(10):
        far = reach * (1 if ray % 2 else 0.7)
        dx, dy = math.cos(ray / 10 * math.tau + 0.2), math.sin(ray / 10 * math.tau + 0.2)
        near, fall = far - max(6 - 1.6 * index, 0.5), index * index * 0.08
        c.fill(c.stroke([(dx * near, dy * near + fall), (dx * far, dy * far + fall)],
                        [0.5, 1.3 - 0.13 * index]), p.WHITE)
    return c.image()


def fire() -> list[Tag]:
    return [Tag("flame", [Frame({"fire": _flame(i)}, 110) for i in range(4)]),
            Tag("sparks", [Frame({"fire": _sparks(i)}, 60) for i in range(6)], repeat=1),
            Tag("out", [Frame({"fire": Image.new("RGBA", FIRE_SIZE)}, 100)])]


def glow() -> Image.Image:
    """Rings of light, to be added to what lies behind."""
    c = Canvas((64, 64), (32, 32))
    for radius, alpha in ((31, 14), (24, 30), (17, 52), (11, 84)):
        c.fill(c.ellipse((0, 0), radius, radius), p.faded(p.WHITE, alpha))
    return c.image()


def firefly() -> Image.Image:
    c = Canvas((7, 7), (3, 3))
    for radius, alpha in ((3.3, 36), (1.1, 150), (0.5, 255)):
        c.fill(c.ellipse((0.5, 0.5), radius, radius), p.faded(p.WHITE, alpha))
    return c.image()
