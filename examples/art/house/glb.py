"""Writes a tree of nodes as a binary glTF 2.0 file."""

import io
import json
import struct
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .shapes import Mesh, Patch

Json = dict[str, Any]
VERTICES, INDICES = 34962, 34963
COMPONENTS = {"uint8": 5121, "uint16": 5123, "float32": 5126}
GRID = 4096  # numbers are rounded to these steps, which hides how a system rounds its sines


@dataclass
class Node:
    name: str
    mesh: Mesh | None = None
    position: tuple[float, float, float] = (0, 0, 0)
    yaw: float = 0  # degrees
    pitch: float = 0
    scale: float = 1
    light: Json | None = None
    camera: Json | None = None
    children: list["Node"] = field(default_factory=list)


def snapped(values: NDArray[Any], grid: int = GRID) -> NDArray[np.float32]:
    return np.asarray(np.round(values * grid) / grid + 0.0, np.float32)


def bounds(values: NDArray[Any]) -> Json:
    """An accessor's least and greatest values."""
    rows = values.reshape(len(values), -1)
    return {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}


def color_bytes(colors: NDArray[Any]) -> NDArray[np.uint8]:
    opaque = np.pad(colors.clip(0, 1), ((0, 0), (0, 1)), constant_values=1)
    return np.asarray((opaque * 255).round(), np.uint8)


def place_in(items: list[Any], item: Any) -> int:
    if item not in items:
        items.append(item)
    return items.index(item)


class Writer:
    def __init__(self, materials: dict[str, Json]) -> None:
        """A material is as in glTF, but with an image in place of each reference to a texture."""
        self.materials = materials
        self.lists: dict[str, list[Any]] = {}
        self.meshes: dict[str, int] = {}
        self.data = b""

    def add(self, kind: str, item: Json) -> int:
        return place_in(self.lists.setdefault(kind, []), item)

    def view(self, content: bytes, **more: int) -> int:
        at = self.data.find(content)
        if at < 0 or at % 4 or more:
            at = len(self.data)
            self.data += content + bytes(-len(content) % 4)
        return self.add("bufferViews",
                        {"buffer": 0, "byteOffset": at, "byteLength": len(content), **more})

    def numbers(self, values: NDArray[Any], view: int | None = None, **more: Any) -> int:
        """An accessor of scalars, vectors or 4x4 matrices. With no view, it is not for drawing."""
        return self.add("accessors", {
            "bufferView": self.view(values.tobytes()) if view is None else view,
            "componentType": COMPONENTS[values.dtype.name], "count": len(values),
            "type": ("SCALAR", f"VEC{values.shape[-1]}", "MAT4")[values.ndim - 1], **more})

    def accessor(self, values: NDArray[Any], **more: Any) -> int:
        target = INDICES if values.ndim == 1 else VERTICES
        return self.numbers(values, self.view(values.tobytes(), target=target), **more)

    def textured(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.textured(item) for key, item in value.items()}
        if not isinstance(value, Image.Image):
            return value
        png = io.BytesIO()
        value.save(png, "PNG")
        image = {"bufferView": self.view(png.getvalue()), "mimeType": "image/png"}
        return {"index": self.add("textures", {"source": self.add("images", image)})}

    def material(self, name: str) -> int:
        return self.add("materials", {"name": name, **self.textured(self.materials[name])})

    def primitive(self, material: str, patches: list[Patch]) -> Json:
        def joined(name: str) -> NDArray[np.float32]:
            return snapped(np.concatenate([getattr(patch, name) for patch in patches]))
        starts = np.cumsum([0] + [len(patch.positions) for patch in patches])
        assert starts[-1] < 65535
        indices = np.concatenate([patch.triangles + at for patch, at in zip(patches, starts)])
        positions = joined("positions")
        return {
            "material": self.material(material),
            "indices": self.accessor(indices.astype(np.uint16)),
            "attributes": {
                "POSITION": self.accessor(positions, **bounds(positions)),
                "NORMAL": self.accessor(joined("normals")),
                "TEXCOORD_0": self.accessor(joined("uvs")),
                "COLOR_0": self.accessor(color_bytes(joined("colors")), normalized=True)}}

    def mesh(self, mesh: Mesh) -> int:
        if mesh.name not in self.meshes:
            self.meshes[mesh.name] = self.add("meshes", {"name": mesh.name, "primitives": [
                self.primitive(*entry) for entry in mesh.patches.items()]})
        return self.meshes[mesh.name]

    def node(self, node: Node) -> int:
        half = np.radians([node.pitch, node.yaw]) / 2
        (sx, sy), (cx, cy) = np.sin(half), np.cos(half)
        entry: Json = {"name": node.name, "translation": np.round(node.position, 4).tolist(),
                       "rotation": np.round([cy * sx, sy * cx, -sy * sx, cy * cx], 7).tolist(),
                       "scale": [node.scale] * 3}
        if node.mesh:
            entry["mesh"] = self.mesh(node.mesh)
        if node.camera:
            entry["camera"] = self.add("cameras", {"name": node.name, **node.camera})
        if node.light:
            entry["extensions"] = {"KHR_lights_punctual": {"light": self.add("lights", node.light)}}
        if node.children:
            entry["children"] = [self.node(child) for child in node.children]
        return self.add("nodes", entry)

    def file(self, roots: list[int]) -> bytes:
        top: Json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": roots}],
                     "buffers": [{"byteLength": len(self.data)}], **self.lists}
        used = {name for material in top["materials"] for name in material.get("extensions", ())}
        if "lights" in top:
            top["extensions"] = {"KHR_lights_punctual": {"lights": top.pop("lights")}}
            used.add("KHR_lights_punctual")
        if used:
            top["extensionsUsed"] = sorted(used)
        text = json.dumps(top, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text
                  + struct.pack("<I4s", len(self.data), b"BIN") + self.data)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def encode(roots: list[Node], materials: dict[str, Json]) -> bytes:
    writer = Writer(materials)
    return writer.file([writer.node(root) for root in roots])
