"""Sheets, tubes and boxes as triangles. Lengths are metres, Y is up and the front faces +Z."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Numbers = Array | float | Sequence[Any]
WHITE = (1.0, 1.0, 1.0)


def array(*values: Numbers) -> Array:
    """The values, broadcast together, along a new last axis."""
    return np.asarray(np.stack(np.broadcast_arrays(*values), axis=-1), np.float64)


def unit(vectors: Numbers) -> Array:
    lengths = np.linalg.norm(np.asarray(vectors), axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12))


@dataclass
class Patch:
    positions: Array
    normals: Array
    uvs: Array
    colors: Array
    triangles: NDArray[np.int64]


@dataclass
class Mesh:
    """Patches, by the name of their material."""
    name: str
    patches: dict[str, list[Patch]] = field(default_factory=dict)

    def sheet(self, material: str, points: Numbers, uvs: Numbers, color: Numbers = WHITE,
              normals: Numbers | None = None) -> None:
        """Rows of points. From the front, the rows run to the right and follow each other up."""
        grid = np.asarray(points, np.float64)
        rows, columns, _ = grid.shape
        if normals is None:
            normals = np.cross(np.gradient(grid, axis=1), np.gradient(grid, axis=0))
        corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
        triangles = corner + [0, 1, columns + 1, 0, columns + 1, columns]

        def each(values: Numbers, width: int) -> Array:
            return np.asarray(np.broadcast_to(values, (rows, columns, width)).reshape(-1, width))
        self.patches.setdefault(material, []).append(Patch(
            each(grid, 3), unit(each(normals, 3)), each(uvs, 2), each(color, 3), triangles.ravel()))

    def card(self, material: str, centre: Numbers, right: Numbers, up: Numbers,
             color: Numbers = WHITE, uvs: Numbers | None = None,
             normal: Numbers | None = None) -> None:
        """A flat quad, by its half sides. By default it shows the whole of an image."""
        across, along = np.meshgrid([-1.0, 1.0], [-1.0, 1.0])
        points = across[..., None] * right + along[..., None] * up + centre
        self.sheet(material, points, array(1 + across, 1 - along) / 2 if uvs is None else uvs,
                   color, normal)

    def box(self, material: str, centre: Numbers, size: Numbers,
            color: Numbers = WHITE) -> None:
        """An image covers a square metre, and its grain runs along each face's longer side."""
        halves = np.diag(np.asarray(size, np.float64) / 2)
        for axis in range(3):
            for side in (1, -1):
                right, up = halves[(axis + 1) % 3] * side, halves[(axis + 2) % 3]
                width, height = 2 * abs(right.sum()), 2 * up.sum()
                uvs = array(*np.meshgrid([0, width], [height, 0])) + np.sum(centre) * 1.7
                self.card(material, halves[axis] * side + centre, right, up, color,
                          uvs[..., ::-1] if width > height else uvs)

    def tube(self, material: str, path: Numbers, radius: Numbers, sides: int = 8,
             color: Numbers = WHITE, tall: float = 1) -> None:
        """Open at both ends. `tall` stretches its cross-section upwards."""
        spine = np.asarray(path, np.float64)
        ahead = unit(np.gradient(spine, axis=0))
        upright = abs(unit(spine[-1] - spine[0])[1]) > 0.8
        side = unit(np.cross([0, 0, 1] if upright else [0, 1, 0], ahead))[:, None]
        over = np.cross(ahead[:, None], side)
        turn = np.linspace(0, 1, sides + 1)
        angle = (2 * np.pi * turn - np.pi / 2)[:, None]
        outward = np.cos(angle) * side + np.sin(angle) * over
        ring = (outward + (tall - 1) * np.sin(angle) * over) * np.reshape(radius, (-1, 1, 1))
        run = np.cumsum(np.linalg.norm(np.diff(spine, axis=0, prepend=spine[:1]), axis=1))
        self.sheet(material, spine[:, None] + ring, array(turn, run[:, None]), color, outward)

    def disc(self, material: str, centre: Numbers, facing: Numbers, radius: float,
             sides: int = 8, color: Numbers = WHITE, tall: float = 1) -> None:
        """Closes a tube's end."""
        path = np.outer([0, 0.1 * radius], unit(facing)) + centre
        self.tube(material, path, [radius, 0], sides, color, tall)
        self.patches[material][-1].normals[:] = unit(facing)

    def lathe(self, material: str, base: Numbers, outline: Numbers, sides: int = 16,
              color: Numbers = WHITE) -> None:
        """Turns (radius, height) pairs, from the bottom up, about the vertical."""
        radius, height = np.asarray(outline, np.float64).T[..., None]
        angle = np.linspace(0, 2 * np.pi, sides + 1) + np.pi / sides
        rise, swell = np.gradient(height, axis=0), np.gradient(radius, axis=0)
        self.sheet(material, array(radius * np.sin(angle), height, radius * np.cos(angle)) + base,
                   array(angle / 2 / np.pi, -height - radius), color,
                   array(rise * np.sin(angle), -swell, rise * np.cos(angle)))

    def pebble(self, material: str, centre: Numbers, size: Numbers, rng: np.random.Generator,
               squareness: float = 0.5) -> None:
        """A stone between an egg (0) and a brick (1), a little out of true."""
        turn, rise = np.meshgrid(np.linspace(0, 2 * np.pi, 13), np.linspace(-1.57, 1.57, 7))
        ball = array(np.cos(rise) * np.sin(turn), np.sin(rise), np.cos(rise) * np.cos(turn))
        ball = ball.round(9)  # or the root below would enlarge a rounding error
        solid = np.sign(ball) * abs(ball) ** (1 - squareness)
        solid += 0.16 * (1 - squareness) * np.sin(ball @ rng.normal(0, 1.6, (3, 3)))
        halves = np.asarray(size) / 2
        points = solid * halves + centre
        uvs = array(points[..., 0] + 0.6 * points[..., 2], points[..., 1] + 0.8 * points[..., 2])
        shade = rng.uniform(0.6, 1) * np.array([1, rng.uniform(0.93, 1), rng.uniform(0.85, 0.93)])
        self.sheet(material, points, uvs, shade,
                   np.sign(ball) * abs(ball) ** (1 + 2 * squareness) / halves)
