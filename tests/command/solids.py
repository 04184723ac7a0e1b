"""Writes small glTF models in flat, unlit colours, and finds those colours in a picture."""

import base64

import numpy as np

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
LINES, TRIANGLES = 1, 4


def quad(centre, right, up):
    """Two triangles, by their half sides; the front is toward right x up."""
    return [np.add(centre, np.multiply(right, x) + np.multiply(up, y))
            for x, y in [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]]


def cube(scale=1, at=(0, 0, 0)):
    """As parts, with sides of 2: red in front, green on the right, and blue elsewhere."""
    axes = np.eye(3)

    def face(axis, side):
        return quad(axes[axis] * side, axes[(axis + 1) % 3] * side, axes[(axis + 2) % 3])
    faces = {"front": (face(2, 1), RED), "right": (face(0, 1), GREEN),
             "rest": (face(2, -1) + face(0, -1) + face(1, 1) + face(1, -1), BLUE)}
    return {name: ((np.array(points) + at) * scale, color)
            for name, (points, color) in faces.items()}


def model(parts, mode=TRIANGLES, nodes=(), lit=False, **more):
    """A node for each name in `parts`, beneath one named "thing", and then these nodes."""
    arrays = [np.array(points, np.float32) for points, _ in parts.values()]
    look = {} if lit else {"extensions": {"KHR_materials_unlit": {}}}
    return {
        "asset": {"version": "2.0"}, "extensionsUsed": ["KHR_materials_unlit"],
        "scenes": [{"nodes": list(range(len(parts), len(parts) + 1 + len(nodes)))}],
        "nodes": [*({"name": name, "mesh": i} for i, name in enumerate(parts)),
                  {"name": "thing", "children": list(range(len(parts)))}, *nodes],
        "meshes": [{"primitives": [{"attributes": {"POSITION": i}, "material": i, "mode": mode}]}
                   for i in range(len(parts))],
        "materials": [{**look, "pbrMetallicRoughness": {
            "baseColorFactor": [*(part / 255 for part in color), 1], "metallicFactor": 0}}
            for _, color in parts.values()],
        "accessors": [{"bufferView": i, "componentType": 5126, "type": "VEC3", "count": len(points),
                       "min": points.min(axis=0).tolist(), "max": points.max(axis=0).tolist()}
                      for i, points in enumerate(arrays)],
        "bufferViews": [{"buffer": i, "byteLength": points.nbytes}
                        for i, points in enumerate(arrays)],
        "buffers": [{"byteLength": points.nbytes, "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(points.tobytes()).decode()} for points in arrays],
        **more}


def showing(picture, color):
    return (picture[..., :3] == color).all(axis=2)


def extent(mask):
    """Left, top, right and bottom, the last two just outside it; None if it is empty."""
    rows, columns = np.nonzero(mask)
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if rows.size else None
