"""The clips, each a pose for every moment. All but `leap` end as they start."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from .curves import ease, eased, spline, swing, turn
from .gaits import RUN, WALK
from .rig import LEFT, RIGHT, SIDES, Foot, Pose, named, planted

GRAVITY = 9.81  # metres a second, each second
STANDING = 0.004  # metres by which soft knees lower the hips
JUMP_SECONDS, TAKE_OFF, TOUCH_DOWN = 1.4, 0.35, 0.9
LEAP_SECONDS = 0.8


@dataclass
class Clip:
    name: str
    seconds: float
    rate: int  # keys a second
    pose: Callable[[float], Pose]  # by phase, from 0 to 1

    def poses(self) -> list[Pose]:
        steps = round(self.seconds * self.rate)
        return [self.pose(step / steps) for step in range(steps + 1)]


def stance(side: int, pitch: float = 0) -> Foot:
    """Shared by all that stand, so that no foot slides in a fade between them."""
    return planted(0.125 * side, 0.02 * side - 0.025, 9 * side, pitch)


def stand(shift: float, breath: float, look: float = 0, tilt: float = 0) -> Pose:
    """`shift` is 1 with the weight on the left leg, and `breath` is 1 with full lungs."""
    pose = Pose()
    pose.trunk((0.028 * shift, -STANDING - 0.0035 * shift ** 2, 0),
               np.array([1, -2 * shift, 2.4 * shift]),
               np.array([-0.5 - 1.3 * breath, 1.5 * shift + 0.15 * look, -1.6 * shift - tilt]),
               np.array([1 - 0.6 * breath, look, 0.5 * shift + tilt]))
    for side in SIDES:
        pose.leg(side, stance(side))
        pose.bend(side, "Shoulder", 0, 0, -2.5 + 1.2 * breath)
        pose.arm(side, -4 - breath, 11 + 1.8 * side * shift - 0.6 * breath, 12, 17 + 1.5 * breath)
        pose.bend(side, "Hand", 0, -10, -5)
        pose.grip(side, 0.3 + 0.02 * breath)
    return pose


def idle(phase: float) -> Pose:
    """Two breaths, while the weight goes to one leg, lingers, and goes to the other."""
    shift = 1.1 * swing(phase, 0.25) + 0.1 * swing(3 * phase, 0.25)
    look = eased({0.12: 0, 0.24: 11, 0.45: 10, 0.6: -8, 0.8: -7, 0.95: 0}, phase)
    pose = stand(shift, swing(2 * phase, 0.25), look)
    pose.blink = sum(eased({at: 0, at + 1 / 90: 1, at + 1 / 30: 0}, phase) for at in (0.1, 0.5))
    return pose


def wave(phase: float) -> Pose:
    """The right hand stays up, so that a layer's fade is what raises and lowers it."""
    upper, lower, hand = (swing(3 * phase, lag) for lag in (0, 0.06, 0.2))
    pose = stand(0.55 + 0.12 * swing(phase), swing(phase, 0.4), -5, 3.5 + 0.5 * upper)
    pose.bend(RIGHT, "Shoulder", 0, 0, 8 + upper)
    pose.arm(RIGHT, 0, 0, 0, 97 + 19 * lower)
    pose.bend(RIGHT, "UpperArm", 0, -28, 62 + 4 * upper)
    pose.twist(RIGHT, "UpperArm", 76)
    pose.twist(RIGHT, "LowerArm", -45)
    pose.bend(RIGHT, "Hand", 0, -35, 6)
    pose.rotations["rightHand"] = turn(-14 * hand) @ pose.rotations["rightHand"]
    pose.grip(RIGHT, 0.03)
    pose.smile = 1
    return pose


def pant(phase: float) -> Pose:
    """Out of breath. How it differs from the start of `idle` can be added to any other clip."""
    pose, breath = idle(0), swing(phase)
    for joint, pitch in (("spine", 11 - breath), ("chest", 13 - 3.5 * breath), ("neck", -2),
                         ("head", -9 + 3 * swing(phase, 0.12))):
        pose.rotations[joint] = pose.rotations[joint] @ turn(pitch)
    for side in SIDES:
        pose.bend(side, "Shoulder", 0, -9, -3 + 3.5 * breath)
        pose.arm(side, 15 - 3 * breath, 10, 12, 16)
    pose.blink = 0.55
    return pose


def jump_height(time: float) -> float:
    """Of the hips: a crouch and a push, a parabola, and a landing at the parabola's speed."""
    flight, tiptoe, tick = TOUCH_DOWN - TAKE_OFF, 0.055, 1e-3
    launch = GRAVITY * flight / 2
    if TAKE_OFF <= time <= TOUCH_DOWN:
        return tiptoe + GRAVITY / 2 * (time - TAKE_OFF) * (TOUCH_DOWN - time)
    keys = {0: 0, tick: 0, 0.19: -0.2, TAKE_OFF - tick: tiptoe - launch * tick, TAKE_OFF: tiptoe,
            TOUCH_DOWN: tiptoe, TOUCH_DOWN + tick: tiptoe - launch * tick, 1.03: -0.19,
            1.12: -0.17, JUMP_SECONDS - tick: 0, JUMP_SECONDS: 0}
    return float(spline(list(keys), list(keys.values()), time))


def jump(phase: float) -> Pose:
    time, pose = phase * JUMP_SECONDS, idle(0)
    height = jump_height(time)
    bow = eased({0: 0, 0.19: 32, 0.4: -2, 0.66: 9, 0.86: 6, 1.08: 27, JUMP_SECONDS: 0}, time)
    pose.trunk((0, height - STANDING, -0.0032 * bow), np.array([1 + 0.75 * bow, 0, 0]),
               np.array([bow - 0.5, 0, 0]), np.array([1 + 0.35 * bow, 0, 0]))
    ahead = eased({0: -4, 0.17: -48, 0.44: 92, 0.84: 12, 1.06: 30, JUMP_SECONDS: -4}, time)
    out = eased({0.3: 11, 0.75: 44, 1.1: 18, JUMP_SECONDS: 11}, time)
    elbow = eased({0.2: 17, 0.46: 78, 0.86: 50, 1.1: 66, JUMP_SECONDS: 17}, time)
    pitch = eased({0.24: 0, 0.37: 46, 0.62: 30, 0.88: 40, 0.99: 0}, time)
    aloft = float(ease(TAKE_OFF, 0.45, time) * ease(TOUCH_DOWN, 0.8, time))
    for side in SIDES:
        foot = stance(side, pitch)
        if TAKE_OFF < time < TOUCH_DOWN:
            tuck = eased({0.38: 0, 0.64: 0.27 if side == LEFT else 0.2, TOUCH_DOWN: 0}, time)
            foot.ankle += (0, height - jump_height(TAKE_OFF) + tuck, (0.2 * side - 0.3) * tuck)
            foot.toes *= 1 - aloft
        pose.leg(side, foot)
        pose.bend(side, "Shoulder", 0, 0, -2.5 + 9 * float(ease(30, 120, ahead)))
        pose.arm(side, ahead, out, 12, elbow)
        pose.grip(side, eased({0: 0.3, 0.25: 0.75, 0.9: 0.5, JUMP_SECONDS: 0.3}, time))
    pose.smile = eased({0.3: 0, 0.5: 1, 0.9: 1, 1.3: 0}, time)
    return pose


def leap(phase: float) -> Pose:
    """A step of the run, off the right foot, with its flight drawn out. It ends as `run` starts."""
    time, take_off = phase * LEAP_SECONDS, RUN.stance * RUN.seconds
    flight = LEAP_SECONDS - take_off
    aloft = max(time - take_off, 0) / flight
    rate, left = flight / RUN.seconds, 0.5 - RUN.stance
    # It leaves and lands at the run's own rate, and lingers in between.
    onward = left * aloft + (rate - left) * ((2 * aloft - 1) ** 7 - (2 * aloft - 1)) / 12
    pose = RUN.pose(0.5 + min(time, take_off) / RUN.seconds + onward)
    pose.offsets["hips"] += (0, GRAVITY / 2 * flight ** 2 * aloft * (1 - aloft), 0)
    spread = np.sin(np.pi * aloft) ** 2
    for side, joint, pitch in ((LEFT, "UpperLeg", -30), (LEFT, "LowerLeg", 28),
                               (RIGHT, "UpperLeg", 10), (RIGHT, "LowerLeg", 15),
                               (LEFT, "UpperArm", 18), (RIGHT, "UpperArm", -35)):
        name = named(side, joint)
        pose.rotations[name] = turn(pitch * spread) @ pose.rotations[name]
    pose.smile = spread
    return pose


def travelling(in_place: Callable[[float], Pose], metres: float, phase: float) -> Pose:
    pose = in_place(phase)
    pose.offsets["root"] = np.array([0, 0, metres * phase])
    return pose


CLIPS = [
    Clip("idle", 6, 15, idle),
    Clip("walk", WALK.seconds, 60, WALK.pose),
    Clip("run", RUN.seconds, 60, RUN.pose),
    Clip("wave", 2, 30, wave),
    Clip("jump", JUMP_SECONDS, 60, jump),
    Clip("pant", 1, 15, pant),
    Clip("walk_forward", WALK.seconds, 60, partial(travelling, WALK.pose, WALK.stride)),
    Clip("run_forward", RUN.seconds, 60, partial(travelling, RUN.pose, RUN.stride)),
    Clip("leap", LEAP_SECONDS, 60, partial(travelling, leap, RUN.speed * LEAP_SECONDS)),
]
