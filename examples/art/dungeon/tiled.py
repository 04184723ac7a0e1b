"""Writes Tiled's tilesets and maps."""

import xml.etree.ElementTree as ET
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from dungeon.relief import Relief

Value = bool | int | float | str


def element(parent: ET.Element, tag: str, **attributes: Value) -> ET.Element:
    return ET.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def add_properties(parent: ET.Element, properties: Mapping[str, Value]) -> None:
    holder = element(parent, "properties")
    for name, value in sorted(properties.items()):
        text = str(value).lower()
        kind = ("color" if text[0] == "#" else "file" if text.endswith(".png")
                else type(value).__name__.replace("str", "string"))
        element(holder, "property", name=name, type=kind, value=text)


def save(root: ET.Element, path: Path) -> None:
    ET.indent(root, " ")
    path.write_bytes(ET.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


@dataclass(frozen=True)
class Block:
    """A picture of one or more tiles, or the frames of one."""
    frames: Sequence[Relief]
    solid: bool = False
    milliseconds: int = 110


class Tileset:
    def __init__(self, name: str, first: int, cell: tuple[int, int], columns: int,
                 blocks: Mapping[str, Block], alignment: str = "unspecified") -> None:
        """Lays the blocks out on shelves, each with its frames side by side."""
        self.name, self.first, self.cell, self.columns = name, first, cell, columns
        self.blocks, self.alignment = blocks, alignment
        self.corners: dict[str, int] = {}
        x = y = self.rows = 0
        for key, block in blocks.items():
            width, height = self.span(key)
            if x + width * len(block.frames) > columns:
                x, y = 0, self.rows
            self.corners[key] = y * columns + x
            x += width * len(block.frames)
            self.rows = max(self.rows, y + height)
        self.count = self.rows * columns

    def span(self, key: str) -> tuple[int, int]:
        width, height = self.blocks[key].frames[0].size
        return width // self.cell[0], height // self.cell[1]

    def tile(self, key: str, x: int = 0, y: int = 0) -> int:
        """The block repeats, so x and y may be those of a map's cell."""
        width, height = self.span(key)
        return self.first + self.corners[key] + y % height * self.columns + x % width

    def describe(self, root: ET.Element) -> None:
        tiles = {self.tile(key, x, y) - self.first: key for key in self.blocks
                 for x in range(self.span(key)[0]) for y in range(self.span(key)[1])}
        for number, key in sorted(tiles.items()):
            block = self.blocks[key]
            if not block.solid and len(block.frames) == 1:
                continue
            tile = element(root, "tile", id=number)
            if block.solid:
                add_properties(tile, {"solid": True})
            if len(block.frames) > 1:
                animation = element(tile, "animation")
                for index in range(len(block.frames)):
                    element(animation, "frame", tileid=number + index * self.span(key)[0],
                            duration=block.milliseconds)

    def save(self, folder: Path) -> None:
        size = (self.columns * self.cell[0], self.rows * self.cell[1])
        for suffix, picture in (("", Relief.image), ("_normals", Relief.normals)):
            page = Image.new("RGBA", size)
            for key, block in self.blocks.items():
                row, column = divmod(self.corners[key], self.columns)
                for index, frame in enumerate(block.frames):
                    left = column * self.cell[0] + index * frame.size[0]
                    page.paste(picture(frame), (left, row * self.cell[1]))
            page.save(folder / f"{self.name}{suffix}.png", optimize=True)
        root = element(ET.Element("file"), "tileset", version="1.8", name=self.name,
                       tilewidth=self.cell[0], tileheight=self.cell[1], tilecount=self.count,
                       columns=self.columns, objectalignment=self.alignment)
        add_properties(root, {"normals": f"{self.name}_normals.png"})
        element(root, "image", source=f"{self.name}.png", width=size[0], height=size[1])
        self.describe(root)
        save(root, folder / f"{self.name}.tsx")
