"""Writes Tiled maps with art of their own, and has Tiled's rasterizer draw them."""

import os
import subprocess
import xml.etree.ElementTree as ET

import numpy as np
from PIL import Image

from fixture import PATIENCE, environment

FLIP_X, FLIP_Y, DIAGONAL, TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
FLIPS = [bits << 29 for bits in range(8)]


def add(parent, tag, **attributes):
    return ET.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


class Map:
    """Keyword arguments are the format's own attributes."""

    def __init__(self, folder, seed=0, **attributes):
        self.folder = folder
        self.random = np.random.default_rng(seed)
        self.keys = {"orientation": "orthogonal", "width": 7, "height": 6, "tilewidth": 16,
                     "tileheight": 12, **attributes}
        self.root = add(ET.Element("file"), "map", version="1.8", **self.keys)
        self.tiles = []
        self.images = self.objects = 0

    def image(self, parent, width, height, grain=1, **attributes):
        """Squares of any colour, a third of them holes through which the order of drawing shows."""
        shape = (-(-height // grain), -(-width // grain))
        pixels = self.random.integers(0, 256, (*shape, 4), np.uint8)
        pixels[..., 3] = 255 * (self.random.random(shape) > 0.33)
        if "trans" in attributes:
            pixels[pixels[..., 3] == 0] = (*bytes.fromhex(attributes["trans"]), 255)
        self.images += 1
        name = f"art{self.images}.png"
        pixels = pixels.repeat(grain, 0).repeat(grain, 1)[:height, :width]
        Image.fromarray(pixels).save(self.folder / name)
        add(parent, "image", source=name, width=width, height=height, **attributes)

    def begin_tileset(self, ids, offset, **attributes):
        first = max(self.tiles, default=0) + 1
        self.tiles += [first + i for i in ids]
        tileset = add(self.root, "tileset", firstgid=first, name=f"from {first}",
                      tilecount=len(ids), **attributes)
        add(tileset, "tileoffset", x=offset[0], y=offset[1])
        return tileset

    def tileset(self, size=None, offset=(0, 0), margin=0, spacing=0, image=None, **attributes):
        """Of three tiles by two."""
        width, height = size or (self.keys["tilewidth"], self.keys["tileheight"])
        tileset = self.begin_tileset(range(6), offset, tilewidth=width, tileheight=height,
                                     columns=3, margin=margin, spacing=spacing, **attributes)
        self.image(tileset, 3 * width + 2 * (margin + spacing),
                   2 * (height + margin) + spacing, **image or {})
        return tileset

    def collection(self, sizes, offset=(0, 0), **attributes):
        """With gaps between its ids, which are 0, 3, 6..."""
        ids = range(0, 3 * len(sizes), 3)
        tileset = self.begin_tileset(ids, offset, tilewidth=max(w for w, _ in sizes),
                                     tileheight=max(h for _, h in sizes), columns=0, **attributes)
        for number, size in zip(ids, sizes):
            self.image(add(tileset, "tile", id=number), *size)
        return tileset

    @staticmethod
    def animate(tileset, number, frames):
        tile = tileset.find(f"tile[@id='{number}']")
        animation = add(add(tileset, "tile", id=number) if tile is None else tile, "animation")
        for shown, milliseconds in frames:
            add(animation, "frame", tileid=shown, duration=milliseconds)

    def pick(self, options):
        return options[self.random.integers(len(options))]

    def cells(self, count, flags, empty):
        return ",".join(str(0 if self.random.random() < empty
                            else self.pick(self.tiles) | self.pick(flags)) for _ in range(count))

    def within(self, group):
        return self.root if group is None else group

    def layer(self, group=None, flags=(0,), empty=0.2, chunks=(), **attributes):
        size = {key: self.keys[key] for key in ("width", "height")}
        data = add(add(self.within(group), "layer", **size, **attributes), "data", encoding="csv")
        for x, y in chunks:
            add(data, "chunk", x=x, y=y, width=16, height=16).text = self.cells(256, flags, empty)
        if not chunks:
            data.text = self.cells(size["width"] * size["height"], flags, empty)

    def group(self, group=None, **attributes):
        return add(self.within(group), "group", **attributes)

    def image_layer(self, size, group=None, image=None, **attributes):
        self.image(add(self.within(group), "imagelayer", **attributes), *size, **image or {})

    def object_layer(self, objects, group=None, **attributes):
        layer = add(self.within(group), "objectgroup", **attributes)
        for keys in objects:
            self.objects += 1
            add(layer, "object", id=self.objects, **keys)

    def save(self):
        ET.ElementTree(self.root).write(self.folder / "map.tmx")
        return "map.tmx"

    def rasterize(self, *options):
        subprocess.run(["tmxrasterizer", "--no-smoothing", *map(str, options), self.save(),
                        "tiled.png"], cwd=self.folder, check=True, capture_output=True,
                       timeout=PATIENCE, env=environment(QT_QPA_PLATFORM="offscreen",
                                                         XDG_CONFIG_HOME=os.fspath(self.folder)))
        return np.array(Image.open(self.folder / "tiled.png").convert("RGBA"))
