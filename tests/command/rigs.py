"""Writes small animated models."""

import base64

import numpy as np

from solids import cube, model

STILL = [0, 0, 0]


def add_floats(content, values, kind):
    array = np.array(values, np.float32)
    content["buffers"].append({"byteLength": array.nbytes, "uri": "data:application/octet-stream;"
                               "base64," + base64.b64encode(array.tobytes()).decode()})
    content["bufferViews"].append({"buffer": len(content["buffers"]) - 1,
                                   "byteLength": array.nbytes})
    content["accessors"].append({"bufferView": len(content["bufferViews"]) - 1,
                                 "componentType": 5126, "type": kind, "count": len(array)})
    return len(content["accessors"]) - 1


def animate(content, name, node, keys, path="translation"):
    """A clip of one linear channel, from a dictionary of times and values."""
    values = list(keys.values())
    sampler = {"input": add_floats(content, list(keys), "SCALAR"),
               "output": add_floats(content, values, f"VEC{len(values[0])}")}
    content.setdefault("animations", []).append({
        "name": name, "samplers": [sampler],
        "channels": [{"sampler": 0, "target": {"node": node, "path": path}}]})
    return content


def moving_cube(**clips):
    """Node 3, "thing", carries it. It slides right and back in 1 s, or rises for 2 s."""
    content = model(cube())
    for name, keys in (clips or {"slide": {0: STILL, 0.5: [8, 0, 0], 1: STILL},
                                 "rise": {0: STILL, 2: [0, 6, 0]}}).items():
        animate(content, name, 3, keys)
    return content


def bare_limb():
    """Three joints and no mesh. In 1 s it falls from upright to lie along -X."""
    content = {"asset": {"version": "2.0"}, "buffers": [], "bufferViews": [], "accessors": [],
               "nodes": [{"name": "hip", "children": [1]},
                         {"name": "knee", "translation": [0, 1, 0], "children": [2]},
                         {"name": "foot", "translation": [0, 1, 0]}]}
    return animate(content, "fall", 0, {0: [0, 0, 0, 1], 1: [0, 0, 0.5 ** 0.5, 0.5 ** 0.5]},
                   "rotation")
