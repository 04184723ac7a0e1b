"""The skeleton, and poses of it. With no joint turned, it stands straight with hanging arms."""

from dataclasses import dataclass

import numpy as np

from house.shapes import Array, Numbers, unit

from .curves import turn

LEFT, RIGHT = 1, -1  # the sign of X
SIDES = {LEFT: "left", RIGHT: "right"}

# Each joint's parent, and its place in the straight figure, in metres.
TRUNK = {
    "root": ("", (0, 0, 0)),
    "hips": ("root", (0, 0.98, 0)),
    "spine": ("hips", (0, 1.08, -0.005)),
    "chest": ("spine", (0, 1.23, -0.01)),
    "neck": ("chest", (0, 1.51, -0.015)),
    "head": ("neck", (0, 1.61, 0)),
}
LEFT_LIMBS = {
    "Shoulder": ("chest", (0.035, 1.455, -0.01)),
    "UpperArm": ("Shoulder", (0.195, 1.44, -0.01)),
    "LowerArm": ("UpperArm", (0.195, 1.15, -0.01)),
    "Hand": ("LowerArm", (0.195, 0.895, -0.01)),
    "Thumb1": ("Hand", (0.187, 0.868, 0.008)),
    "Thumb2": ("Thumb1", (0.187, 0.812, 0.008)),
    "Index1": ("Hand", (0.195, 0.8, 0.022)),
    "Index2": ("Index1", (0.195, 0.758, 0.022)),
    "Fingers1": ("Hand", (0.195, 0.8, -0.02)),  # the other three
    "Fingers2": ("Fingers1", (0.195, 0.758, -0.02)),
    "UpperLeg": ("hips", (0.092, 0.94, 0)),
    "LowerLeg": ("UpperLeg", (0.092, 0.51, 0)),
    "Foot": ("LowerLeg", (0.092, 0.08, 0)),
    "Toes": ("Foot", (0.092, 0.02, 0.135)),
}
BONE = 0.43  # the length of the thigh, and of the shin
HEEL = np.array([0, -0.08, -0.06])  # the back edge of the sole, from the ankle


def named(side: int, joint: str) -> str:
    return SIDES[side] + joint if joint in LEFT_LIMBS else joint


PARENTS = {name: parent for name, (parent, _) in TRUNK.items()} | {
    named(side, name): named(side, parent)
    for side in SIDES for name, (parent, _) in LEFT_LIMBS.items()}
PLACES = {name: np.array(place, np.float64) for name, (_, place) in TRUNK.items()} | {
    named(side, name): np.multiply(place, (side, 1, 1))
    for side in SIDES for name, (_, place) in LEFT_LIMBS.items()}
JOINTS = list(PARENTS)
BALL = PLACES["leftToes"] - PLACES["leftFoot"]


@dataclass
class Foot:
    """Where a foot is, in the root's space."""
    ankle: Array
    pitch: float  # degrees by which the heel is above the toes
    yaw: float
    toes: float  # degrees by which they bend up


def planted(x: float, z: float, yaw: float, pitch: float = 0) -> Foot:
    """A foot that would be flat with its ankle over (x, z), rocked onto its heel or its ball."""
    pivot = BALL if pitch > 0 else HEEL
    flat = np.array([x, -HEEL[1], z])
    return Foot(flat + (turn(0, yaw) - turn(pitch, yaw)) @ pivot, pitch, yaw, max(pitch, 0))


class Pose:
    """Each joint's offset and rotation from its parent, and the weights of the face's morphs."""

    def __init__(self) -> None:
        self.offsets = {name: PLACES[name] - PLACES.get(PARENTS[name], 0) for name in JOINTS}
        self.rotations = {name: turn() for name in JOINTS}
        self.blink = self.smile = 0.0

    def matrix(self, joint: str) -> Array:
        """From the joint to the model."""
        local = np.eye(4)
        local[:3, :3], local[:3, 3] = self.rotations[joint], self.offsets[joint]
        return self.matrix(PARENTS[joint]) @ local if PARENTS[joint] else local

    def place(self, joint: str) -> Array:
        return self.matrix(joint)[:3, 3]

    def aim(self, joint: str, rotation: Array) -> None:
        """Gives a joint a rotation in the model's space."""
        self.rotations[joint] = self.matrix(PARENTS[joint])[:3, :3].T @ rotation

    def trunk(self, shift: Numbers, hips: Array, chest: Array, head: Array) -> None:
        """Each is pitch, yaw and roll in the model's space. The spine and neck go half way."""
        self.offsets["hips"] = PLACES["hips"] + shift
        for joint, angles in (("hips", hips), ("spine", (hips + chest) / 2), ("chest", chest),
                              ("neck", (chest + head) / 2), ("head", head)):
            self.aim(joint, turn(*angles))

    def bend(self, side: int, joint: str, pitch: float = 0, yaw: float = 0,
             roll: float = 0) -> None:
        """The angles are the left side's, and are mirrored for the right."""
        self.rotations[named(side, joint)] = turn(pitch, side * yaw, side * roll)

    def twist(self, side: int, joint: str, outward: float) -> None:
        """Adds a turn about the bone's own length."""
        name = named(side, joint)
        self.rotations[name] = self.rotations[name] @ turn(0, side * outward)

    def arm(self, side: int, ahead: float, out: float, inward: float, elbow: float) -> None:
        """`inward` twists the upper arm, so that a bent forearm comes across the body."""
        self.bend(side, "UpperArm", -ahead, 0, out)
        self.twist(side, "UpperArm", -inward)
        self.bend(side, "LowerArm", -elbow)

    def grip(self, side: int, closed: float) -> None:
        """From a flat hand at 0 to a fist at 1."""
        self.bend(side, "Thumb1", -42 + 14 * closed, 0, -8 - 24 * closed)
        self.bend(side, "Thumb2", 5 + 45 * closed, 0, -15 * closed)
        for finger, curl in (("Index", closed ** 1.3), ("Fingers", closed)):
            self.bend(side, finger + "1", roll=-80 * curl)
            self.bend(side, finger + "2", roll=-105 * curl)

    def leg(self, side: int, foot: Foot) -> None:
        """Solves the hip and knee for a foot, with the knee a little inside the toes' line."""
        reach = foot.ankle - self.place(named(side, "UpperLeg"))
        length = np.linalg.norm(reach)
        assert length < 2 * BONE, f"the foot is {length - 2 * BONE:.4f} m out of reach"
        half = float(np.degrees(np.arccos(length / (2 * BONE))))
        up, across = unit(-reach), turn(0, 0.6 * foot.yaw)[:, 0]
        ahead = unit(np.cross(across, up))
        line = np.column_stack([np.cross(up, ahead), up, ahead])
        self.aim(named(side, "UpperLeg"), line @ turn(-half))
        self.bend(side, "LowerLeg", 2 * half)
        self.aim(named(side, "Foot"), turn(foot.pitch, foot.yaw))
        self.bend(side, "Toes", -foot.toes)


def rest() -> Pose:
    """An A-pose, with the knees and elbows just bent, to show a solver which way they go."""
    pose = Pose()
    pose.offsets["hips"] = PLACES["hips"] - (0, 0.0015, 0)
    for side in SIDES:
        pose.leg(side, planted(PLACES[named(side, "Foot")][0], 0, 0))
        pose.arm(side, 0, 40, 0, 10)
        pose.grip(side, 0.1)
    return pose
