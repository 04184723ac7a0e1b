"""Surfaces cut into painted bands, whose vertices are weighted to joints."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from house.shapes import Array, Mesh, Numbers, array, unit

from .curves import ease, spline
from .rig import JOINTS, LEFT, PLACES, SIDES, Pose, named

# From how far along, and an angle round in radians, to a point.
Surface = Callable[[Array, Array], Array]
# From points to each joint's share of them. A limb's joints are named without their side.
Weights = Callable[[Array], dict[str, Array]]
STEP = 1e-3  # of a surface's parameters, over which its normal is measured
SEAM = 0.004  # metres by which the suit lies beneath the shell


@dataclass(frozen=True)
class Paint:
    material: str
    color: tuple[float, float, float]  # in linear light


IVORY = Paint("shell", (0.80, 0.78, 0.73))
ORANGE = Paint("shell", (0.90, 0.21, 0.025))
GLASS = Paint("shell", (0.008, 0.012, 0.02))
SUIT = Paint("suit", (0.045, 0.055, 0.072))


def normals_of(surface: Surface, along: Array, angle: Array) -> Array:
    """Measured a little to each side, so that a pole has one too."""
    def at(t: Array) -> Array:
        return np.asarray(np.cross(surface(t, angle + STEP) - surface(t, angle - STEP),
                                   surface(t + STEP, angle) - surface(t - STEP, angle)))
    return unit(unit(at(along + 2 * STEP) * 1e9) + unit(at(along - 2 * STEP) * 1e9))


class Loft:
    """An upright surface through sections, from the bottom up. Its angle is zero at the front.

    A section is its height, half its width, and the Z of its front and of its back. They are
    ellipses at a squareness of zero.
    """

    def __init__(self, x: float, z: float, sections: Numbers, squareness: float = 0) -> None:
        self.origin, self.squareness = np.array([x, 0, z]), squareness
        self.sections = np.asarray(sections, np.float64)
        self.knots = np.arange(len(self.sections))

    def __call__(self, along: Array, angle: Array) -> Array:
        inside = np.clip(along, 0, self.knots[-1])
        y, half, front, back = np.moveaxis(spline(self.knots, self.sections, inside), -1, 0)
        swell = 1 + self.squareness * np.sin(2 * angle) ** 2
        depth = (front + back) / 2 + (front - back) / 2 * swell * np.cos(angle)
        return np.asarray(array(half * swell * np.sin(angle), y, depth) + self.origin)

    def along(self, height: Numbers) -> Array:
        return np.asarray(np.interp(height, self.sections[:, 0], self.knots))

    def edge(self, front: float, side: float | None = None, back: float | None = None,
             inner: float | None = None) -> Callable[[Array], Array]:
        """A line round it, by its heights. `side` is at +X, and `inner` opposite."""
        outer = front if side is None else side
        rear, within = front if back is None else back, outer if inner is None else inner

        def line(angle: Array) -> Array:
            c, s = np.cos(angle), np.sin(angle)
            return self.along(((front + rear) * c * c + (front - rear) * c
                               + (outer + within) * s * s + (outer - within) * s) / 2)
        return line


def chain(first: str, *links: tuple[str, float, float]) -> Weights:
    """Each link takes over from the joint before it, between two heights."""
    def weights(points: Array) -> dict[str, Array]:
        shares, last = {first: np.ones(len(points))}, first
        for joint, start, end in links:
            shares[joint] = shares[last] * ease(start, end, points[:, 1])
            shares[last], last = shares[last] - shares[joint], joint
        return shares
    return weights


@dataclass
class Skin:
    """The straight figure. For each of the mesh's patches, a weight by vertex and joint."""
    mesh: Mesh = field(default_factory=lambda: Mesh("body"))
    weights: dict[str, list[Array]] = field(default_factory=dict)

    def sheet(self, paint: Paint, points: Array, normals: Array, weights: Weights,
              paired: bool = False) -> None:
        """As Mesh.sheet. One that is paired is on the left, and is mirrored for the right."""
        for side in SIDES if paired else [LEFT]:
            self.mesh.sheet(paint.material, points[:, ::side] * (side, 1, 1), 0, paint.color,
                            normals[:, ::side] * (side, 1, 1))
            flat = points[:, ::side].reshape(-1, 3)
            table = np.zeros((len(flat), len(JOINTS)))
            for joint, share in weights(flat).items():
                table[:, JOINTS.index(named(side, joint))] += share
            self.weights.setdefault(paint.material, []).append(table)

    def bands(self, surface: Surface, sides: int, edges: Sequence[Callable[[Array], Array]],
              bands: Sequence[tuple[Paint, int]], weights: Weights, paired: bool = False) -> None:
        """A band, of so many rows, between each two edges. The shell is bevelled into the suit."""
        angle = np.linspace(0, 2 * np.pi, sides + 1)
        sunk = [paint is SUIT for paint, _ in bands]
        for i, (paint, rows) in enumerate(bands):
            along = np.linspace(edges[i](angle), edges[i + 1](angle), rows + 1)
            depth, lean = np.full(rows + 1, SEAM * sunk[i]), np.zeros(rows + 1)
            for end, sign in ((0, -1), (-1, 1)):
                if not sunk[i] and 0 <= i + sign < len(bands) and sunk[i + sign]:
                    gap = surface(along[end] + STEP, angle) - surface(along[end] - STEP, angle)
                    bevel = 1.5 * SEAM * 2 * STEP / np.linalg.norm(gap, axis=-1)
                    at = 1 if end == 0 else len(along) - 1
                    along = np.insert(along, at, along[end] - sign * bevel, axis=0)
                    depth, lean = np.insert(depth, at, 0), np.insert(lean, at, 0)
                    depth[end], lean[end] = SEAM, sign
            angles = np.broadcast_to(angle, along.shape)
            normals = normals_of(surface, along, angles)
            onward = unit(surface(along + STEP, angles) - surface(along - STEP, angles))
            self.sheet(paint, surface(along, angles) - depth[:, None, None] * normals,
                       unit(normals + lean[:, None, None] * onward), weights, paired)

    def bind(self, pose: Pose) -> None:
        """Moves the vertices from the straight figure into a pose."""
        matrices = np.array([pose.matrix(joint)[:3] for joint in JOINTS])
        matrices[..., 3] -= np.einsum("jab,jb->ja", matrices[..., :3], list(PLACES.values()))
        for material, patches in self.mesh.patches.items():
            for patch, weights in zip(patches, self.weights[material]):
                blend = np.einsum("vj,jab->vab", weights, matrices)
                linear = blend[..., :3]
                patch.positions = np.einsum("vab,vb->va", linear, patch.positions) + blend[..., 3]
                patch.normals = unit(np.einsum("vab,vb->va", linear, patch.normals))
