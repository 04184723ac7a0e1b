"""The figure below the head: ivory shells over a dark suit, which shows wherever it bends."""

import numpy as np

from house.shapes import Array, array, unit

from .curves import ease
from .rig import HEEL, PLACES
from .skin import GLASS, IVORY, ORANGE, SUIT, Loft, Skin, chain, normals_of

ARM_X, _, ARM_Z = PLACES["leftUpperArm"]
LEG_X = PLACES["leftUpperLeg"][0]

TORSO = Loft(0, 0, [
    (0.845, 0, -0.005, -0.005), (0.856, 0.036, 0.045, -0.06), (0.89, 0.105, 0.076, -0.098),
    (0.945, 0.152, 0.09, -0.118), (1.005, 0.154, 0.092, -0.108), (1.06, 0.134, 0.09, -0.084),
    (1.125, 0.123, 0.09, -0.074), (1.2, 0.136, 0.103, -0.087), (1.285, 0.158, 0.122, -0.106),
    (1.365, 0.176, 0.126, -0.116), (1.435, 0.192, 0.098, -0.11), (1.485, 0.176, 0.064, -0.092),
    (1.525, 0.098, 0.046, -0.076), (1.562, 0.056, 0.042, -0.063), (1.64, 0.05, 0.052, -0.05),
], squareness=0.06)
LEG = Loft(LEG_X, 0, [
    (0.06, 0.034, 0.04, -0.04), (0.115, 0.033, 0.035, -0.036), (0.18, 0.035, 0.033, -0.039),
    (0.27, 0.047, 0.04, -0.058), (0.36, 0.057, 0.047, -0.076), (0.44, 0.053, 0.05, -0.061),
    (0.505, 0.052, 0.058, -0.049), (0.57, 0.057, 0.063, -0.051), (0.66, 0.07, 0.079, -0.065),
    (0.76, 0.081, 0.092, -0.08), (0.86, 0.083, 0.092, -0.092), (0.94, 0.076, 0.08, -0.09),
    (0.995, 0.052, 0.055, -0.06), (1.015, 0, 0, 0),
])
ARM = Loft(ARM_X, ARM_Z, [
    (0.875, 0.02, 0.027, -0.027), (0.92, 0.023, 0.029, -0.029), (0.99, 0.031, 0.036, -0.036),
    (1.075, 0.042, 0.046, -0.045), (1.15, 0.038, 0.038, -0.042), (1.21, 0.04, 0.044, -0.044),
    (1.285, 0.048, 0.057, -0.055), (1.36, 0.055, 0.061, -0.061), (1.425, 0.064, 0.07, -0.07),
    (1.472, 0.049, 0.054, -0.054), (1.495, 0, 0, 0),
])
PALM = Loft(ARM_X, ARM_Z, [
    (0.786, 0, 0.02, -0.02), (0.796, 0.013, 0.043, -0.042), (0.83, 0.017, 0.044, -0.043),
    (0.868, 0.02, 0.037, -0.036), (0.9, 0.016, 0.023, -0.023),
], squareness=0.12)
# Each finger's joint, Z, and length from the knuckle.
FINGERS = [("Index", 0.022, 0.083), ("Fingers", 0.001, 0.091), ("Fingers", -0.02, 0.085),
           ("Fingers", -0.04, 0.07)]
# From the heel to the toes: Z, half the width, and the heights of the top and of the sole.
FOOT = np.array([
    (-0.069, 0, 0.04, 0.008), (HEEL[2], 0.027, 0.068, 0), (-0.03, 0.041, 0.096, 0),
    (0.025, 0.041, 0.103, 0), (0.075, 0.046, 0.075, 0), (0.128, 0.051, 0.053, 0),
    (0.138, 0.051, 0.05, 0), (0.175, 0.045, 0.043, 0), (0.2, 0.028, 0.035, 0),
    (0.209, 0, 0.024, 0.004)])
SOLE = 0.016  # its thickness


def torso_weights(points: Array) -> dict[str, Array]:
    shares = chain("hips", ("spine", 1.01, 1.14), ("chest", 1.13, 1.29), ("neck", 1.49, 1.56),
                   ("head", 1.56, 1.63))(points)
    for side, x in (("left", points[:, 0]), ("right", -points[:, 0])):
        collar = 0.8 * shares["chest"] * ease(0.06, 0.18, x) * ease(1.3, 1.44, points[:, 1])
        seat = 0.45 * shares["hips"] * ease(0, 0.11, x) * ease(1.0, 0.88, points[:, 1])
        shares |= {side + "Shoulder": collar, "chest": shares["chest"] - collar,
                   side + "UpperLeg": seat, "hips": shares["hips"] - seat}
    return shares


def torso(skin: Skin) -> None:
    edge = TORSO.edge
    edges = [edge(0.845), edge(0.985, 1.02, 1.005), edge(1.02, 1.05, 1.04),
             edge(1.235, 1.185, 1.2), edge(1.485, 1.535, 1.53), edge(1.64)]
    skin.bands(TORSO, 20, edges, [(SUIT, 4), (ORANGE, 1), (SUIT, 3), (IVORY, 7), (SUIT, 3)],
               torso_weights)


def roundel(skin: Skin) -> None:
    """A crash-test target over the heart."""
    for quarter in range(4):
        angle, radius = np.meshgrid((quarter + np.linspace(0, 1, 4)) * np.pi / 2, [0.027, 0])
        along = TORSO.along(1.375 + radius * np.sin(angle))
        around = 0.43 + radius * np.cos(angle) / 0.165
        normals = normals_of(TORSO, along, around)
        skin.sheet(GLASS if quarter % 2 else ORANGE, TORSO(along, around) + 0.001 * normals,
                   normals, torso_weights)


def legs(skin: Skin) -> None:
    edge = LEG.edge
    edges = [edge(0.06), edge(0.145, 0.135, 0.15), edge(0.475, 0.455, 0.43),
             edge(0.555, 0.565, 0.59), edge(0.83, 0.885, 0.8, 0.775), edge(1.015)]
    weights = chain("UpperLeg", ("LowerLeg", 0.575, 0.445), ("Foot", 0.145, 0.07))
    skin.bands(LEG, 14, edges, [(SUIT, 2), (IVORY, 4), (SUIT, 4), (IVORY, 3), (SUIT, 4)], weights,
               paired=True)


def arms(skin: Skin) -> None:
    """The top of each is a ball about the shoulder, which keeps its shape at any angle."""
    edge = ARM.edge
    edges = [edge(0.875), edge(0.925), edge(1.095, 1.11, 1.12), edge(1.205, 1.19, 1.185),
             edge(1.375, 1.335, 1.375, 1.4), edge(1.495)]
    weights = chain("UpperArm", ("LowerArm", 1.2, 1.1), ("Hand", 0.925, 0.875))
    skin.bands(ARM, 12, edges, [(SUIT, 1), (IVORY, 3), (SUIT, 4), (IVORY, 2), (ORANGE, 6)],
               weights, paired=True)


def digit(skin: Skin, joint: str, z: float, length: float, radius: float, base: float) -> None:
    """It hangs from the first of its two joints, where its radius is `base`."""
    (x, top, _), middle = PLACES[f"left{joint}1"], PLACES[f"left{joint}2"][1]
    rings = [(top - length, 0), (top - length + 0.007, 0.8 * radius), (middle - 0.008, radius),
             (middle + 0.008, radius), (top - 0.004, base), (top + 0.014, 0.6 * base)]
    loft = Loft(x, z, [(y, half, half, -half) for y, half in rings])
    weights = chain("Hand", (joint + "1", top + 0.03, top - 0.004),
                    (joint + "2", middle + 0.014, middle - 0.014))
    skin.bands(loft, 5, [loft.edge(rings[0][0]), loft.edge(rings[-1][0])], [(IVORY, 5)], weights,
               paired=True)


def hands(skin: Skin) -> None:
    skin.bands(PALM, 8, [PALM.edge(0.786), PALM.edge(0.9)], [(IVORY, 4)], chain("Hand"),
               paired=True)
    digit(skin, "Thumb", PLACES["leftThumb1"][2], 0.094, 0.0125, 0.018)
    for joint, z, length in FINGERS:
        digit(skin, joint, z, length, 0.0105, 0.012)


def foot_weights(points: Array) -> dict[str, Array]:
    """All that is ahead of the ball goes with the toes, and so stays flat as the heel rises."""
    toes = ease(0.1, 0.138, points[:, 2])
    return {"Foot": 1 - toes, "Toes": toes}


def feet(skin: Skin) -> None:
    z, half, top, bottom = FOOT.T[..., None]
    arch = np.linspace(0, np.pi, 7)
    upper = array(LEG_X + half * np.cos(arch), SOLE + (top - SOLE) * np.sin(arch) ** 0.8, z)
    across = np.array([-1, -1, 1, 1])
    sole = array(LEG_X + half * across, np.where([0, 1, 1, 0], bottom, SOLE), z)
    normals = unit(np.cross(np.gradient(upper, axis=1), np.gradient(upper, axis=0)))
    normals[0], normals[-1] = (0, 0, -1), unit((0, 0.5, 1))
    for paint, rows in ((IVORY, slice(0, 6)), (SUIT, slice(5, 7)), (IVORY, slice(6, None))):
        skin.sheet(paint, upper[rows], normals[rows], foot_weights, paired=True)
    outward = normals[:, [-1, -1, 0, 0]] * (1, 0, 1) - np.outer([0, 1, 1, 0], (0, 1, 0))
    skin.sheet(ORANGE, sole, unit(outward), foot_weights, paired=True)


def build(skin: Skin) -> None:
    for part in (torso, roundel, legs, arms, hands, feet):
        part(skin)
