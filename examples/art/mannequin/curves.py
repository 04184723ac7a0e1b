"""Smooth curves through tables of numbers, and rotations as matrices. Angles are degrees."""

import numpy as np

from house.shapes import Array, Numbers


def spline(knots: Numbers, values: Numbers, at: Numbers) -> Array:
    """A cubic through each knot's value, sloping there as a parabola through its neighbours."""
    x, y = np.asarray(knots, np.float64), np.asarray(values, np.float64)
    slopes = np.gradient(y, x, axis=0)
    i = np.clip(np.searchsorted(x, at, "right") - 1, 0, len(x) - 2)
    shape = np.shape(at) + (1,) * (y.ndim - 1)
    span = np.reshape(x[i + 1] - x[i], shape)
    t = np.reshape(at - x[i], shape) / span
    return np.asarray(y[i] + (y[i + 1] - y[i]) * t * t * (3 - 2 * t)
                      + span * t * (1 - t) * (slopes[i] * (1 - t) - slopes[i + 1] * t))


def cycle(keys: dict[float, float], at: float) -> float:
    """A spline that repeats, through keys from 0 up to 1."""
    knots = sorted(keys)
    return float(spline([knot + lap for lap in (-1, 0, 1) for knot in knots],
                        [keys[knot] for knot in knots] * 3, at % 1))


def ease(start: Numbers, end: Numbers, at: Numbers) -> Array:
    """From 0 at the start to 1 at the end, which may be the lesser."""
    t = np.clip(np.subtract(at, start) / np.subtract(end, start), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def eased(keys: dict[float, float], at: float) -> float:
    """It comes to rest at each key, and so never overshoots one."""
    knots, values = np.array(list(keys)), np.array(list(keys.values()))
    return float(values[0] + np.diff(values) @ ease(knots[:-1], knots[1:], at))


def swing(phase: float, peak: float = 0) -> float:
    """A cosine with a period of 1."""
    return float(np.cos(2 * np.pi * (phase - peak)))


def turn(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Array:
    """Roll about Z, then pitch about X, then yaw about Y.

    Pitch bows the trunk and swings a hanging limb back. Yaw turns to the figure's left, which is
    +X, and roll swings a hanging limb that way.
    """
    angles = np.radians([pitch, yaw, roll])
    (sx, sy, sz), (cx, cy, cz) = np.sin(angles), np.cos(angles)
    return np.asarray(np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
                      @ [[1, 0, 0], [0, cx, -sx], [0, sx, cx]]
                      @ [[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])


def quaternion(rotation: Array) -> Array:
    """As x, y, z, w, for a rotation of less than half a turn."""
    w = np.sqrt(1 + np.trace(rotation)) / 2
    skew = rotation - rotation.T
    return np.array([*skew[[2, 0, 1], [1, 2, 0]] / (4 * w), w])
