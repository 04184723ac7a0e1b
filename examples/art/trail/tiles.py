"""The trail's tiles: rock for each way that its sides can lie open, planks, rubble and plants."""

import numpy as np
from PIL import Image

import palette as p
from canvas import Canvas, shifted, side_by_side

SIDE, COLUMNS = 16, 8
TOP, BOTTOM, LEFT, RIGHT = 1, 2, 4, 8  # open sides, which add up to a rock's id
STONES, PLANK, RUBBLE, PLANTS = 16, 19, 22, 23  # three of each, but for rubble
COUNT = 32


def rock(open_sides: int, stones: int = 0) -> Image.Image:
    c = Canvas((SIDE, SIDE))
    gaps = [gap for side, gap in ((TOP, c.y), (BOTTOM, SIDE - c.y), (LEFT, c.x),
                                  (RIGHT, SIDE - c.x)) if open_sides & side]
    # How far in each pixel lies, with round corners.
    depth = 5 - np.sqrt(sum((np.maximum(5 - gap, 0) ** 2 for gap in gaps), np.zeros_like(c.x)))
    c.fill(depth > 0, p.INK)
    c.fill(depth > 1, p.CLAY)
    c.fill(depth > 2.2, p.SOIL)
    c.fill((depth > 4) & c.checks() | (depth > 4.9), p.PEAT)
    for x, y, radius in ([], [(5, 6, 3)], [(11, 10, 2.5), (4, 4, 1.6)], [(9, 8, 4)])[stones]:
        c.shade(c.ellipse((x, y), radius, radius * 0.7), (p.INK, p.SOIL, p.CLAY))
    if open_sides & TOP:
        fringe = 5 + np.round(1.4 * np.sin(c.x * np.pi / 4) + 0.8 * np.sin(c.x * np.pi * 5 / 8))
        for rise, color in ((-1, p.DEEP), (0, p.MOSS), (2, p.LEAF)):
            c.fill((depth > 1) & (c.y < fringe - rise), color)
        c.fill((depth > 1) & (c.y < 2), p.LIME)
    return c.image()


def plank(part: int) -> Image.Image:
    """Its left end, its middle or its right end."""
    c = Canvas((SIDE, SIDE))
    if part != 1:
        c.solid(c.polygon([(5, 5), (11, 5), (8, 12)]), (p.SOIL, p.CLAY, p.CLAY))
    board = c.box(part == 0, 1, SIDE - (part != 1), 5)
    c.fill(c.box(0, 0, SIDE, 7), p.INK)
    c.fill(board, p.FAWN)
    c.fill(board & (c.y < 2), p.TAN)
    c.fill(board & (c.y > 5) | c.box(3 + 3 * part, 3, 5, 1), p.CLAY)
    return c.image()


def rubble() -> Image.Image:
    c = Canvas((SIDE, SIDE))
    block = c.polygon([(3, 1), (13, 1), (15, 3), (15, 13), (13, 15), (3, 15), (1, 13), (1, 3)])
    c.solid(block, (p.SLATE, p.STONE, p.PEBBLE), 2)
    crack = c.stroke([(9, 1), (7, 6), (10, 9), (7, 15)], [0.6] * 4) | c.stroke(
        [(7, 6), (2, 8)], [0.5] * 2)
    c.fill(shifted(crack, 1, 0) & block, p.PEBBLE)
    c.fill(crack & block, p.INK)
    return c.image()


def plant(kind: int) -> Image.Image:
    c = Canvas((SIDE, SIDE))
    for x, lean, height in ((4, -2, 5), (7, 0, 8), (10, 2, 6), (13, 1, 3)):
        tip = (x + lean, SIDE - height)
        c.fill(c.stroke([(x, SIDE), tip], [1, 0.5]), p.LEAF if lean else p.MOSS)
        if kind and height > 5:
            c.fill(c.ellipse(tip, 1.6, 1.6), (p.CORAL, p.ICE)[kind - 1])
    return c.image()


def page() -> Image.Image:
    tiles = [*map(rock, range(16)), *(rock(0, stones) for stones in (1, 2, 3)),
             *map(plank, range(3)), rubble(), *map(plant, range(3))]
    image = Image.new("RGBA", (COLUMNS * SIDE, COUNT // COLUMNS * SIDE))
    for number, tile in enumerate(tiles):
        image.paste(tile, (number % COLUMNS * SIDE, number // COLUMNS * SIDE))
    return image


def lift() -> Image.Image:
    return side_by_side([plank(part) for part in (0, 1, 1, 2)])
