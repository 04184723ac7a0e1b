"""Small Aseprite files that between them have each kind of chunk, at each depth of colour."""

import zlib
from collections.abc import Iterator
from struct import pack


def _text(text: str) -> bytes:
    return pack("<H", len(text)) + text.encode()


def _chunk(kind: int, body: bytes) -> bytes:
    return pack("<IH", len(body) + 6, kind) + body


def _layer(kind: int, level: int, blend: int, flags: int = 1) -> bytes:
    tileset = pack("<I", 0) if kind == 2 else b""
    head = pack("<3H4xHB3x", flags, kind, level, blend, 200)
    return _chunk(0x2004, head + _text("layer") + tileset)


def _cel(layer: int, kind: int, body: bytes, z_index: int = 0) -> bytes:
    return _chunk(0x2005, pack("<HhhBHh5x", layer, layer - 1, 1, 240, kind, z_index) + body)


def _frame(chunks: list[bytes]) -> bytes:
    data = b"".join(chunks)
    return pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), 50, len(chunks)) + data


def _sprite(depth: int, flags: int, blend: int) -> bytes:
    def pixels(count: int) -> bytes:
        return bytes(i * 37 % 256 for i in range(count * depth // 8))

    tiles = zlib.compress(pixels(12))
    masks = (0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29)
    cells = zlib.compress(pack("<4I", 1, 2 | masks[1], 1 | masks[3], 0))
    first = [
        _chunk(0x0004, pack("<HBB6B", 1, 0, 2, 1, 2, 3, 250, 9, 9)),
        _chunk(0x2008, pack("<I8xI8x", 1, 7) + _text("other.ase")),
        _chunk(0x2023, pack("<3I2H16x", 0, 6, 3, 2, 2) + _text("tiles") + pack("<I", len(tiles))
               + tiles),
        _layer(0, 0, 0, flags=9), _layer(1, 0, blend), _layer(0, 1, blend), _layer(2, 0, 0),
        _chunk(0x2018, pack("<H8x", 2) + pack("<HHBH10x", 0, 1, 2, 3) + _text("walk")
               + pack("<HHBH10x", 1, 1, 0, 0) + _text("idle")),
        _chunk(0x2022, pack("<II4x", 1, 3) + _text("pivot")
               + pack("<11i", 0, 1, 1, 4, 4, 0, 0, 2, 2, 2, 3)),
        _cel(0, 0, pack("<HH", 4, 3) + pixels(12)),
        _cel(2, 2, pack("<HH", 3, 3) + zlib.compress(pixels(9)), z_index=-1),
        _chunk(0x2020, pack("<I", 1) + _text("step")),
        _cel(3, 3, pack("<3H4I10x", 2, 2, 32, *masks) + cells),
    ]
    second = [
        _chunk(0x2019, pack("<3I8xH4BH4B", 2, 37, 38, 0, 9, 8, 7, 255, 1, 1, 2, 3, 99)
               + _text("red")),
        _cel(0, 1, pack("<H", 0)),
        _cel(2, 0, pack("<HH", 2, 4) + pixels(8)),
    ]
    body = _frame(first) + _frame(second)
    return pack("<I5HIH108x", len(body) + 128, 0xA5E0, 2, 8, 6, depth, flags, 100) + body


def seeds() -> Iterator[bytes]:
    for depth in (8, 16, 32):
        yield _sprite(depth, 1, 1)
        yield _sprite(depth, 3, 12)
