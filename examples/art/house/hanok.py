"""The house: a stone base, a timber frame three bays wide, a veranda, paper doors and lanterns."""

import numpy as np

from .glb import Json, Node
from .roof import roof
from .shapes import Mesh

POSTS = (-4.05, -1.35, 1.35, 4.05)  # in X
FRONT, WALL, BACK = 2.25, 0.95, -2.25  # in Z: the veranda's posts, the doors, and the rear
BASE, FLOOR, LINTEL, PLATE = 0.6, 1.08, 3.02, 3.6  # heights
DOOR_WIDTH, DOOR_HEIGHT = 0.6, 1.72
DARK = (0.55, 0.48, 0.45)


def lamplight(candela: float, reach: float) -> Json:
    return {"type": "point", "color": [1, 0.58, 0.26], "intensity": candela, "range": reach}


def base() -> Mesh:
    """Two courses of dressed stone, with steps, and a footing for each post."""
    mesh, rng = Mesh("base"), np.random.default_rng(1)
    mesh.box("stone", (0, BASE / 2 - 0.01, 0), (9.9, BASE, 6.3), (0.62, 0.56, 0.48))
    for course, (long, short) in enumerate([(9, 6), (8, 5)]):
        for axis, count, length, out in [(0, long, 10.2, 3.1), (2, short, 5.8, 4.9)]:
            joints = np.linspace(-length / 2, length / 2, count + 1)
            joints[1:-1] += rng.uniform(-0.2, 0.2, count - 1)
            for start, end in zip(joints, joints[1:]):
                for side in (out, -out):
                    order = slice(None, None, -1 if axis else 1)
                    mesh.box("stone", ((start + end) / 2, 0.15 + 0.305 * course, side)[order],
                             (end - start - 0.025, 0.285, rng.uniform(0.37, 0.42))[order],
                             np.array([1, 0.96, 0.9]) * rng.uniform(0.62, 1))
    for step in (1, 2):
        mesh.box("stone", (0, 0.1 * step, 4.28 - 0.38 * step), (2.2, 0.2 * step, 0.42))
    mesh.pebble("stone", (0, BASE + 0.1, FRONT + 0.45), (1.4, 0.24, 0.42), rng, 0.8)
    for x in POSTS:
        for z in (FRONT, BACK):
            mesh.lathe("stone", (x, BASE, z), [(0.27, 0), (0.25, 0.14), (0.2, 0.2), (0, 0.2)], 8)
    return mesh


def frame() -> Mesh:
    mesh = Mesh("frame")
    for x in POSTS:
        mesh.tube("wood", [(x, y, FRONT) for y in (BASE, 1.8, PLATE)], [0.13, 0.14, 0.115], 12)
        for z in (WALL, BACK):
            mesh.box("wood", (x, (BASE + PLATE) / 2, z), (0.22, PLATE - BASE, 0.22))
        mesh.box("wood", (x, PLATE - 0.06, 0), (0.2, 0.28, 2 * FRONT + 0.7))
        mesh.box("wood", (x, PLATE - 0.3, FRONT), (0.7, 0.12, 0.1), DARK)
    for z in (FRONT, WALL, BACK):
        mesh.box("wood", (0, PLATE - 0.14, z), (8.7, 0.2, 0.13))
        mesh.tube("wood", [(-4.4, PLATE + 0.08, z), (4.4, PLATE + 0.08, z)], 0.12)
    for height in (FLOOR + 0.08, LINTEL):
        for z in (WALL, BACK):
            mesh.box("wood", (0, height, z), (8.1, 0.18, 0.16))
        for x in (POSTS[0], POSTS[-1]):
            mesh.box("wood", (x, height, (WALL + BACK) / 2), (0.16, 0.18, WALL - BACK))
    return mesh


def walls() -> Mesh:
    mesh = Mesh("walls")
    mesh.box("plaster", (0, (BASE + 3.9) / 2, (WALL + BACK) / 2),
             (8.16, 3.9 - BASE, WALL - BACK + 0.06))
    return mesh


def veranda() -> Mesh:
    """Boards, with a low rail at each end bay."""
    mesh, rng = Mesh("veranda"), np.random.default_rng(2)
    for x in np.arange(-13, 14) * 0.3:
        mesh.box("wood", (x, FLOOR - 0.03, (FRONT + WALL) / 2), (0.29, 0.06, FRONT - WALL),
                 [rng.uniform(0.7, 1)] * 3)
    mesh.box("wood", (0, FLOOR - 0.08, FRONT), (8.4, 0.18, 0.2), DARK)
    for x in (-2.7, 2.7):
        for height in (0.22, 0.48):
            mesh.box("wood", (x, FLOOR + height, FRONT), (2.6, 0.05, 0.07), DARK)
        for slat in np.linspace(-1.05, 1.05, 8):
            mesh.box("wood", (x + slat, FLOOR + 0.24, FRONT), (0.05, 0.48, 0.05), DARK)
    return mesh


def door() -> Mesh:
    mesh, panel = Mesh("door"), 0.3
    mesh.card("paper", (0, (DOOR_HEIGHT + panel) / 2, 0.01), (DOOR_WIDTH / 2, 0, 0),
              (0, (DOOR_HEIGHT - panel) / 2, 0))
    mesh.box("wood", (0, panel / 2, 0), (DOOR_WIDTH, panel, 0.03))
    for side in (-1, 1):
        mesh.box("wood", (side * (DOOR_WIDTH / 2 - 0.025), DOOR_HEIGHT / 2, 0),
                 (0.046, DOOR_HEIGHT, 0.06), DARK)
    for height in (0.03, panel, DOOR_HEIGHT - 0.03):
        mesh.box("wood", (0, height, 0), (DOOR_WIDTH - 0.02, 0.06, 0.055), DARK)
    mesh.disc("brass", (0, panel / 2, 0.02), (0, 0, 1), 0.04)
    return mesh


def doors() -> list[Node]:
    leaf, sill = door(), FLOOR + 0.19
    places = [((bay + n * DOOR_WIDTH, sill, WALL + 0.06), 0) for bay in (-2.7, 0, 2.7)
              for n in ((-0.5, 0.5) if bay else (-1.5, -0.5, 0.5, 1.5))]
    places += [((side * 4.11, sill, -0.65 + n * DOOR_WIDTH), side * 90)
               for side in (-1, 1) for n in (-0.5, 0.5)]
    places += [((n * DOOR_WIDTH, sill, BACK - 0.06), 180) for n in (-0.5, 0.5)]
    return [Node(f"door {n + 1}", leaf, at, yaw) for n, (at, yaw) in enumerate(places)]


def lanterns() -> list[Node]:
    """Of silk, red above and blue below. Each one's origin is its flame."""
    mesh = Mesh("lantern")
    mesh.lathe("lamp", (0, 0, 0), [(0.11, -0.2), (0.17, -0.1), (0.18, 0), (0.17, 0.1), (0.11, 0.2)])
    mesh.lathe("paint", (0, 0, 0), [(0.13, 0.18), (0.11, 0.25), (0.008, 0.26), (0.008, 0.8)], 8,
               (0.5, 0.02, 0.02))
    mesh.lathe("paint", (0, 0, 0), [(0.03, -0.45), (0.008, -0.26), (0.11, -0.25), (0.13, -0.18)], 8,
               (0.02, 0.06, 0.35))
    return [Node(f"lantern {n + 1}", mesh, (x, 2.72, FRONT + 0.3), light=lamplight(2.5, 7))
            for n, x in enumerate((-2.7, 2.7))]


def hanok() -> Node:
    parts = [Node(mesh.name, mesh) for mesh in (base(), frame(), walls(), veranda(), roof())]
    return Node("hanok", children=[*parts, Node("doors", children=doors()), *lanterns()])
