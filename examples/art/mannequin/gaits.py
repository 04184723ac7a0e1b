"""Walking and running, keyed to the timing and joint angles that are typical of adults.

A phase runs from 0 to 1, from one strike of the left heel to the next. A foot on the ground is
fixed to it, and rocks from heel to ball; the leg is solved to reach it. In the air the thigh and
knee follow their curves, which are joined smoothly to the angles that the ground imposed.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .curves import cycle, ease, eased, spline, swing
from .rig import BONE, LEFT, SIDES, Foot, Pose, planted

Keys = dict[float, float]  # degrees, by the leg's own phase


@dataclass
class Gait:
    seconds: float
    speed: float  # metres a second
    stance: float  # the phase at which the toes leave the ground
    landing: float  # how far ahead of the hips the ankle's footprint is, as the heel strikes
    track: float  # from the middle to each footprint
    toe_out: float
    strike: Keys  # the foot's pitch, as the sole comes down
    push: Keys  # and as the heel rises
    thigh: Keys  # these three are in the air; the thigh's is forward from the vertical
    knee: Keys
    foot: Keys
    drop: float  # of the hips, on average, from standing straight
    bounce: float  # these and the rest are amplitudes
    lowest: float  # the phase at which the hips are
    sway: float
    hip_turn: tuple[float, float]  # with the phase at which the left hip is furthest forward
    hip_list: float
    chest_turn: float
    lean: float
    arm: tuple[float, float]  # these two are the mean and the amplitude
    elbow: tuple[float, float]
    arm_inward: float
    arm_phase: float  # at which the right arm is furthest forward
    grip: float

    @property
    def stride(self) -> float:
        return self.speed * self.seconds

    def trunk(self, phase: float) -> Pose:
        pose, sunk = Pose(), swing(2 * phase, 2 * self.lowest)
        over = swing(phase, self.stance / 2)  # 1 over the left foot
        twist = swing(phase, self.arm_phase - 0.02)
        listing = self.hip_list * (swing(phase, 0.15) + 0.25 * swing(3 * phase, 0.4))
        nod = swing(2 * phase, 2 * self.lowest + 0.15) * self.bounce * 40
        pose.trunk((self.sway * over, -self.drop - self.bounce * sunk, 0),
                   np.array([self.lean + 1, -self.hip_turn[0] * swing(phase, self.hip_turn[1]),
                             listing]),
                   np.array([self.lean + nod, self.chest_turn * twist, -1.2 * over]),
                   np.array([0.3 * self.lean + 0.6 * nod, 0.15 * self.chest_turn * twist, 0]))
        return pose

    def grounded(self, phase: float) -> Foot:
        """The left foot, during its stance."""
        keys = self.strike if phase < max(self.strike) else self.push
        pitch = spline(list(keys), list(keys.values()), max(phase, min(keys)))
        pitch = np.minimum(pitch, 0) if keys is self.strike else np.maximum(pitch, 0)
        return planted(self.track, self.landing - self.stride * phase, self.toe_out, float(pitch))

    @cached_property
    def curves(self) -> list[Keys]:
        """The left thigh, knee and foot as seen from the side, and the ankle's X, all round."""
        thigh, knee, pitch = dict(self.thigh), dict(self.knee), dict(self.foot)
        x = {(1 + self.stance) / 2: self.track + 0.015}  # it passes clear of the other
        for phase in (0, 0.02, self.stance - 0.02, self.stance):
            foot = self.grounded(phase)
            _, y, z = foot.ankle - self.trunk(phase).place("leftUpperLeg")
            half = np.degrees(np.arccos(np.hypot(y, z) / (2 * BONE)))
            thigh[phase], knee[phase] = np.degrees(np.arctan2(z, -y)) + half, 2 * half
            pitch[phase], x[phase] = foot.pitch, foot.ankle[0]
        return [thigh, knee, pitch, x]

    def left_foot(self, phase: float) -> Foot:
        if phase <= self.stance:
            return self.grounded(phase)
        thigh, knee, pitch, x = (cycle(keys, phase) for keys in self.curves)
        bones = np.radians([thigh, thigh - knee])
        _, y, z = self.trunk(phase).place("leftUpperLeg")
        ankle = np.array([x, y - BONE * np.cos(bones).sum(), z + BONE * np.sin(bones).sum()])
        toes = pitch * ease(self.stance + 0.14, self.stance + 0.01, phase)
        lifted = eased({0.8: 0, 0.93: 8, 1: 0}, phase)
        return Foot(ankle, pitch, self.toe_out, float(toes) + lifted)

    def pose(self, phase: float) -> Pose:
        pose = self.trunk(phase)
        for side in SIDES:
            own = (phase if side == LEFT else phase + 0.5) % 1
            foot = self.left_foot(own)
            pose.leg(side, Foot(foot.ankle * (side, 1, 1), foot.pitch, side * foot.yaw, foot.toes))
            # Each part of the arm trails the one that carries it.
            upper, lower, hand = (-swing(own, self.arm_phase + lag) for lag in (0, 0.05, 0.14))
            pose.bend(side, "Shoulder", 0, -0.4 * self.chest_turn * upper, -2)
            pose.arm(side, self.arm[0] + self.arm[1] * upper, 11 + 0.15 * self.arm_inward - upper,
                     self.arm_inward * (1 + 0.5 * upper), self.elbow[0] + self.elbow[1] * lower)
            pose.bend(side, "Hand", -5 * hand, -8, -4)
            pose.grip(side, self.grip)
        return pose


WALK = Gait(
    seconds=1, speed=1.4, stance=0.6, landing=0.335, track=0.07, toe_out=6,
    strike={0: -20, 0.04: -11, 0.08: -2.5, 0.11: 0},
    push={0.29: 0, 0.36: 1.2, 0.43: 5.5, 0.5: 17, 0.55: 36, 0.6: 61},
    thigh={0.7: 8, 0.8: 24, 0.88: 28.5, 0.955: 26.5}, knee={0.7: 65, 0.8: 54, 0.9: 21, 0.965: 6},
    foot={0.65: 66, 0.75: 37, 0.85: 6, 0.95: -20},
    drop=0.025, bounce=0.017, lowest=0.02, sway=0.02, hip_turn=(5, 0), hip_list=3.2,
    chest_turn=4.5, lean=2, arm=(-3, 17), elbow=(24, 12), arm_inward=5, arm_phase=0.01, grip=0.28)

RUN = Gait(
    seconds=0.7, speed=3.6, stance=0.31, landing=0.285, track=0.05, toe_out=4,
    strike={0: -11, 0.025: -4, 0.05: 0},
    push={0.12: 0, 0.17: 3, 0.22: 14, 0.27: 34, 0.31: 55},
    thigh={0.41: -20, 0.52: -6, 0.65: 24, 0.79: 47, 0.9: 40},
    knee={0.42: 47, 0.54: 90, 0.66: 108, 0.79: 80, 0.92: 29},
    foot={0.43: 84, 0.56: 108, 0.68: 88, 0.8: 36, 0.93: -9},
    drop=0.052, bounce=0.036, lowest=0.145, sway=0.01, hip_turn=(6, 0.86), hip_list=3.5,
    chest_turn=11, lean=9, arm=(-10, 33), elbow=(88, 16), arm_inward=13, arm_phase=0.87, grip=0.75)
