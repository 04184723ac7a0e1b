"""Writes the house example's files."""

from pathlib import Path

from . import glb, materials, trees
from .garden import garden
from .hanok import hanok


def camera(name: str, position: tuple[float, float, float], yaw: float, pitch: float) -> glb.Node:
    return glb.Node(name, None, position, yaw, pitch,
                    camera={"type": "perspective", "perspective": {"yfov": 0.75, "znear": 0.1}})


def save(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    library = materials.library()
    cameras = [camera("from the pond", (-6.5, 1.5, 12), -28, 5),
               camera("on the veranda", (4.6, 2.3, 1.8), 98, -4)]
    (folder / "house.glb").write_bytes(glb.encode([hanok(), garden(), *cameras], library))
    (folder / "pine.glb").write_bytes(glb.encode([glb.Node("pine", trees.pine(12))], library))
    for name, picture in materials.ground().items():
        picture.save(folder / name, optimize=True)
