"""Writes an RGBA .aseprite file with layers, tags, a pivot slice and text on cels."""

import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PIL import Image

import palette

LAYER, CEL, TAGS, PALETTE, USER_DATA, SLICE = 0x2004, 0x2005, 0x2018, 0x2019, 0x2020, 0x2022


@dataclass(frozen=True)
class Frame:
    layers: Mapping[str, Image.Image]  # bottom first, and the same names in every frame
    milliseconds: int
    event: str = ""  # user data on the topmost cel

    def flattened(self) -> Image.Image:
        bottom, *rest = self.layers.values()
        for layer in rest:
            bottom = Image.alpha_composite(bottom, layer)
        return bottom


@dataclass(frozen=True)
class Tag:
    name: str
    frames: Sequence[Frame]
    repeat: int = 0  # zero is for ever


def _string(text: str) -> bytes:
    return struct.pack("<H", len(text.encode())) + text.encode()


def _chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def _palette() -> bytes:
    entries = b"".join(struct.pack("<H4B", 0, *color) for color in palette.ALL)
    count = len(palette.ALL)
    return _chunk(PALETTE, struct.pack("<3I8x", count, 0, count - 1) + entries)


def _layer(name: str) -> bytes:
    visible_and_editable = 3
    return _chunk(LAYER, struct.pack("<H10xB3x", visible_and_editable, 255) + _string(name))


def _tags(tags: Sequence[Tag]) -> bytes:
    body, first = struct.pack("<H8x", len(tags)), 0
    for tag in tags:
        last = first + len(tag.frames) - 1
        body += struct.pack("<HHxH10x", first, last, tag.repeat) + _string(tag.name)
        first = last + 1
    return _chunk(TAGS, body)


def _pivot(size: tuple[int, int], pivot: tuple[int, int]) -> bytes:
    has_pivot = 2
    key = struct.pack("<I2i2I2i", 0, 0, 0, *size, *pivot)
    return _chunk(SLICE, struct.pack("<II4x", 1, has_pivot) + _string("pivot") + key)


def _cels(frame: Frame) -> list[bytes]:
    compressed, has_text = 2, 1
    chunks = []
    for index, layer in enumerate(frame.layers.values()):
        if box := layer.getbbox():
            cel = layer.crop(box)
            head = struct.pack("<HhhBH7xHH", index, box[0], box[1], 255, compressed, *cel.size)
            chunks.append(_chunk(CEL, head + zlib.compress(cel.tobytes(), 9)))
    if frame.event:
        chunks.append(_chunk(USER_DATA, struct.pack("<I", has_text) + _string(frame.event)))
    return chunks


def encode(tags: Sequence[Tag], pivot: tuple[int, int]) -> bytes:
    frames = [frame for tag in tags for frame in tag.frames]
    size = frames[0].flattened().size
    preamble = [_palette(), *map(_layer, frames[0].layers), _tags(tags), _pivot(size, pivot)]
    body = b""
    for index, frame in enumerate(frames):
        chunks = (preamble if index == 0 else []) + _cels(frame)
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), frame.milliseconds,
                            len(chunks)) + data
    header = struct.pack("<I5HIH12xHBB4xHH84x", len(body) + 128, 0xA5E0, len(frames), *size, 32, 1,
                         100, len(palette.ALL), 1, 1, 16, 16)
    return header + body
