"""Writes the trail as a Tiled map. Places are cells, and an object's is that of its feet."""

import random
import xml.etree.ElementTree as ET
from pathlib import Path

from dungeon.tiled import add_properties, element, save as save_xml
from trail import tiles

WIDTH, HEIGHT = 140, 22
# Left, right, top and bottom.
ROCK = [(0, 2, 0, 22), (2, 24, 18, 22), (24, 32, 16, 22), (36, 52, 16, 22), (52, 57, 18, 22),
        (73, 93, 18, 22), (82, 89, 0, 14), (93, 96, 16, 22), (96, 103, 14, 22), (107, 116, 14, 22),
        (120, 138, 9, 22), (138, 140, 0, 22)]
PLANKS = [(39, 44, 13), (44, 50, 10), (112, 117, 11)]
RUBBLE = [(83, 84, 14, 18), (87, 88, 14, 18)]
# A prefab, its place, and how far along it goes to and fro.
THINGS = [("lantern", 15, 18, 0), ("lantern", 48, 10, 0), ("lantern", 78, 18, 0),
          ("lantern", 100, 14, 0), ("lantern", 134, 9, 0), ("lift", 59.5, 18, 11),
          ("spirit", 44, 16, 6), ("spirit", 111, 14, 4), ("spirit", 125, 9, 6)]
HINTS = [("Arrows run\nSpace jumps", 6.5, 12.5), ("X lights a lantern,\nand saves", 16, 12.5),
         ("Down drops", 47, 5), ("X breaks rubble", 77.5, 12.5)]
# An image, how much of the camera's motion it shows, and how far down it lies.
BACKDROP = [("sky", 0, 36), ("clouds", 0.05, 30), ("peaks", 0.1, 56), ("hills", 0.25, 70),
            ("forest", 0.45, 98)]

Cells = dict[tuple[int, int], int]


def covered(boxes: list[tuple[int, int, int, int]]) -> set[tuple[int, int]]:
    return {(x, y) for left, right, top, bottom in boxes
            for x in range(left, right) for y in range(top, bottom)}


def tile_layers() -> dict[str, Cells]:
    chance, solid = random.Random(3), covered(ROCK)
    rock, plants = {}, {}
    for x, y in sorted(solid):
        beside = ((tiles.TOP, x, y - 1), (tiles.BOTTOM, x, y + 1), (tiles.LEFT, x - 1, y),
                  (tiles.RIGHT, x + 1, y))
        sides = sum(side for side, u, v in beside
                    if (u, v) not in solid and 0 <= u < WIDTH and 0 <= v < HEIGHT)
        luck = int(chance.random() * 8)
        rock[x, y] = sides or (tiles.STONES + luck if luck < 3 else 0)
        if sides == tiles.TOP and luck < 3:
            plants[x, y - 1] = tiles.PLANTS + luck
    planks = {(x, y): tiles.PLANK + (x > left) + (x == right - 1)
              for left, right, y in PLANKS for x in range(left, right)}
    return {"plants": plants, "rock": rock | dict.fromkeys(covered(RUBBLE), tiles.RUBBLE),
            "planks": planks}


def add_objects(root: ET.Element) -> None:
    group = element(root, "objectgroup", name="things")
    for number, (prefab, x, y, way) in enumerate(THINGS, 1):
        thing = element(group, "object", id=number, type=prefab, x=x * tiles.SIDE, y=y * tiles.SIDE)
        if way:
            element(thing, "polyline", points=f"0,0 {way * tiles.SIDE},0")
        else:
            element(thing, "point")
    for number, (words, x, top) in enumerate(HINTS, len(THINGS) + 1):
        hint = element(group, "object", id=number, type="hint", x=x * tiles.SIDE,
                       y=top * tiles.SIDE)
        element(hint, "text").text = words


def save(path: Path) -> None:
    root = element(ET.Element("file"), "map", version="1.8", orientation="orthogonal", width=WIDTH,
                   height=HEIGHT, tilewidth=tiles.SIDE, tileheight=tiles.SIDE)
    tileset = element(root, "tileset", firstgid=1, name="trail", tilewidth=tiles.SIDE,
                      tileheight=tiles.SIDE, tilecount=tiles.COUNT, columns=tiles.COLUMNS)
    width, height = tiles.page().size
    element(tileset, "image", source="tiles.png", width=width, height=height)
    add_properties(element(tileset, "tile", id=tiles.RUBBLE), {"brittle": True})
    for name, share, down in BACKDROP:
        layer = element(root, "imagelayer", name=name, parallaxx=share, parallaxy=0, repeatx=1,
                        offsety=down - 120)
        element(layer, "image", source=f"../layers/{name}.png")
    for name, cells in tile_layers().items():
        layer = element(root, "layer", name=name, width=WIDTH, height=HEIGHT)
        rows = (",".join(str(cells.get((x, y), -1) + 1) for x in range(WIDTH))
                for y in range(HEIGHT))
        element(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    add_objects(root)
    save_xml(root, path)
