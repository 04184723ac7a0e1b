"""Trees: a bent trunk, boughs, and a cloud of cut-out leaves at the end of each."""

import numpy as np

from .shapes import Array, Mesh, Numbers, array, unit


def cloud(mesh: Mesh, leaves: str, centre: Array, size: Numbers, count: int,
          rng: np.random.Generator) -> None:
    """Its cards are shaded as one rounded mass, darker beneath."""
    for _ in range(count):
        outward = unit(rng.normal(size=3))
        facing = unit(outward / size + rng.normal(0, 0.35, 3) + [0, 0.5, 0])
        right = unit(np.cross(facing, rng.normal(size=3))) * rng.uniform(0.45, 0.65)
        shade = (0.75 + 0.25 * outward[1]) * np.array([1, rng.uniform(0.7, 1), 1])
        mesh.card(leaves, centre + outward * size * rng.uniform(0.5, 1), right,
                  np.cross(facing, right), shade, normal=facing + outward + [0, 0.6, 0])


def tree(name: str, leaves: str, seed: int, height: float, spread: float, boughs: int,
         cloud_size: Numbers, cards: int) -> Mesh:
    mesh, rng = Mesh(name), np.random.default_rng(seed)
    t = np.linspace(0, 1, 11)
    trunk = array(0.07 * np.sin(6 * t) * t + 0.04 * t, t - 0.04, 0.04 * np.sin(5 * t)) * height
    mesh.tube("bark", trunk, height * (0.03 * (1.15 - t) + 0.014 * np.exp(-14 * t)))
    cloud(mesh, leaves, trunk[-1], cloud_size, cards, rng)
    for bough in range(boughs):
        share, s = bough / boughs, np.linspace(0, 1, 5)
        length = spread * (1 - 0.6 * share ** 2) * rng.uniform(0.8, 1.1)
        angle = 2.4 * bough + 0.4 * np.sin(5 * s)
        path = trunk[4 + int(share * 6)] + length * array(
            s * np.cos(angle), 0.5 * s - 0.2 * s ** 2, s * np.sin(angle))
        mesh.tube("bark", path, height * 0.011 * (1.2 - s), 5)
        cloud(mesh, leaves, path[-1] + [0, 0.1, 0], cloud_size, cards, rng)
    return mesh


def pine(cards: int) -> Mesh:
    return tree("pine", "needles", 3, 8, 2.5, 10, (1.15, 0.32, 1.15), cards)


def maple() -> Mesh:
    return tree("maple", "maple leaves", 4, 4.6, 1.8, 11, (0.8, 0.5, 0.8), 24)


def ginkgo() -> Mesh:
    return tree("ginkgo", "ginkgo leaves", 5, 8, 2, 13, (1, 0.9, 1), 28)
