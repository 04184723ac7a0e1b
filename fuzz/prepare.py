"""Writes into a folder each fuzzer's NAME.seeds/, their NAME.list, and its NAME.dict."""

import base64
import gzip
import re
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from struct import pack

import aseprite_seeds
import codec_seeds
import fbx  # the tests' writer

ROOT = Path(__file__).resolve().parent.parent

# A dictionary is the short texts in the source of a fuzzer's readers.
SOURCES = {
    "aseprite": ["assets/formats/marks.c"],
    "atlas": ["assets/formats/*.c"],
    "codecs": ["codecs/*.c", "assets/images.c", "assets/formats/gif.c", "assets/sounds.c"],
    "exchange": ["codecs/assimp/fbx*.c", "codecs/assimp/screen*.c", "assets/formats/exchange.c"],
    "gltf": ["assets/formats/gltf/*.c"],
    "recording": ["assets/formats/recording_file.c", "input/*.c"],
    "scene": ["assets/scene/*.c", "scene/**/*.c", "states/*.c", "draw/*.c"],
    "tiled": ["assets/formats/tiled/*.c"],
}


def kept(name: str) -> Iterator[bytes]:
    return (path.read_bytes() for path in sorted(ROOT.glob(f"fuzz/seeds/{name}/*")))


def examples(*patterns: str) -> Iterator[bytes]:
    for pattern in patterns:
        yield from (path.read_bytes() for path in sorted(ROOT.glob(f"examples/assets/{pattern}")))


def with_examples(main: str, other: str) -> bytes:
    return f"\n==> {other} <==\n".encode().join(examples(main, other))


def tiled() -> Iterator[bytes]:
    """Each kept map, with its cells in each compression."""
    cells = pack("<4I", 1, 0, 2 | 1 << 31, 3)
    zstd = b"\x28\xB5\x2F\xFD\x20\x10\x81\x00\x00" + cells  # one frame of one raw block
    packings = {b"": cells, b"zlib": zlib.compress(cells), b"gzip": gzip.compress(cells, mtime=0),
                b"zstd": zstd}
    for seed in kept("tiled"):
        for name, packed in packings.items():
            yield seed.replace(b"@PACKING@", name).replace(b"@CELLS@", base64.b64encode(packed))


def gltf() -> Iterator[bytes]:
    """Each kept model, with its buffer in a file, in a data URI and in a GLB."""
    buffer = (pack("<12f", 0, 0, 0, 1, 0, 0, 0, -1, 0, 1, -1, 0.5)  # 0: vectors
              + pack("<4f", 0, 0.5, 1, 2)  # 48: times
              + pack("<16f", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1) * 2  # 64: matrices
              + pack("<6H", 0, 2, 1, 1, 2, 3)  # 192: indices
              + bytes([0, 1, 0, 0] * 4 + [128, 127, 0, 0] * 4))  # 204: joints and weights
    for seed in kept("gltf"):
        yield seed + b"\n==> data.bin <==\n" + buffer
        yield seed.replace(b"data.bin", b"data:;base64," + base64.b64encode(buffer))
        text = seed.replace(b'"uri": "data.bin", ', b"")
        chunks = pack("<I4s", len(text), b"JSON") + text
        chunks += pack("<I4s", len(buffer), b"BIN") + buffer
        yield pack("<4sII", b"glTF", 2, len(chunks) + 12) + chunks


def exchange() -> Iterator[bytes]:
    """An FBX file with a take that moves a node and a blend shape, in binary and as text."""
    file = fbx.File()
    node = file.node("body", kind="Mesh", PreRotation=(0, 90, 0), RotationOrder=2)
    shape = file.shape(file.triangles(node, [(0, 0, 0), (1, 0, 0), (0, 1, 0)]), 1, (0, 0, 1), 50)
    layer = file.take("Rig|Walk")
    file.animate(layer, node, "Lcl Rotation", fbx.WEIGHTED, (1, 2), (0.2, 0.5), X={0: 0, 0.2: 90})
    file.animate(layer, shape, "DeformPercent", fbx.STEP, DeformPercent={0: 0, 0.1: 100})
    yield from (file.encode(binary) for binary in (True, False))


def seeds(name: str) -> list[bytes]:
    match name:
        case "aseprite":
            return [*aseprite_seeds.seeds(), *examples("fire.aseprite")]
        case "codecs":
            return [*codec_seeds.seeds(), *examples("firefly.png", "dungeon/palettes.png")]
        case "exchange":
            return [*kept(name), *exchange()]
        case "gltf":
            return [*gltf()]
        case "tiled":
            return [*tiled(), *examples("dungeon/props.tsx")]
        case "scene":
            return [*kept(name), with_examples("lantern.json", "fire.aseprite")]
    return [*kept(name)]


def dictionary(name: str) -> str:
    words: set[str] = set()
    for pattern in SOURCES[name]:
        for path in ROOT.glob(f"src/{pattern}"):
            words.update(re.findall(r'"[\w:;#.]{2,40}"', path.read_text(), re.ASCII))
    return "".join(f"{word}\n" for word in sorted(words))


def main(folder: Path) -> None:
    for name in SOURCES:
        (folder / f"{name}.dict").write_text(dictionary(name))
        (folder / f"{name}.seeds").mkdir(exist_ok=True)
        files = {folder / f"{name}.seeds" / f"{number:02}": seed
                 for number, seed in enumerate(dict.fromkeys(seeds(name)))}
        for path, seed in files.items():
            path.write_bytes(seed)
        (folder / f"{name}.list").write_text(",".join(map(str, files)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
