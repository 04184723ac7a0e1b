"""The hero with the moves of a platformer, and no shadow."""

import math
from dataclasses import replace

import hero
from aseprite import Frame, Tag
from hero import Pose


def run() -> list[Frame]:
    """Two steps of four frames. A planted hoof goes back by 7 pixels a frame: 120 a second."""
    path = [(8, 0), (1, 0), (-6, 0), (-11, -4), (-10, -8), (-4, -8), (5, -8), (11, -4)]
    frames = []
    for i in range(8):
        beat, swing = i % 4, math.cos(i / 8 * math.tau)
        pose = Pose(hips=(0, (-14, -13, -15, -17)[beat]), hooves=(path[i], path[(i + 4) % 8]),
                    hands=((round(-1 - 6 * swing), 7), (round(3 + 6 * swing), 5)), lean=3,
                    nod=(0, 1, 1, 0)[beat], staff=10 - 12 * swing, ear=(-2, 1, 3, 0)[beat], wind=1,
                    flutter=i / 4)
        frames.append(hero.frame(pose, 58, "step" if beat == 0 else ""))
    return frames


def aloft(pose: Pose) -> list[Frame]:
    return [hero.frame(replace(pose, flutter=i / 3), 70) for i in range(3)]


def tags() -> list[Tag]:
    rise = Pose((0, -17), ((-6, -1), (7, -8)), ((-6, 7), (8, 0)), lean=2, staff=-12, ear=5,
                wind=0.3)
    fall = Pose((0, -16), ((-5, -4), (6, -1)), ((-7, 6), (9, -1)), lean=1, staff=12, ear=-5,
                wind=1.35)
    moves = [Tag("idle", hero.idle()), Tag("run", run()), Tag("rise", aloft(rise)),
             Tag("fall", aloft(fall)), Tag("lunge", hero.lunge(), 1)]
    return [replace(tag, frames=[replace(frame, layers={
        name: layer for name, layer in frame.layers.items() if name != "shadow"})
        for frame in tag.frames]) for tag in moves]
