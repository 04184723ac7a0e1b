"""A hipped and gabled roof, whose slopes sag and whose eaves sweep up and out at the corners."""

import numpy as np

from .shapes import Array, Mesh, Numbers, array

HALF_WIDTH, HALF_DEPTH = 5.7, 3.9  # to the eaves
EAVES = 3.42  # their height at the middle of a side
HIP = 2.1  # from the eaves in to the gable
PITCH = 0.3  # between ribs of tiles
THICKNESS = 0.16
LIME = (0.95, 0.93, 0.88)


def on_roof(side: int, along: Numbers, inward: Numbers, above: Numbers = 0) -> Array:
    """Sides go round from the front, and `along` runs to the right as seen from outside."""
    t, d = np.asarray(along), np.asarray(inward)
    x, z = [(t, HALF_DEPTH - d), (HALF_WIDTH - d, -t), (-t, d - HALF_DEPTH),
            (d - HALF_WIDTH, t)][side]
    u, v = abs(x / HALF_WIDTH), abs(z / HALF_DEPTH)
    y = EAVES + 0.3 * d + 0.085 * d ** 2 + 0.62 * (u * v) ** 2.6 + 0.3 * u ** 2 * (1 - v) + above
    return array(x * (1 + 0.05 * v ** 3), y, z * (1 + 0.07 * u ** 3))


def half_length(side: int) -> float:
    return HALF_DEPTH if side % 2 else HALF_WIDTH


def reach(side: int, along: Numbers) -> Array:
    """How far in a slope runs."""
    to_corner = half_length(side) - np.abs(along)
    return np.asarray(np.where(to_corner > HIP, HIP + 0.3 if side % 2 else HALF_DEPTH, to_corner))


def slope(mesh: Mesh, side: int) -> None:
    half = half_length(side)
    inward = np.array([0, 0.5, 1, 1.5, HIP, *([HIP + 0.3] if side % 2 else [2.7, 3.3, HALF_DEPTH])])
    along = np.outer(half - np.minimum(inward, HIP), np.linspace(-1, 1, 21))
    uvs = array(along, inward[:, None] * 1.6)
    top = on_roof(side, along, inward[:, None])
    under = top - [0, THICKNESS, 0]
    mesh.sheet("tiles", top, uvs, (0.7, 0.7, 0.7))
    mesh.sheet("plaster", under[:, ::-1], uvs, (0.8, 0.7, 0.55))
    mesh.sheet("wood", [under[0], top[0]], array([[0], [THICKNESS]], along[0]), (0.6, 0.55, 0.5))

    ribs = int(half / PITCH) - 1
    for at in np.arange(-ribs, ribs + 1) * PITCH:
        end = float(reach(side, at))
        path = on_roof(side, at, np.linspace(-0.04, end, 2 + int(end * 1.5)), 0.025)
        mesh.tube("tiles", path, 0.078, 6, [0.85 + 0.15 * np.sin(at * 37 + side)] * 3)
        mesh.disc("plaster", path[0], path[0] - path[1], 0.078, 6, LIME)


def rafters(mesh: Mesh, side: int) -> None:
    """They fan out towards the corners."""
    half = half_length(side)
    for at in np.linspace(-half + 0.15, half - 0.15, int(half / 0.19)):
        root = np.clip(at, 1.9 - half, half - 1.9)
        path = on_roof(side, np.linspace(at, root, 3), [0.12, 1, 1.9], -THICKNESS - 0.06)
        mesh.tube("wood", path, 0.065, 6)
        mesh.disc("plaster", path[0], path[0] - path[1], 0.065, 6, LIME)


def crest(mesh: Mesh, path: Array, height: float) -> None:
    """Stacked tiles on a bed of lime, under a round cap, with an upturned tile at each end."""
    mesh.tube("plaster", path + [0, 0.04, 0], 0.135, 6, LIME, tall=0.7)
    mesh.tube("tiles", path + [0, height / 2, 0], 0.12, 6, (0.7, 0.7, 0.7), tall=height / 0.2)
    mesh.tube("tiles", path + [0, height + 0.03, 0], 0.085, 6)
    for end, before in (path[:2], path[:-3:-1]):
        mesh.disc("plaster", end + [0, height / 2, 0], end - before, 0.135, 8, LIME, height / 0.22)
        mesh.disc("tiles", end + [0, height + 0.08, 0], end - before, 0.12, 8, tall=1.3)


def gable(mesh: Mesh, sign: int) -> None:
    """Boards, under a barge board on each slope."""
    x, inward = sign * (HALF_WIDTH - HIP), np.linspace(HIP, HALF_DEPTH, 6)
    edge = np.concatenate([on_roof(0, x, inward), on_roof(2, -x, inward[-2::-1])])[::sign]
    foot = edge * [1, 0, 1] + [0, edge[0, 1] - 0.1, 0]
    wall = np.array([foot, edge]) - [sign * 0.25, 0.05, 0]
    mesh.sheet("wood", wall, wall[..., :0:-1], (0.55, 0.4, 0.35))
    board = np.array([edge - [0, 0.36, 0], edge])
    mesh.sheet("wood", board, board[..., 1:], normals=(sign, 0, 0))


def roof() -> Mesh:
    mesh = Mesh("roof")
    span = HALF_WIDTH - HIP
    for side in range(4):
        slope(mesh, side)
        rafters(mesh, side)
        inward = np.linspace(0.12, HIP, 8)
        hip = on_roof(side, half_length(side) - inward, inward)
        crest(mesh, hip + np.outer(np.exp(-2.5 * inward), [0, 0.14, 0]), 0.2)
        mesh.tube("wood", hip - [0, 0.3, 0], 0.11, 6, tall=1.4)
        mesh.disc("plaster", hip[0] - [0, 0.3, 0], hip[0] - hip[1], 0.11, 6, LIME, 1.4)
        crest(mesh, on_roof(side // 2 * 2, (span - 0.1) * (-1) ** side,
                            np.linspace(HIP - 0.3, HALF_DEPTH, 6)), 0.24)
    along = np.linspace(-span - 0.05, span + 0.05, 15)
    crest(mesh, on_roof(0, along, HALF_DEPTH, 0.18 * (along / span) ** 4), 0.42)
    for sign in (1, -1):
        gable(mesh, sign)
    return mesh
