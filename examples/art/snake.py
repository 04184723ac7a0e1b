"""A snake in four frames of 100x100.

The bends of its body pass back by a quarter of a wave each frame. Moved forward by as much, every
part of it follows the same track over the ground, as a real snake's does.
"""

import math

from PIL import Image

import palette as p
from canvas import Canvas, Point, grown, shifted, side_by_side

SIZE, ORIGIN = (100, 100), (50, 68)
WAVELENGTH = 32  # pixels: at 0.1 s a frame, the snake travels 80 pixels a second
TAIL, CHEST = -47, 20

LEGEND = {"m": p.MOSS, "g": p.LEAF, "G": p.LIME, "k": p.INK, "w": p.WHITE, "c": p.CREAM,
          "y": p.GOLD, "s": p.TAN, "p": p.CORAL, "r": p.RED}
HEAD = """
    .....GGGG..GGG.....
    ...gGGwwwGGwwwG....
    ..gggwwwkkgwwkk....
    .ggggwwwkkgwwkkG...
    mggggwwwkkgwwkkGGG.
    mgggggwwwggggggggGG
    mggggggggggggggmgmG
    mgggppgkggggggggggg
    mmggggggkkgggggggkk
    .mmggggyyykkkkkkkc.
    ..mmgssyyyyccccc...
"""
TONGUES = ("", "rrr", ".....rr rrrrr.. .....rr", "...r rrr. ...r")


def _spine(phase: float) -> tuple[list[Point], list[float]]:
    """Points from the tip of the tail to the head, and the body's radius at each."""
    points: list[Point] = []
    radii = []
    for x in range(TAIL, CHEST):
        along = (x - TAIL) / (CHEST - TAIL)
        sway = 5 * min(1, 0.25 + (CHEST - x) / 18)
        points.append((x, sway * math.sin((x / WAVELENGTH + phase) * math.tau)))
        radii.append(0.8 + 3.8 * math.sin(min(along * 1.35, 1) * math.pi / 2))
    bob = (round(math.sin(phase * math.tau)), round(math.cos(phase * math.tau)))
    a, d = points[-1], (26 + bob[0], -25 + bob[1])
    b, c = (a[0] + 22, a[1]), (d[0] - 7, d[1] + 12)
    for step in range(1, 31):
        t, u = step / 30, 1 - step / 30
        x_, y_ = (u**3 * a[i] + 3 * u * u * t * b[i] + 3 * u * t * t * c[i] + t**3 * d[i]
                  for i in (0, 1))
        points.append((x_, y_))
        radii.append(4.6 - 0.9 * t)
    return points, radii


def _frame(index: int) -> Image.Image:
    c = Canvas(SIZE, ORIGIN)
    points, radii = _spine(index / 4)
    body = c.stroke(points, radii)
    grounded = (body & (c.x < CHEST)) | c.ellipse((CHEST + 4, 1), 10, 3)
    c.fill(shifted(grown(grounded), 0, 3), p.faded(p.INK, 90))
    c.solid(body, (p.MOSS, p.LEAF, p.LEAF))
    c.fill(body & ~shifted(body, 0, 1), p.LIME)
    belly = body & ~(shifted(body, 0, -2) & (shifted(body, -3, 0) | (c.x < CHEST + 4)))
    c.fill(body & shifted(belly, 0, -1), p.MOSS)
    # Markings keep their place along the body while the bends pass through it.
    for (x, y), radius in list(zip(points, radii))[8:-28:8]:
        spot = (x, round(y - radius * 0.35))
        from_spot = abs(c.x - spot[0]) + abs(c.y - spot[1])
        c.fill(body & (from_spot <= radius * 0.7), p.PINE)
        c.fill(body & (from_spot <= radius * 0.3), p.EMBER)
    c.fill(belly, p.GOLD)
    c.fill(belly & ((c.x + 0.5) % 3 == 0) & (c.x < CHEST + 4), p.AMBER)
    c.fill(belly & ((c.y + 0.5) % 3 == 0) & (c.x > CHEST + 4), p.AMBER)
    x, y = points[-1]
    c.stamp((x - 5, y - 9), HEAD, LEGEND)
    c.fill(body & c.box(x - 5, y + 1, 9, 2) & ~c.box(x - 2, y + 1, 9, 1), p.MOSS)
    c.stamp((x + 14, y - 1 - len(TONGUES[index].split()) // 2), TONGUES[index], LEGEND, False)
    return c.image()


def strip() -> Image.Image:
    return side_by_side([_frame(index) for index in range(4)])
