"""The committed art is what examples/art draws, and it moves as the examples say that it does."""

import io
import json
import re
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
ASSETS = EXAMPLES / "assets"
KEYFRAME = r"\{\.rect = \{(\d+), (\d+), (\d+), (\d+)\}, \.offset = \{(-?\d+), (-?\d+)\}.*"
CELL, SOLE_ROW = 64, 57

Pixels = NDArray[np.uint8]


def pixels(path: Path | io.BytesIO) -> Pixels:
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def glb_parts(data: bytes) -> tuple[dict[str, Any], list[bytes]]:
    """Its JSON, and the bytes of each buffer view."""
    length, = struct.unpack_from("<I", data, 12)
    top, binary = json.loads(data[20:20 + length]), data[28 + length:]
    return top, [binary[view["byteOffset"]:][:view["byteLength"]]
                 for view in top.pop("bufferViews")]


def glb_content(data: bytes) -> list[bytes]:
    top, views = glb_parts(data)
    for image in top.get("images", ()):
        views[image["bufferView"]] = pixels(io.BytesIO(views[image["bufferView"]])).tobytes()
    return [json.dumps(top | {"buffers": None}).encode(), *views]


def content(path: Path) -> list[bytes]:
    """What a file holds, whichever version of zlib compressed it."""
    if path.suffix in (".tmx", ".tsx"):
        return path.read_bytes().splitlines()
    if path.suffix == ".glb":
        return glb_content(path.read_bytes())
    if path.suffix != ".aseprite":
        return [row.tobytes() for row in pixels(path)]
    data, at = path.read_bytes(), 128
    parts = [data[4:at]]
    while at < len(data):
        size, kind = struct.unpack_from("<IH", data, at)
        size = 16 if kind == 0xF1FA else size  # a frame's header, which its chunks follow
        part = data[at + 4:at + size]
        parts.append(part[:22] + zlib.decompress(part[22:]) if kind == 0x2005 else part)
        at += size
    return parts


def samples(path: Path) -> NDArray[np.float64]:
    data = (subprocess.check_output(["oggdec", "--quiet", "--raw", "-o", "-", path])
            if path.suffix == ".ogg" else path.read_bytes())
    return np.frombuffer(data, "<i2") / 32768


def are_alike(a: Path, b: Path) -> bool:
    """A sound's last bit depends on the processor, and its encoding on the encoder's version."""
    if a.suffix not in (".wav", ".ogg"):
        return content(a) == content(b)
    return bool(np.std(samples(a) - samples(b)) < (0.02 if a.suffix == ".ogg" else 1e-4))


def speed_of(example: str) -> float:
    return float(re.findall(r"#define SPEED ([\d.]+)f", (EXAMPLES / example).read_text())[0])


def soles(row: Pixels) -> set[int]:
    """The columns of a row in which something solid starts."""
    solid = np.concatenate([[False], row[:, 3] == 255])
    return {int(x) for x in np.flatnonzero(solid[1:] & ~solid[:-1])}


class Art(unittest.TestCase):
    def test_the_committed_files_and_keyframes_are_what_the_program_draws(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            printed = subprocess.check_output(
                [sys.executable, "-B", EXAMPLES / "art/draw.py", folder], text=True)
            drawn = {path.relative_to(folder) for path in Path(folder).rglob("*.*")}
            committed = {path.relative_to(ASSETS) for path in ASSETS.rglob("*.*")
                         if path.suffix not in (".json", ".glsl")}
            self.assertEqual(drawn, committed)
            for name in drawn:
                self.assertTrue(are_alike(folder / name, ASSETS / name), name)
        listed = re.finditer(KEYFRAME, (EXAMPLES / "walk.c").read_text())
        self.assertEqual(printed.splitlines(), [match[0] for match in listed])

    def test_a_planted_hoof_keeps_its_place_at_the_speed_of_the_walk(self) -> None:
        row, stride = pixels(ASSETS / "hero.png")[SOLE_ROW], speed_of("walk.c") / 16
        on_ground = [{x + frame * stride for x in soles(row[frame % 10 * CELL:][:CELL])}
                     for frame in range(11)]
        for frame in range(10):
            self.assertTrue(on_ground[frame] & on_ground[frame + 1], f"frame {frame}: {on_ground}")

    def test_the_offsets_keep_the_back_hoof_where_it_stands_when_idle(self) -> None:
        page = pixels(ASSETS / "hero.png")
        standing = min(soles(page[CELL + SOLE_ROW, :CELL]))
        keyframes = re.findall(KEYFRAME, (EXAMPLES / "walk.c").read_text())
        self.assertGreater(len({keyframe[2] for keyframe in keyframes}), 3)
        for keyframe in keyframes:
            x, y, width, height, dx, dy = map(int, keyframe)
            left, top = (CELL - width) // 2 + dx, (CELL - height) // 2 + dy
            self.assertEqual(left + min(soles(page[y + SOLE_ROW - top, x:x + width])), standing)

    def test_the_snakes_bends_keep_their_place_at_its_speed(self) -> None:
        solid = pixels(ASSETS / "snake.png")[..., 3] == 255
        middles = np.arange(100) @ solid / np.maximum(solid.sum(axis=0), 1)
        spines = np.split(middles, 4)
        for before, after in zip(spines, spines[1:] + spines[:1]):
            misfits = [np.abs(before[30:54] - after[30 - shift:54 - shift]).sum()
                       for shift in range(16)]
            self.assertEqual(np.argmin(misfits), round(speed_of("snake.c") * 0.1))


if __name__ == "__main__":
    unittest.main()
