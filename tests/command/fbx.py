"""Writes small FBX files, in binary and as text."""

import struct
import zlib

import numpy as np

SECOND = 46186158000
STEP, LINEAR, CUBIC, WEIGHTED = 2, 4, 8 | 0x400, 8 | 0x400 | 0x3000000
LETTERS = {"float32": b"f", "float64": b"d", "int32": b"i", "int64": b"l"}


class Name(str):
    """As a text file has it: "Model::hips"."""


class Long(int):
    pass


def record(name, *values, within=()):
    return name, values, within


def properties(given):
    def entry(name, value):
        if isinstance(value, (tuple, list)):
            return record("P", name, "Vector3D", "", "", *map(float, value))
        kind = {Long: "KTime", int: "enum", float: "double"}[type(value)]
        return record("P", name, kind, "", "", value)
    return record("Properties70", within=[entry(*pair) for pair in given.items()])


def pack(value):
    if isinstance(value, np.ndarray):
        packed = zlib.compress(value.tobytes())
        return LETTERS[value.dtype.name] + struct.pack("<III", value.size, 1, len(packed)) + packed
    if isinstance(value, str):
        text = ("\0\1".join(value.split("::")[::-1]) if isinstance(value, Name) else value).encode()
        return b"S" + struct.pack("<I", len(text)) + text
    letter, form = {Long: (b"L", "<q"), int: (b"I", "<i"), float: (b"D", "<d")}[type(value)]
    return letter + struct.pack(form, value)


def as_binary(records, start):
    data = b""
    for name, values, within in records:
        packed = b"".join(map(pack, values))
        body = name.encode() + packed
        if within:
            body += as_binary(within, start + len(data) + 13 + len(body))
        data += struct.pack("<IIIB", start + len(data) + 13 + len(body), len(values), len(packed),
                            len(name)) + body
    return data + bytes(13)


def as_text(records):
    text = ""
    for name, values, within in records:
        if values and isinstance(values[0], np.ndarray):
            numbers = values[0].view(np.int32) if name == "KeyAttrDataFloat" else values[0]
            text += f"{name}: *{numbers.size} {{\na: {','.join(map(str, numbers.flat))}\n}}\n"
            continue
        words = ", ".join(f'"{v}"' if isinstance(v, str) else repr(v) for v in values)
        block = f" {{\n{as_text(within)}}}" if within or name == "Properties70" else ""
        text += f"; {name}: {{\n{name}: {words}{block}\n"
    return text


class File:
    """In centimetres, with Y up, at 30 frames a second."""

    def __init__(self):
        self.objects, self.connections = [], []

    def add(self, kind, name, subtype, parent, *within, drives=(), **given):
        number = Long(2 ** 60 + len(self.objects))  # past what a double tells apart
        self.objects.append(record(kind, number, Name(name), subtype, within=[
            properties({key.replace("_", " "): value for key, value in given.items()}), *within]))
        if parent is not None:
            self.connect(number, parent, *drives)
        return number

    def connect(self, source, target, *drives):
        kind = "OP" if drives else "OO"
        self.connections.append(record("C", kind, source, Long(target), *drives))

    def node(self, name, parent=0, kind="LimbNode", **given):
        return self.add("Model", f"Model::{name}", kind, parent, **given)

    def triangles(self, node, points, corners=None):
        corners = np.array(range(len(points)) if corners is None else corners, np.int32)
        corners[2::3] = ~corners[2::3]
        return self.add("Geometry", "Geometry::", "Mesh", node,
                        record("Vertices", np.array(points, float)),
                        record("PolygonVertexIndex", corners))

    def skin(self, geometry, bones):
        """Each bone has a weight for each point, and the matrix from the mesh to it."""
        skin = self.add("Deformer", "Deformer::", "Skin", geometry)
        for bone, (weights, matrix) in bones.items():
            self.connect(bone, self.add(
                "Deformer", "SubDeformer::", "Cluster", skin,
                record("Indexes", np.arange(len(weights), dtype=np.int32)),
                record("Weights", np.array(weights, float)), record("Transform", matrix.T),
                record("TransformLink", np.linalg.inv(matrix).T)))

    def shape(self, geometry, point, change, percent):
        shapes = self.add("Deformer", "Deformer::", "BlendShape", geometry)
        channel = self.add("Deformer", "SubDeformer::smile", "BlendShapeChannel", shapes,
                           record("DeformPercent", float(percent)))
        self.add("Geometry", "Geometry::smile", "Shape", channel,
                 record("Indexes", np.array([point], np.int32)),
                 record("Vertices", np.array(change, float)))
        return channel

    def take(self, name, start=0, stop=1):
        """Returns its layer."""
        take = self.add("AnimationStack", f"AnimStack::{name}", "", None,
                        LocalStart=Long(start * SECOND), LocalStop=Long(stop * SECOND))
        return self.add("AnimationLayer", "AnimLayer::", "", take)

    def animate(self, layer, target, what, style=LINEAR, slopes=(0, 0), weights=(0, 0), **curves):
        """Each curve, as X, is a dictionary from seconds to values."""
        group = self.add("AnimationCurveNode", "AnimCurveNode::", "", layer)
        self.connect(group, target, what)
        packed = np.array(np.multiply(weights, 9999).round(), np.uint16).view(np.float32)[0]
        for axis, keys in curves.items():
            self.add("AnimationCurve", "AnimCurve::", "", group,
                     record("KeyTime", np.array([t * SECOND for t in keys], np.int64)),
                     record("KeyValueFloat", np.array(list(keys.values()), np.float32)),
                     record("KeyAttrFlags", np.array([style], np.int32)),
                     record("KeyAttrDataFloat", np.array([*slopes, packed, 0], np.float32)),
                     record("KeyAttrRefCount", np.array([len(keys)], np.int32)),
                     drives=[f"d|{axis}"])

    def encode(self, binary):
        records = [record("FBXHeaderExtension", within=[record("FBXVersion", 7400)]),
                   record("GlobalSettings", within=[properties({"TimeMode": 6})]),
                   record("Objects", within=self.objects),
                   record("Connections", within=self.connections)]
        if binary:
            head = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
            return head + as_binary(records, len(head))
        return ("; FBX 7.4.0 project file\n" + as_text(records)).encode()
