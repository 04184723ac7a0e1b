"""What stands round the house: a pond, a path, stone lanterns, jars, a wall and trees."""

import numpy as np

from . import trees
from .glb import Node
from .hanok import lamplight
from .shapes import Mesh, array

POND_SIZE = (2.3, 1.6)  # its half sides
WATER = 0.17  # height


def pond() -> Mesh:
    """Ringed with rocks, with carp under the water and lily pads on it."""
    mesh, rng = Mesh("pond"), np.random.default_rng(6)
    angle = np.linspace(0, 2 * np.pi, 27)
    shore = array(POND_SIZE[0] * np.sin(angle), 0, POND_SIZE[1] * np.cos(angle))
    shore *= 1 + 0.1 * np.sin(3 * angle + 1)[:, None]
    surface = np.array([shore, 0 * shore])
    mesh.sheet("stone", surface + [0, 0.02, 0], surface[..., ::2], (0.1, 0.14, 0.1), (0, 1, 0))
    mesh.sheet("water", surface + [0, WATER, 0], surface[..., ::2] / 2, normals=(0, 1, 0))
    for at in shore[1:]:
        mesh.pebble("stone", at + [0, 0.1, 0], rng.uniform((0.55, 0.3, 0.5), (0.8, 0.55, 0.7)), rng,
                    0.3)
    for x, z in rng.normal((0.9, -0.2), 0.42, (11, 2)):
        mesh.disc("paint", (x, WATER + rng.uniform(0, 0.01), z), (0, 1, 0), rng.uniform(0.1, 0.19),
                  10, (0.08, rng.uniform(0.18, 0.3), 0.04))
    for x, z, heading in [(-0.9, 0.2, 0.5), (-0.3, 0.6, 2.6), (-0.7, -0.5, 4)]:
        s = np.linspace(0, 0.55, 6)
        mesh.tube("paint", array(x + s * np.cos(heading + s), 0.1, z + s * np.sin(heading + s)),
                  [0.01, 0.055, 0.06, 0.04, 0.015, 0.05], 6, (1, 0.22, 0.02))
    return mesh


def path() -> Mesh:
    mesh, rng = Mesh("path"), np.random.default_rng(7)
    for z in np.arange(4.7, 11, 0.82):
        mesh.pebble("stone", (0.05 * (z - 4.7) ** 2 + rng.uniform(-0.1, 0.1), 0, z),
                    (rng.uniform(0.9, 1.2), 0.13, 0.68), rng, 0.4)
    return mesh


def stone_lantern(name: str, x: float, z: float) -> Node:
    mesh = Mesh("stone lantern")
    for outline in ([(0.36, 0), (0.36, 0.12), (0.2, 0.22), (0.12, 0.26)],
                    [(0.12, 0.2), (0.11, 0.8)],
                    [(0.11, 0.76), (0.29, 0.9), (0.3, 0.97), (0, 0.97)],
                    [(0, 1.3), (0.46, 1.31)],
                    [(0.46, 1.31), (0.45, 1.36), (0.2, 1.46), (0.06, 1.57)],
                    [(0.04, 1.55), (0.09, 1.63), (0.06, 1.7), (0, 1.76)]):
        mesh.lathe("stone", (0, 0, 0), outline, 8)
    mesh.lathe("lamp", (0, 0, 0), [(0.15, 0.97), (0.15, 1.3)], 8)
    for across in (-0.14, 0.14):
        for along in (-0.14, 0.14):
            mesh.box("stone", (across, 1.14, along), (0.09, 0.34, 0.09))
    return Node(name, mesh, (x, 0, z),
                children=[Node(f"{name} flame", position=(0, 1.14, 0), light=lamplight(2, 6))])


def jars() -> Node:
    """For soy sauce and kimchi, on their terrace."""
    terrace, jar = Mesh("terrace"), Mesh("jar")
    terrace.box("masonry", (0, 0.1, 0), (2.5, 0.2, 2))
    jar.lathe("glaze", (0, 0, 0), [(0.22, 0), (0.34, 0.2), (0.42, 0.45), (0.42, 0.6), (0.35, 0.76),
                                   (0.25, 0.84)])
    jar.lathe("glaze", (0, 0, 0), [(0.31, 0.81), (0.32, 0.85), (0.27, 0.92), (0, 0.93)])
    places = [(-0.65, -0.45, 1.1), (0.45, -0.45, 1.25), (-0.8, 0.5, 0.65), (-0.05, 0.45, 0.8),
              (0.75, 0.55, 0.6)]
    return Node("jars", terrace, (7.2, 0, 2.6), children=[
        Node(f"jar {n + 1}", jar, (x, 0.2, z), scale=s) for n, (x, z, s) in enumerate(places)])


def wall() -> Node:
    """Lengths of stone and clay under a little roof, along the back and both sides."""
    mesh, half, height = Mesh("wall"), 1.5, 1.35
    for side in (1, -1):
        face = array([-half * side, half * side], [[0], [height]], 0.2 * side)
        mesh.sheet("masonry", face, face[..., :2] * [1, -1] / half)
        end = array(half * side, [[0], [height + 0.1]], [0.2 * side, -0.2 * side])
        mesh.sheet("masonry", end, end[..., :0:-1] * [1, -1] / half)
        top = array([-half * side, half * side], [[height], [height + 0.2]], [[0.42 * side], [0]])
        mesh.sheet("tiles", top, top[..., ::2] * 2, (0.7, 0.7, 0.7))
        for x in np.arange(-4.5, 5) * 0.3:
            mesh.tube("tiles", [(x, height + 0.01, 0.44 * side), (x, height + 0.2, 0)], 0.06, 6)
            mesh.disc("plaster", (x, height + 0.01, 0.44 * side), (0, -0.4, side), 0.06, 6)
        mesh.disc("plaster", (half * side, height + 0.25, 0), (side, 0, 0), 0.1)
    mesh.tube("tiles", [(-half, height + 0.25, 0), (half, height + 0.25, 0)], 0.1)
    places = [((3.0 * n, 0, -6.0), 0) for n in range(-3, 4)]
    places += [((x, 0, 3 * n - 1.5), 90) for x in (-10.3, 10.3) for n in range(-1, 3)]
    return Node("wall", children=[Node(f"wall {n + 1}", mesh, *at) for n, at in enumerate(places)])


def garden() -> Node:
    return Node("garden", children=[
        Node("pond", pond(), (-4, 0, 7.2)), Node("path", path()), jars(), wall(),
        stone_lantern("west lantern", -1.9, 4.5), stone_lantern("east lantern", 1.9, 4.5),
        Node("maple", trees.maple(), (-7.8, 0, 4.2), 40),
        Node("ginkgo", trees.ginkgo(), (-7.6, 0, -3.8)),
        Node("pine", trees.pine(30), (8, 0, -2.6), 160)])
