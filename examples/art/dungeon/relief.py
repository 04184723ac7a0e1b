"""A canvas that has a height at each pixel too, from which its normal map is worked out."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from canvas import Canvas, Mask, grown
from palette import INK, Color

Field = NDArray[np.float64]


def mixed(a: Color, b: Color, share: float) -> Color:
    r, g, blue, alpha = (round(x + (y - x) * share) for x, y in zip(a, b))
    return r, g, blue, alpha


def blurred(field: Field, times: int) -> Field:
    for _ in range(times):
        for axis in (0, 1):
            field = (np.roll(field, 1, axis) + 2 * field + np.roll(field, -1, axis)) / 4
    return field


def noise(size: tuple[int, int], seed: int, softness: int) -> Field:
    """It tiles, and has a mean of 0 and a deviation of 1."""
    field = blurred(np.random.RandomState(seed).random_sample(size[::-1]), softness)
    scaled: Field = (field - field.mean()) / field.std()
    return scaled


def depth_in(mask: Mask, most: int) -> Field:
    """Pixels from the outside: 1 at the edge."""
    depth = np.zeros(mask.shape)
    for _ in range(most):
        depth += mask
        mask = ~grown(~mask)
    return depth


class Relief(Canvas):
    def __init__(self, size: tuple[int, int], origin: tuple[int, int] = (0, 0),
                 lean: float = 0) -> None:
        """What stands upright leans toward the viewer, and so catches light from the south."""
        super().__init__(size, origin)
        self.size = size
        self.height = np.zeros(self.x.shape)
        self.lean = np.full(self.x.shape, float(lean))

    def slab(self, mask: Mask, color: Color, height: float = 0) -> None:
        self.fill(mask, color)
        self.height[mask] = height

    def mound(self, mask: Mask, height: float, bevel: int = 3) -> None:
        self.height[mask] += height * np.sqrt(depth_in(mask, bevel) / bevel)[mask]

    def part(self, mask: Mask, color: Color, height: float = 2, bevel: int = 3) -> None:
        """A rounded piece with an outline, in front of what is there."""
        self.slab(grown(mask), INK)
        self.slab(mask, color)
        self.mound(mask, height, bevel)

    def tint(self, mask: Mask, color: Color, share: float) -> None:
        old = self.pixels[mask, :3]
        self.pixels[mask, :3] = np.round(old + (np.array(color[:3]) - old) * share)

    def normals(self) -> Image.Image:
        def slope(axis: int) -> Field:
            return (np.roll(self.height, -1, axis) - np.roll(self.height, 1, axis)) / 2

        # Green is up, and rows count down.
        normal = np.stack([-slope(1), slope(0) - self.lean, np.ones(self.x.shape)], axis=2)
        normal /= np.linalg.norm(normal, axis=2, keepdims=True)
        pixels = np.zeros_like(self.pixels)
        pixels[..., :3] = np.round(128 + 127 * normal)
        pixels[..., 3] = 255
        pixels[~self.painted()] = 0
        return Image.fromarray(pixels)
