"""The hero as seen from above: idle and walking, toward the viewer, away, and to the right."""

import math
from collections.abc import Callable

from PIL import Image

import palette as p
from aseprite import Frame, Tag
from canvas import Point
from dungeon.relief import Relief

SIZE, ORIGIN = (28, 34), (14, 30)

LEGEND = {"h": p.SAND, "H": p.CREAM, "f": p.CLAY, "F": p.FAWN, "T": p.TAN, "e": p.CORAL,
          "c": p.CREAM, "k": p.INK, "R": p.RED, "r": p.WINE, "B": p.BLUE, "b": p.NAVY,
          "A": p.AZURE, "g": p.GOLD, "a": p.AMBER, "W": p.WHITE, "s": p.SOIL}

HEADS = {
    "down": """....H......H.... ....Hh....hH.... .....h....h..... FF...hFFFFh...FF FeF.FFTTTTFF.FeF
               .FeFFTTTTTTFFeF. ..fFTkTTTTkTFf.. ...FTkTTTTkTF... ...FeTTccTTeF...
               ...fFTckkcTFf... ....fFccccFf....""",
    "up": """....H......H.... ....Hh....hH.... .....h....h..... FF...hFFFFh...FF FFF.FhFTTFhF.FFF
             .fFFFFFTTFFFFFf. ..fFFFFffFFFFf.. ...FFFFffFFFF... ...FFFFffFFFF...
             ...fFFFffFFFf... ....ffffffff....""",
    "side": """...HH........... ....HHh......... ......hh........ .FF..FhhFF...... .FeFFFTTTTF.....
               ..FeFTTTTTTF.... ...fFTTTTkTTT... ...fFTTTTkTTTTk. ...fFFTeTTTcccc.
               ...ffFFTTccccc.. ....ffFFcccc....""",
}
BODIES = {
    "down": """.RRRRRRRR. BrRRRRRRrB BABBBBRrAB BABBBBRrBB bssssgsssb bBBBBbBBBb bBBBBbBBBb""",
    "up": """.RRRRRRRR. BrrRRrrrrB BAFFRrFFAB BBFTTTTFBB bsFFggFFsb bBffffffBb bBBBccBBBb""",
    "side": """..RRRRRR.. .RrrrRRRR. .FFBAABBB. FTFBABBBB. FFfsssssg. .fbBBBBBB. .bbBBBBBb.""",
}
LANTERN = ".ss. aaaa gWWg gWWg aaaa"


def _add(c: Relief, corner: Point, rows: str, height: float) -> None:
    alone = Relief(SIZE, ORIGIN)
    alone.stamp(corner, rows, LEGEND, outline=False)
    c.part(alone.painted(), p.INK, height, 4)
    c.stamp(corner, rows, LEGEND, outline=False)


def pose(facing: str, phase: float, walking: bool) -> Relief:
    c = Relief(SIZE, ORIGIN, lean=0.3)
    swing = math.sin(phase * math.tau) * walking
    bob = -(abs(swing) > 0.8) if walking else int(phase >= 0.5)
    c.fill(c.ellipse((0, 0), 7, 2.6), p.faded(p.INK, 110))
    for side in (-1, 1):
        if facing == "side":
            lifted = walking and side * math.cos(phase * math.tau) > 0.5
            foot = (-1 + side * (3 * swing if walking else 2), -4.0 - lifted)
        else:
            foot = (2 * side - 1, -4 - 2 * max(side * swing, 0))
        _add(c, foot, "FF FF ff ss", 1)
    lantern = {"down": (5, -7 + swing), "up": (-9, -9 - swing), "side": (5 + swing, -8.0)}[facing]
    if facing == "up":
        _add(c, (lantern[0], lantern[1] + bob), LANTERN, 1)
    if facing == "side":
        _add(c, (-8, -11 + bob), "R... .RRR ..rr" if swing > 0.3 else ".... RRRR r.rr", 1)
    else:
        _add(c, (-7 if facing == "down" else 5, -9 + bob - swing), "BB BB TT", 1)
    _add(c, (-5, -11 + bob), BODIES[facing], 3)
    _add(c, (-8, -22 + bob), HEADS[facing], 3)
    c.stamp((-5, -11 + bob), BODIES[facing], LEGEND, outline=False)
    if facing != "up":
        _add(c, (lantern[0], lantern[1] + bob), LANTERN, 1)
    return c


def tags(picture: Callable[[Relief], Image.Image]) -> list[Tag]:
    """`picture` is Relief.image or Relief.normals."""
    return [Tag(f"{clip}_{facing}",
                [Frame({"hero": picture(pose(facing, i / count, clip == "walk"))}, milliseconds)
                 for i in range(count)])
            for clip, count, milliseconds in (("idle", 2, 500), ("walk", 8, 65))
            for facing in HEADS]
