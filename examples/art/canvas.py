"""Pixel-art tools: shapes as masks, and a canvas that fills, shades and outlines them.

Coordinates are pixels from the canvas's origin, with y down. Nothing is anti-aliased.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from palette import INK, Color, Ramp

Point = tuple[float, float]
Mask = NDArray[np.bool_]


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    """Wraps round the edges, so that a landscape still tiles."""
    return np.roll(mask, (dy, dx), (0, 1))


def grown(mask: Mask) -> Mask:
    across = shifted(mask, 1, 0) | shifted(mask, -1, 0)
    return mask | across | shifted(mask, 0, 1) | shifted(mask, 0, -1)


def side_by_side(frames: Sequence[Image.Image]) -> Image.Image:
    strip = Image.new("RGBA", (sum(f.width for f in frames), max(f.height for f in frames)))
    left = 0
    for frame in frames:
        strip.paste(frame, (left, 0))
        left += frame.width
    return strip


class Canvas:
    def __init__(self, size: tuple[int, int], origin: tuple[int, int] = (0, 0)) -> None:
        self.origin = origin
        self.pixels = np.zeros((size[1], size[0], 4), np.uint8)
        rows, columns = np.indices((size[1], size[0]))
        # The centre of each pixel.
        self.x: NDArray[np.float64] = columns - origin[0] + 0.5
        self.y: NDArray[np.float64] = rows - origin[1] + 0.5

    def image(self) -> Image.Image:
        return Image.fromarray(self.pixels)

    # ---- Shapes

    def nothing(self) -> Mask:
        return np.zeros(self.x.shape, np.bool_)

    def painted(self) -> Mask:
        return self.pixels[..., 3] > 0

    def checks(self) -> Mask:
        mask: Mask = (self.x + self.y) % 2 == 0
        return mask

    def box(self, left: float, top: float, width: float, height: float) -> Mask:
        return (self.x > left) & (self.x < left + width) & (self.y > top) & (self.y < top + height)

    def ellipse(self, centre: Point, rx: float, ry: float) -> Mask:
        return ((self.x - centre[0]) / rx) ** 2 + ((self.y - centre[1]) / ry) ** 2 <= 1

    def stroke(self, points: Sequence[Point], radii: Sequence[float]) -> Mask:
        """A line through the points, with its own radius at each."""
        mask = self.nothing()
        for (ax, ay), (bx, by), ra, rb in zip(points, points[1:], radii, radii[1:]):
            dx, dy = bx - ax, by - ay
            t = np.clip(((self.x - ax) * dx + (self.y - ay) * dy) / (dx * dx + dy * dy), 0, 1)
            mask |= np.hypot(self.x - ax - t * dx, self.y - ay - t * dy) <= ra + (rb - ra) * t
        return mask

    def polygon(self, points: Sequence[Point]) -> Mask:
        mask = self.nothing()
        for (ax, ay), (bx, by) in zip(points, [*points[1:], points[0]]):
            if ay != by:
                crossing = ax + (self.y - ay) * (bx - ax) / (by - ay)
                mask ^= ((ay > self.y) != (by > self.y)) & (self.x < crossing)
        return mask

    # ---- Paint

    def fill(self, mask: Mask, color: Color) -> None:
        self.pixels[mask] = color

    def shade(self, mask: Mask, ramp: Ramp, depth: int = 1) -> None:
        """Lit from the upper right, where the sun has set."""
        self.fill(mask, ramp[1])
        self.fill(mask & ~shifted(mask, -1, 1), ramp[2])
        self.fill(mask & ~shifted(mask, depth, -depth), ramp[0])

    def solid(self, mask: Mask, ramp: Ramp, depth: int = 1) -> None:
        self.fill(grown(mask), INK)
        self.shade(mask, ramp, depth)

    def stamp(self, corner: Point, rows: str, legend: Mapping[str, Color],
              outline: bool = True) -> None:
        """Pixels written out as text, a word to a row. A full stop is transparent."""
        left, top = round(corner[0]) + self.origin[0], round(corner[1]) + self.origin[1]
        layer = np.zeros_like(self.pixels)
        for y, row in enumerate(rows.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    layer[top + y, left + x] = legend[letter]
        mask = layer[..., 3] > 0
        if outline:
            self.fill(grown(mask), INK)
        self.pixels[mask] = layer[mask]
