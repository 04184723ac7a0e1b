"""The level: a plan in letters, turned into the layers of a Tiled map."""

import xml.etree.ElementTree as ET
from collections.abc import Callable
from pathlib import Path

from dungeon import tiled
from dungeon.relief import noise
from dungeon.tiled import Tileset, Value, element
from dungeon.tiles import SIDE

PLAN = """
############################################
############################################
################t#b#####b#t#################
###############u...........u################
###############..B...S...B..################
###############.....|||.....################
###############c....|||....v################
####################|||#####################
####################DDD#####################
###t##ii#w##w##t#b##DDD##b#t#ii#####t###t###
#c..~~~~~~~~~~c.u.B.|||.B..uu._______v....u#
#...~~~~~~~~~~......|||......._______..g...#
#.g.~~~~~~~~~~......|||......._______...s..#
#....~~~~~~~~~m.P...|H|...P..B_____B.......#
#m...~~~.c~~~~......|||.......=====......P.#
#..s.~~~g.====......|||..s....=====........#
#....~~~..====......|||.....g._____...m....#
#c...~~~~~~~~~.sP...|||...P.._______......v#
#.....~~~~~~~.....B.|||.B..v________...p...#
#u.m....~~~c.m......|||.....____v.______.._#
#...................|||.....____..______.._#
####...#######u.p...|||...pu____________.._#
####...#########....|||....#____________.._#
##t#...#t#ii#t##....|||....#____________.._#
#u..................|||......B______v......#
#........P....s.P...|||...P...======.......#
#..P.g..............|||...s...======..g.sB.#
#m.......uu..m....B.|||.B...mc______u.....c#
##############################______########
##############################______########
""".split()
WIDTH, HEIGHT = len(PLAN[0]), len(PLAN)
FLIP_X = 0x80000000

WALLS = "#tbiw"
HANGINGS = {"t": "torch", "b": "banner", "i": "ivy", "w": "spout"}
SOLID_PROPS = {"P": "pillar", "p": "stump", "B": "brazier", "c": "ice", "v": "amethyst",
               "u": "jar", "S": "pagoda"}
PROPS = {**SOLID_PROPS, "m": "mushrooms", "g": "gem", "s": "slime"}

# Pixels above the bottom of its cell, colour, radius, intensity and flicker.
LIGHTS = {"t": (11, "#ffffb050", 68, 2.6, 0.25), "B": (18, "#ffffa848", 66, 2.4, 0.3),
          "c": (12, "#ff48d8ff", 62, 2.2, 0.05), "v": (12, "#ffd070ff", 58, 2.2, 0.05),
          "m": (9, "#ffa0ffa0", 38, 1.5, 0.05), "w": (-4, "#ff90e0ff", 56, 1.3, 0.1),
          "S": (14, "#ffffe8a0", 64, 0.9, 0.0)}

DAMP = noise((WIDTH + 1, HEIGHT + 1), 21, 1)
CHANCE = noise((WIDTH, HEIGHT), 22, 0)


def at(x: int, y: int) -> str:
    return PLAN[y][x] if 0 <= x < WIDTH and 0 <= y < HEIGHT else "#"


def is_top(x: int, y: int) -> bool:
    return all(at(x, y + down) in WALLS for down in range(3))


def sides(x: int, y: int, test: Callable[[int, int], bool]) -> int:
    return test(x, y - 1) + 2 * test(x + 1, y) + 4 * test(x, y + 1) + 8 * test(x - 1, y)


def ground(tiles: Tileset, x: int, y: int) -> int:
    """The layer that decides where one can walk."""
    here = at(x, y)
    if is_top(x, y):
        return tiles.tile(f"top{sides(x, y, lambda x, y: not is_top(x, y))}")
    if here in WALLS:
        return tiles.tile("face", x, at(x, y + 1) not in WALLS)
    if here == "_":
        drops = [up for up in (1, 2) if at(x, y - up) not in "_="]
        return tiles.tile("cliff", x, drops[0] - 1) if drops else 0
    if here == "D":
        return tiles.tile("gate", x - PLAN[y].index("D"), at(x, y - 1) == "D")
    if here == "=":
        return tiles.tile("bridge", x, at(x, y - 1) == "=")
    return tiles.tile("water" if here == "~" else "plinth" if here in SOLID_PROPS else "floor",
                      x, y)


def is_mossy(x: int, y: int) -> bool:
    """Of the top left corner of a cell."""
    around = [at(x - dx, y - dy) for dx in (0, 1) for dy in (0, 1)]
    wet = sum(at(x + dx, y + dy) in "~mc" for dx in range(-2, 2) for dy in range(-2, 2))
    return not set(around) & set("|H") and ("m" in around or DAMP[y, x] + min(wet, 2) * 0.4 > 1.0)


def cover(tiles: Tileset, x: int, y: int) -> int:
    if at(x, y) in "|H":
        return tiles.tile("carpet", (at(x - 1, y) in "|H") + (at(x + 1, y) not in "|H"))
    if at(x, y) in WALLS + "D~_=":
        return 0
    corners = (is_mossy(x, y) + 2 * is_mossy(x + 1, y) + 4 * is_mossy(x + 1, y + 1)
               + 8 * is_mossy(x, y + 1))
    if corners:
        return tiles.tile(f"moss{corners}")
    return tiles.tile(f"rubble{(x + y) % 4}") if CHANCE[y, x] > 1.3 else 0


def trim(tiles: Tileset, x: int, y: int) -> int:
    if is_top(x, y):
        name, mask = "nook", sum(
            1 << bit for bit, (dx, dy) in enumerate(((-1, -1), (1, -1), (1, 1), (-1, 1)))
            if is_top(x + dx, y) and is_top(x, y + dy) and not is_top(x + dx, y + dy))
    elif at(x, y) == "~":
        name, mask = "bank", sides(x, y, lambda x, y: at(x, y) not in WALLS + "~=")
    elif at(x, y) not in WALLS + "_=" and (drop := sides(x, y, lambda x, y: at(x, y) == "_") & ~4):
        name, mask = "kerb", drop
    elif at(x, y) not in WALLS + "D_":
        name, mask = "shade", sides(x, y, lambda x, y: at(x, y) in WALLS) & ~4
    else:
        return 0
    return tiles.tile(f"{name}{mask}") if mask else 0


def hangings(tiles: Tileset, x: int, y: int) -> int:
    for row in range(3):
        name = HANGINGS.get(at(x, y + 1 - row))
        if name and row < tiles.span(name)[1]:
            return tiles.tile(name, x - PLAN[y + 1 - row].rfind("#", 0, x) - 1, row)
    return 0


class Objects:
    def __init__(self, root: ET.Element) -> None:
        self.root, self.count = root, 0

    def add(self, layer: ET.Element, x: float, y: float, **attributes: Value) -> ET.Element:
        """At a place in cells."""
        self.count += 1
        self.root.set("nextobjectid", str(self.count + 1))
        return element(layer, "object", id=self.count, **attributes, x=round(x * SIDE),
                       y=round(y * SIDE))


def add_objects(root: ET.Element, props: Tileset) -> None:
    things, lights, places = (element(root, "objectgroup", id=5 + i, name=name)
                              for i, name in enumerate(("props", "lights", "places")))
    objects = Objects(root)
    width, height = props.cell
    slimes = 0
    for y, row in enumerate(PLAN):
        for x, letter in enumerate(row):
            if name := PROPS.get(letter):
                thing = objects.add(things, x + 0.5, y + 1, type=name, gid=props.tile(name),
                                    width=width, height=height)
                if name == "slime":
                    tiled.add_properties(thing, {"palette": slimes % 3})
                    slimes += 1
            if letter in LIGHTS:
                rise, color, radius, intensity, flicker = LIGHTS[letter]
                light = objects.add(lights, x + 0.5, y + 1 - rise / SIDE, type="light")
                tiled.add_properties(light, {"color": color, "radius": float(radius),
                                             "intensity": intensity, "flicker": flicker})
                element(light, "point")
            if letter == "H":
                element(objects.add(places, x + 0.5, y + 0.5, name="start"), "point")
            if letter == "D" and at(x - 1, y) != "D" and at(x, y - 1) != "D":
                objects.add(places, x, y, name="gate", width=3 * SIDE, height=2 * SIDE)
                for shift, flip in ((0.5, 0), (2.5, FLIP_X)):
                    objects.add(things, x + shift, y + 2, type="gatehouse",
                                gid=props.tile("gatehouse") | flip, width=width, height=height)


def save(folder: Path, tiles: Tileset, props: Tileset) -> None:
    root = element(ET.Element("file"), "map", version="1.8", orientation="orthogonal",
                   renderorder="right-down", width=WIDTH, height=HEIGHT, tilewidth=SIDE,
                   tileheight=SIDE, infinite=0, nextlayerid=8)
    for tileset in (tiles, props):
        element(root, "tileset", firstgid=tileset.first, source=f"{tileset.name}.tsx")
    for number, choose in enumerate((ground, cover, trim, hangings), 1):
        layer = element(root, "layer", id=number, name=choose.__name__, width=WIDTH, height=HEIGHT)
        rows = (",".join(str(choose(tiles, x, y)) for x in range(WIDTH)) for y in range(HEIGHT))
        element(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    add_objects(root, props)
    tiled.save(root, folder / "level.tmx")
