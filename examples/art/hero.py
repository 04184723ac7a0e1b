"""The hero: a young goral with a red scarf and a lamplighter's staff.

A pose places the hips, hooves and hands, and the knees and elbows follow from them. The origin is
on the ground between the hooves.
"""

import math
from dataclasses import dataclass, replace

from PIL import Image

import palette as p
from aseprite import Frame, Tag
from canvas import Canvas, Point, grown, side_by_side

SIZE, ORIGIN = (112, 64), (40, 58)
CELL = (64, 64)  # of the strips, which have the origin in their middle column
STRIDE = 3  # pixels a frame: at 16 frames a second, the hero walks at 48 pixels a second
LEG_BONE, ARM_BONE, ANKLE_HEIGHT = 7.1, 5.2, 3

LEGEND = {"d": p.CLAY, "f": p.FAWN, "F": p.TAN, "w": p.CREAM, "s": p.SAND, "h": p.SLATE,
          "H": p.STONE, "L": p.PEBBLE, "k": p.INK, "e": p.WHITE, "p": p.CORAL, "n": p.PEAT}
HEAD = """
    .HL......hH...........
    ..HLL.....hH..........
    ...HLL....hhH.........
    ...hHHL....hhH........
    ....HLLL...hhH........
    ....hHHHfFFFFh........
    ...ffhhfFFFFFFFF......
    ..ffffffFFFFFFFFF.....
    .dffffffffFFFFFFFF....
    .dfffffFFFFFFFFFFFF...
    ddffffFFFFFFFFFFFFF...
    ddffffFFFFFFFFFFFFF...
    ddffffFFFFFFFFFFFFFF..
    ddfffffFFFFFwwwwwnnnw.
    ddffffpppFFwwwwwwwnww.
    .ddfffffffwwdwwwwwdww.
    .dddfffffswwwdddddww..
    ..ddddfffsswwwppwws...
    ....dddddsssswwwss....
"""
EYES = {
    "open": "kkk....kk kke....ke kkk....kk nnn....nn",
    "shut": "......... ......... k..k..k..k .kk....kk.",
    "keen": "kk.......k .kkk...kk .ke....ke .kk....kk",
}


@dataclass(frozen=True)
class Pose:
    """Pairs are near side first."""
    hips: Point = (0, -16)
    hooves: tuple[Point, Point] = ((-6, 0), (5, 0))
    hands: tuple[Point, Point] = ((-2, 10), (6, 7))  # from the shoulders
    lean: int = 0  # pixels by which the shoulders lead the hips
    nod: int = 0
    staff: float = 16  # degrees above the level
    grip: float = 20  # pixels of staff ahead of the hand
    ear: float = 0  # pixels of droop
    wind: float = 0.25  # 0 lets the scarf hang, 1 streams it out level
    flutter: float = 0  # turns
    eyes: str = "open"
    streak: int = 0  # pixels of speed lines behind the staff's tip

    @property
    def neck(self) -> Point:
        return (self.hips[0] + self.lean, self.hips[1] - 12)

    def hand(self, side: int) -> Point:
        return (self.neck[0] + self.hands[side][0], self.neck[1] + 3 + self.hands[side][1])


def _joint(root: Point, end: Point, bone: float, bend: int) -> Point:
    """Where two equal bones meet. A bend of 1 is a knee's, and -1 an elbow's."""
    dx, dy = end[0] - root[0], end[1] - root[1]
    reach = math.hypot(dx, dy)
    out = bend * math.sqrt(max(bone * bone - reach * reach / 4, 0)) / reach
    return (root[0] + dx / 2 + dy * out, root[1] + dy / 2 - dx * out)


def _leg(c: Canvas, pose: Pose, side: int) -> None:
    x, y = pose.hooves[side]
    ankle = (x, y - ANKLE_HEIGHT)
    knee = _joint(pose.hips, ankle, LEG_BONE, 1)
    shin, thigh = c.stroke([knee, ankle], [1.9, 1.6]), c.stroke([pose.hips, knee], [3.2, 2.3])
    c.fill(grown(shin | thigh), p.INK)
    c.shade(shin, (p.CLAY, p.FAWN, p.FAWN) if side else (p.SAND, p.CREAM, p.CREAM))
    c.shade(thigh, (p.SOIL, p.CLAY, p.CLAY) if side else (p.CLAY, p.FAWN, p.TAN))
    c.stamp((x - 2, y - 3), "nhhh. nnhhh" if side else "hHHL. hhHHH", LEGEND)


def _arm(c: Canvas, pose: Pose, side: int) -> None:
    shoulder = (pose.neck[0] + (2 if side else -2), pose.neck[1] + 3)
    hand = pose.hand(side)
    elbow = _joint(shoulder, hand, ARM_BONE, -1)
    sleeve = c.stroke([shoulder, elbow, hand], [2.3, 2, 1.6])
    c.fill(grown(sleeve) & ~c.ellipse(shoulder, 3.5, 3.5), p.INK)
    c.shade(sleeve, (p.STONE, p.STONE, p.PEBBLE) if side else (p.SAND, p.CREAM, p.CREAM))
    c.solid(c.ellipse(hand, 2.1, 2.1), (p.SOIL, p.CLAY, p.CLAY) if side else (p.FAWN, p.TAN, p.TAN))


def _scarf_tail(c: Canvas, pose: Pose) -> None:
    points = [(pose.neck[0] - 4, pose.neck[1] + 0.5)]
    for i in range(6):
        ripple = math.sin((pose.flutter - i / 5) * math.tau) * (0.15 + 0.1 * i) * (0.3 + pose.wind)
        angle = (1 - pose.wind) * (0.6 + 0.2 * i) + ripple
        x, y = points[-1]
        points.append((x - 2.7 * math.cos(angle), y + 2.7 * math.sin(angle)))
    tail = c.stroke(points, [1.5, 1.6, 1.8, 2, 2.1, 2.1, 1.6])
    c.solid(tail, (p.WINE, p.RED, p.EMBER))
    c.fill(tail & c.ellipse(points[-1], 2.2, 2.2), p.GOLD)


def _torso(c: Canvas, pose: Pose) -> None:
    (hx, hy), (nx, ny) = pose.hips, pose.neck
    c.solid(c.stroke([(hx - 5, hy - 1), (hx - 9, hy - 3 + pose.ear / 2)], [2, 1.2]),
            (p.SAND, p.CREAM, p.CREAM))
    coat = c.polygon([(nx - 4, ny), (nx + 4, ny), (nx + 5.5, ny + 4), (hx + 5.5, hy - 3),
                      (hx + 6.5, hy + 1), (hx - 6.5, hy + 1), (hx - 5.5, hy - 3),
                      (nx - 5.5, ny + 4)])
    c.solid(coat, (p.NAVY, p.BLUE, p.AZURE), 2)
    c.fill(coat & (abs(c.y - hy + 3) < 1), p.AMBER)
    c.fill(coat & (abs(c.y - hy + 3.5) < 0.5) & (c.x > hx - 2), p.GOLD)


def _head(c: Canvas, pose: Pose) -> None:
    x, y = pose.neck
    c.solid(c.stroke([(x - 4, y + 0.5), (x + 4, y + 1)], [2.4, 2.4]), (p.WINE, p.RED, p.RED))
    x, y = x - 8 + pose.lean // 3, y - 20 + pose.nod
    c.stamp((x, y), HEAD, LEGEND)
    c.stamp((x + 8, y + 9), EYES[pose.eyes], LEGEND, outline=False)
    ear = [(x + 2.5, y + 10), (x - 1.5, y + 9 + pose.ear / 2), (x - 6, y + 8 + pose.ear)]
    shape = c.stroke(ear, [1.6, 2.6, 0.9])
    c.fill(grown(shape) & (c.x < x + 2), p.INK)
    c.shade(shape, (p.CLAY, p.FAWN, p.TAN))
    c.fill(c.stroke(ear, [0.3, 1.1, 0]) & (c.x > x - 4), p.CORAL)


def _staff(c: Canvas, pose: Pose) -> None:
    x, y = pose.hand(0)
    dx, dy = math.cos(math.radians(pose.staff)), -math.sin(math.radians(pose.staff))
    tip = (round(x + dx * pose.grip), round(y + dy * pose.grip))
    butt = (tip[0] - dx * 25, tip[1] - dy * 25)
    for rise, start, share in ((-5, 2, 0.7), (4, 1, 1), (7, 6, 0.5)):
        length = round(pose.streak * share)
        c.fill(c.box(tip[0] - start - length, tip[1] + rise, length, 1), p.CREAM)
    c.solid(c.stroke([butt, tip], [0.95, 0.95]), (p.CLAY, p.FAWN, p.FAWN))
    c.stamp((tip[0] - 2, tip[1] - 2), ".gg. ggwg aggg .aa.",
            {"a": p.EMBER, "g": p.GOLD, "w": p.WHITE})


def frame(pose: Pose, milliseconds: int, event: str = "") -> Frame:
    layers = {name: Canvas(SIZE, ORIGIN)
              for name in ("shadow", "scarf", "far limbs", "body", "head", "staff")}
    left, right = min(-8, pose.hooves[0][0]) - 3, max(8, pose.hooves[1][0]) + 4
    shadow = layers["shadow"].ellipse(((left + right) / 2, 0), (right - left) / 2, 2.4)
    layers["shadow"].fill(shadow, p.faded(p.INK, 90))
    _scarf_tail(layers["scarf"], pose)
    _arm(layers["far limbs"], pose, 1)
    _leg(layers["far limbs"], pose, 1)
    _leg(layers["body"], pose, 0)
    _torso(layers["body"], pose)
    _head(layers["head"], pose)
    _staff(layers["staff"], pose)
    _arm(layers["staff"], pose, 0)
    return Frame({name: c.image() for name, c in layers.items()}, milliseconds, event)


def walk() -> list[Frame]:
    """Two steps of five frames: contact, down, passing, up, and the fall to the next contact."""
    planted: list[Point] = [(8 - STRIDE * i, 0) for i in range(6)]
    path = planted + [(-8, -2), (-4, -4), (2, -5), (7, -3)]
    frames = []
    for i in range(10):
        beat, swing = i % 5, math.cos((i - 0.5) / 10 * math.tau)
        pose = Pose(hips=(0, (-15, -14, -16, -17, -16)[beat]), hooves=(path[i], path[(i + 5) % 10]),
                    hands=((round(-1 - 4.4 * swing), round(9.6 - abs(swing))),
                           (round(2 + 6 * swing), round(8 - 2 * abs(swing)))),
                    lean=1, nod=(0, 0, 1, 1, 0)[beat], staff=9 - 11 * swing,
                    ear=(-2, 0, 3, 3, 0)[beat], wind=0.75, flutter=i / 5)
        # The file counts in whole milliseconds, and 16 frames a second is 62.5.
        frames.append(frame(pose, 62 + i % 2, "step" if beat == 0 else ""))
    return frames


def idle() -> list[Frame]:
    """Two breaths, with a blink in the second."""
    return [frame(Pose(hips=(0, (-16, -16, -15, -15)[i % 4]), nod=(1, 0, 0, 1)[i % 4],
                       ear=(2, 1, 0, 1)[i % 4], flutter=i / 4, wind=0.35,
                       eyes="shut" if i == 7 else "open"), 200) for i in range(8)]


def lunge() -> list[Frame]:
    """The back hoof never leaves the spot where it stands in the idle pose."""
    def hooves(x: float, y: float) -> tuple[Point, Point]:
        return (Pose().hooves[0], (x, y))

    strike = Pose((7, -10), hooves(18, 0), ((11, 0), (-11, 2)), lean=5, staff=4, grip=22, ear=-1,
                  wind=1, eyes="keen")
    return [
        frame(Pose((-2, -14), hands=((-6, 6), (7, 4)), lean=-1, staff=10, ear=-2,
                   eyes="keen"), 80),
        frame(Pose((-4, -12), hands=((-10, 3), (9, 1)), lean=-3, nod=1, staff=0, ear=-4,
                   wind=0.1, eyes="keen"), 180),
        frame(Pose((3, -14), hooves(13, -4), ((3, 5), (-6, 5)), lean=3, staff=3, ear=3,
                   wind=0.8, flutter=0.6, eyes="keen", streak=10), 50),
        frame(replace(strike, lean=6, streak=16), 70, "hit"),
        frame(replace(strike, nod=1, ear=2, wind=0.85, flutter=0.4), 180),
        frame(Pose((4, -13), hooves(13, -2), ((6, 5), (-5, 6)), lean=2, staff=12, ear=3,
                   wind=0.55, flutter=0.7), 90),
        frame(Pose((1, -15), hands=((0, 8), (4, 7)), nod=1, ear=2, wind=0.4, flutter=0.9), 80),
    ]


def tags() -> list[Tag]:
    return [Tag("walk", walk()), Tag("idle", idle()), Tag("lunge", lunge(), repeat=1)]


@dataclass(frozen=True)
class Keyframe:
    rect: tuple[int, int, int, int]
    offset: tuple[int, int]  # of its centre from a cell's
    seconds: float


def atlas() -> tuple[Image.Image, list[Keyframe]]:
    """A row each for the walk and the idle in equal cells, and one of closely cut lunge frames."""
    cell = (ORIGIN[0] - CELL[0] // 2, 0, ORIGIN[0] + CELL[0] // 2, CELL[1])
    page = Image.new("RGBA", (10 * CELL[0], 3 * CELL[1]))
    for row, frames in enumerate((walk(), idle())):
        page.paste(side_by_side([f.flattened().crop(cell) for f in frames]), (0, row * CELL[1]))
    keyframes, x = [], 0
    for frame in lunge():
        whole = frame.flattened()
        left, top, right, bottom = whole.getbbox() or (0, 0, 0, 0)
        # Even sizes keep the centre, and so the offset, on a whole pixel.
        width, height = (right - left + 1) // 2 * 2, (bottom - top + 1) // 2 * 2
        page.paste(whole.crop((left, top, left + width, top + height)), (x, 2 * CELL[1]))
        offset = (left + width // 2 - ORIGIN[0], top + (height - CELL[1]) // 2)
        rect = (x, 2 * CELL[1], width, height)
        keyframes.append(Keyframe(rect, offset, frame.milliseconds / 1000))
        x += width
    return page, keyframes
