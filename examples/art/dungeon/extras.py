"""What is neither a tile nor the hero: the depths of the chasm, the HUD's icons, and palettes."""

import numpy as np
from PIL import Image

import palette as p
from canvas import Canvas, shifted
from dungeon.props import SLIME
from dungeon.relief import mixed, noise

VIEW = (768, 448)


def depths() -> Image.Image:
    """A lake far below, with the stars in it."""
    c = Canvas(VIEW)
    glow = noise(VIEW, 31, 300) + 0.12 * c.checks()
    c.fill(~c.nothing(), mixed(p.INK, p.DEEP, 0.3))
    for level, share in ((-0.5, 0.3), (0.3, 0.6), (1.1, 1)):
        c.fill(glow > level, mixed(p.INK, p.NIGHT, share))
    stars = np.random.RandomState(32).random_sample(c.x.shape)
    bright = stars < 0.0006
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        c.fill(shifted(bright, dx, dy), p.VIOLET)
    for share, color in ((0.008, p.VIOLET), (0.003, p.PEBBLE), (0.0006, p.WHITE)):
        c.fill(stars < share, color)
    return c.image()


def mist() -> Image.Image:
    c = Canvas(VIEW)
    tall = (VIEW[0] // 2, VIEW[1])
    thick = np.repeat(noise(tall, 33, 90) + 0.16 * noise(tall, 34, 5), 2, axis=1)
    for level, color, alpha in ((0.1, p.INDIGO, 70), (0.5, p.INDIGO, 140), (1.0, p.VIOLET, 150),
                                (1.6, p.MAUVE, 140)):
        c.fill(thick + 0.08 * c.checks() > level, p.faded(color, alpha))
    return c.image()


def icons() -> Image.Image:
    c = Canvas((26, 13))
    legend = {"R": p.RED, "r": p.WINE, "W": p.WHITE, "c": p.CORAL, "g": p.GOLD, "a": p.AMBER,
              "l": p.CREAM}
    c.stamp((2, 2), ".RR...RR. RWcR.RRRR RcRRRRRRr RRRRRRRRr .RRRRRRr. ..RRRRr.. ...RRr... "
            "....r....", legend)
    c.stamp((16, 1), "...l... ..llg.. .lWlgg. lllgggg gggaaaa .ggaaa. .ggaaa. ..gaa.. ..gaa.. "
            "...a...", legend)
    return c.image()


def palettes() -> Image.Image:
    """The slime's own colours, and under them a row for each swap."""
    rows = (SLIME, (p.WINE, p.RED, p.EMBER, p.PEACH), (p.INDIGO, p.MAUVE, p.ROSE, p.CREAM))
    return Image.fromarray(np.array(rows, np.uint8))
