"""Writes mannequin.glb, with its joints, skin, morphs and clips, and a floor for it."""

from pathlib import Path

import numpy as np
from PIL import Image

from house.glb import Json, Writer, bounds, color_bytes, snapped
from house.materials import picture, plain
from house.shapes import Array, Patch

from . import body, head
from .clips import CLIPS, Clip
from .curves import quaternion
from .rig import JOINTS, PARENTS, Pose, rest
from .skin import Skin

FINE = 2 ** 18  # steps to which transforms are rounded
FACE, BODY = len(JOINTS), len(JOINTS) + 1  # the nodes that follow the joints
MATERIALS = {
    "shell": plain([1, 1, 1, 1], 0.36),
    "suit": plain([1, 1, 1, 1], 0.62),
    "glow": {**plain([0, 0, 0, 1], 1), "emissiveFactor": [0.35, 0.9, 1]},
}


def joined(patches: list[Patch], name: str) -> Array:
    return snapped(np.concatenate([getattr(patch, name) for patch in patches]))


def triangles_of(patches: list[Patch]) -> Array:
    starts = np.cumsum([0] + [len(patch.positions) for patch in patches])
    return np.concatenate([patch.triangles + at for patch, at in zip(patches, starts)])


def influences(weights: Array) -> tuple[Array, Array]:
    """Each vertex's four chief joints, and their weights as bytes that add up to 255."""
    table = snapped(weights)
    joints = np.argsort(-table, axis=1, kind="stable")[:, :4]
    shares = np.round(np.take_along_axis(table, joints, axis=1) * 255)
    shares[:, 0] += 255 - shares.sum(axis=1)
    return np.where(shares > 0, joints, 0).astype(np.uint8), shares.astype(np.uint8)


def skinned_part(writer: Writer, material: str, skin: Skin) -> Json:
    """Equal vertices are welded, and the triangles that have no area are dropped."""
    patches = skin.mesh.patches[material]
    positions, normals = joined(patches, "positions"), joined(patches, "normals")
    colors = color_bytes(joined(patches, "colors"))
    joints, weights = influences(np.concatenate(skin.weights[material]))
    first: dict[bytes, int] = {}
    rows = np.hstack([positions, snapped(normals, 16), colors, joints, weights])
    twins = np.array([first.setdefault(row.tobytes(), i) for i, row in enumerate(rows)])
    triangles = twins[triangles_of(patches)].reshape(-1, 3)
    a, b, c = positions[triangles.T]
    kept, indices = np.unique(triangles[np.cross(b - a, c - a).any(axis=1)], return_inverse=True)
    return {"material": writer.material(material),
            "indices": writer.accessor(indices.ravel().astype(np.uint16)),
            "attributes": {"POSITION": writer.accessor(positions[kept], **bounds(positions[kept])),
                           "NORMAL": writer.accessor(normals[kept]),
                           "COLOR_0": writer.accessor(colors[kept], normalized=True),
                           "JOINTS_0": writer.accessor(joints[kept]),
                           "WEIGHTS_0": writer.accessor(weights[kept], normalized=True)}}


def face_mesh(writer: Writer) -> Json:
    patches = head.face().patches["glow"]
    moves = [joined(head.face(**{morph: 1}).patches["glow"], "positions")
             - joined(patches, "positions") for morph in head.MORPHS]
    targets = [{"POSITION": writer.accessor(move, **bounds(move))} for move in moves]
    return {"name": "face", "weights": [0] * len(moves), "extras": {"targetNames": head.MORPHS},
            "primitives": [{**writer.primitive("glow", patches), "targets": targets}]}


def transform(pose: Pose, joint: str) -> dict[str, Array]:
    return {"translation": snapped(pose.offsets[joint], FINE),
            "rotation": snapped(quaternion(pose.rotations[joint]), FINE)}


def animation(writer: Writer, clip: Clip, bind: Pose) -> Json:
    """What stays at rest has no channel, and what is held elsewhere has two keys."""
    poses = clip.poses()
    tracks = [(node, path, np.array([transform(pose, joint)[path] for pose in poses]), at_rest)
              for node, joint in enumerate(JOINTS)
              for path, at_rest in transform(bind, joint).items()]
    faces = snapped(np.array([(pose.blink, pose.smile) for pose in poses]))
    channels: list[Json] = []
    samplers = []
    for node, path, values, at_rest in [*tracks, (FACE, "weights", faces, np.zeros(2))]:
        if (values == at_rest).all():
            continue
        keys = values[:2] if (values == values[0]).all() else values
        times = np.linspace(0, clip.seconds, len(keys)).astype(np.float32)
        channels.append({"sampler": len(channels), "target": {"node": node, "path": path}})
        samplers.append({"input": writer.numbers(times, **bounds(times)),
                         "output": writer.numbers(keys.ravel() if path == "weights" else keys)})
    return {"name": clip.name, "channels": channels, "samplers": samplers}


def encode(bind: Pose) -> bytes:
    writer, skin = Writer(MATERIALS), Skin()
    body.build(skin)
    head.build(skin)
    skin.bind(bind)
    for joint in JOINTS:
        children = [i for i, child in enumerate(JOINTS) if PARENTS[child] == joint]
        children += [FACE] * (joint == "head")
        writer.add("nodes", {"name": joint, **({"children": children} if children else {}), **{
            path: value.tolist() for path, value in transform(bind, joint).items()}})
    parts = [skinned_part(writer, material, skin) for material in skin.mesh.patches]
    unbind = snapped(np.array([np.linalg.inv(bind.matrix(joint)).T for joint in JOINTS]), FINE)
    writer.add("nodes", {"name": "face", "mesh": writer.add("meshes", face_mesh(writer))})
    writer.add("nodes", {
        "name": "body", "mesh": writer.add("meshes", {"name": "body", "primitives": parts}),
        "skin": writer.add("skins", {"name": "mannequin", "joints": list(range(len(JOINTS))),
                                     "skeleton": 0,
                                     "inverseBindMatrices": writer.numbers(unbind)})})
    for clip in CLIPS:
        writer.add("animations", animation(writer, clip, bind))
    return writer.file([0, BODY])


def floor() -> Image.Image:
    """Four tiles, against which a foot that slid would show."""
    rows, columns = np.mgrid[:128, :128]
    joint = ((rows + 1) % 64 < 2) | ((columns + 1) % 64 < 2)
    return picture(np.where(joint, 0.82, 1 - 0.06 * ((rows // 64 + columns // 64) % 2)))


def save(folder: Path) -> None:
    (folder / "mannequin.glb").write_bytes(encode(rest()))
    floor().save(folder / "floor.png", optimize=True)
