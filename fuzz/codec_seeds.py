"""Small images in each format and kind of pixel, an animated GIF, and a font of three glyphs."""

import io
from collections.abc import Iterator
from struct import pack
from typing import Any

from PIL import Image


def _encoded(mode: str, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    _picture(37).convert(mode).save(file, kind, **options)
    return file.getvalue()


def _picture(step: int) -> Image.Image:
    return Image.frombytes("RGBA", (6, 5), bytes(i * step % 256 for i in range(120)))


def _bmp(bits: int, compression: int, table: bytes, pixels: bytes) -> bytes:
    start = 54 + len(table)
    header = pack("<IiiHHII8xI4x", 40, 4, 2, 1, bits, compression, len(pixels), 2)
    return pack("<2sI4xI", b"BM", start + len(pixels), start) + header + table + pixels


def _font() -> bytes:
    triangle = pack(">5hHH3B6hx", 1, 0, 0, 600, 700, 2, 0, 1, 1, 1, 0, 300, 300, 0, 700, -700)
    tables = {
        b"cmap": pack(">4HI7H", 0, 1, 3, 1, 12, 6, 14, 0, ord("A"), 2, 1, 2),
        b"glyf": 2 * triangle,
        b"head": pack(">4I2H16x4h2H3h", 1 << 16, 0, 0, 0x5F0F3CF5, 0, 1000, 0, 0, 600, 700, 0, 8, 2,
                      0, 0),
        b"hhea": pack(">I3hH22xH", 1 << 16, 800, -200, 0, 650, 1),
        b"hmtx": pack(">H3h", 650, 0, 0, 0),
        b"loca": pack(">4H", 0, 0, 15, 30),
        b"maxp": pack(">I3H4xH16x", 1 << 16, 3, 3, 1, 2),
    }
    index, body = pack(">IH6x", 1 << 16, len(tables)), b""
    for tag, table in tables.items():
        index += pack(">4s4xII", tag, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return index + body


def _ogg(*packets: bytes) -> bytes:
    return b"".join(pack("<4s2xq12xBB", b"OggS", 4000 * i, 1, len(packet)) + packet
                    for i, packet in enumerate(packets))


def seeds() -> Iterator[bytes]:
    yield pack("<4sI8sI4x4sI2H2I2H4sI8x", b"RIFF", 56, b"WAVELIST", 3, b"fmt ", 16, 1, 2, 8000,
               32000, 4, 16, b"data", 8)
    yield _ogg(pack("<7s4xBI", b"\1vorbis", 2, 44100), b"...")
    yield _ogg(pack("<8sBBH", b"OpusHead", 1, 2, 312), b"...")
    for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "I"):
        yield _encoded(mode, "PNG")
    for mode in ("1", "P", "RGB", "RGBA"):
        yield _encoded(mode, "BMP")
    yield _bmp(8, 1, bytes(range(8)), bytes([4, 1, 0, 0, 0, 3, 0, 1, 0, 0, 1, 1, 0, 1]))
    yield _bmp(4, 2, bytes(range(8)), bytes([4, 0x10, 0, 0, 0, 4, 0x01, 0x10, 0, 1]))
    yield _bmp(16, 3, pack("<3I", 0xF800, 0x7E0, 0x1F), bytes(range(16)))
    yield _encoded("RGB", "JPEG", optimize=True)
    yield _encoded("L", "JPEG", progressive=True)
    for disposal in (1, 2, 3):
        yield _encoded("RGBA", "GIF", save_all=True, append_images=[_picture(11), _picture(5)],
                       duration=40, loop=2, disposal=disposal)
    yield _font()
