"""The head: a helmet with a dark visor, on which two eyes and a mouth glow."""

from functools import partial

import numpy as np

from house.shapes import Array, Mesh, array, unit

from .curves import ease
from .rig import PLACES
from .skin import GLASS, IVORY, ORANGE, Skin, chain

CENTRE = np.array([0, 1.681, 0.012])
HALVES = np.array([0.089, 0.119, 0.106])
UNLIT, AHEAD = (0, 0, 0), (0, 0, 1)  # the colour and the normal of what glows
MORPHS = ("blink", "smile")


def skull(direction: Array) -> Array:
    """An egg, whose lower half narrows to a chin that is set forward."""
    x, y, z = np.moveaxis(direction, -1, 0)
    jaw = ease(0.2, -1.3, y)
    full = 1 + 0.1 * (y * z) ** 2 + 0.15 * (x * y) ** 2
    return np.asarray(CENTRE + HALVES * array(x * full * (1 - 0.25 * jaw), y,
                                              z * full * (1 - 0.25 * jaw) + 0.3 * jaw))


def helmet(along: Array, angle: Array) -> Array:
    """From the back of the head at zero to the middle of the face at pi."""
    ring = np.sin(np.clip(along, 0, np.pi))
    return skull(array(ring * np.cos(angle), ring * np.sin(angle), -np.cos(along)))


def visor_edge(margin: float, angle: Array) -> Array:
    """Wide at the eyes, low on the brow, and reaching down to the chin."""
    up = np.sin(angle)
    return np.asarray(np.pi - margin - (1.13 - 0.16 * up - 0.4 * up ** 2 + 0.03 * up ** 3))


def ear(along: Array, angle: Array) -> Array:
    radius = 0.031 * np.cos(np.minimum(along, np.pi / 2))
    return np.asarray(CENTRE + array(0.08 + 0.016 * np.sin(along),
                                     radius * np.cos(angle) - 0.006,
                                     radius * np.sin(angle) - 0.016))


def build(skin: Skin) -> None:
    def level(along: float) -> "partial[Array]":
        return partial(np.full_like, fill_value=along)
    skin.bands(helmet, 24, [level(0), partial(visor_edge, 0), level(np.pi)],
               [(IVORY, 8), (GLASS, 5)], chain("head"))
    skin.bands(ear, 10, [level(0), level(np.pi / 2)], [(ORANGE, 3)], chain("head"), paired=True)


def on_visor(x: Array, y: Array) -> Array:
    """From a point of the face, in fractions of the head's radius, to just above the glass."""
    point = skull(array(x, y, np.sqrt(1 - x * x - y * y)))
    return np.asarray(point + 0.0012 * unit(point - CENTRE) - PLACES["head"])


def face(blink: float = 0, smile: float = 0) -> Mesh:
    """In the space of the head's joint. Each feature is three rows of points."""
    mesh = Mesh("face")
    across, up = np.meshgrid(-np.cos(np.linspace(0, np.pi, 7)), [-1, 0, 1])
    bulge = np.sqrt(1 - across ** 2)
    for side in (-1, 1):
        lid = 0.145 * (1 - 0.88 * blink - 0.45 * smile) * up + 0.07 * smile - 0.03 * blink
        x = 0.38 * side + (0.13 + 0.025 * (blink + smile)) * across
        mesh.sheet("glow", on_visor(x, 0.07 + lid * bulge), 0, UNLIT, AHEAD)
    lips = (0.014 + 0.03 * smile) * up * bulge - (0.03 + 0.07 * smile) * (1 - across ** 2)
    mesh.sheet("glow", on_visor((0.17 + 0.11 * smile) * across, lips - 0.36 + 0.05 * smile), 0,
               UNLIT, AHEAD)
    return mesh
