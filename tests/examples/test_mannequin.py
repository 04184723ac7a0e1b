"""The committed mannequin, posed and skinned here as glTF says, is what the manual promises."""

import unittest

import numpy as np

from test_art import ASSETS, glb_parts

TOP, VIEWS = glb_parts((ASSETS / "mannequin.glb").read_bytes())
NODES = {node["name"]: number for number, node in enumerate(TOP["nodes"])}
CLIPS = {clip["name"]: clip for clip in TOP["animations"]}
SPEEDS = {"walk": 1.4, "run": 3.6}  # metres a second
TOUCHING = 0.0003  # metres above the ground


def read(number):
    accessor = TOP["accessors"][number]
    kind = {5121: np.uint8, 5123: np.uint16, 5126: np.float32}[accessor["componentType"]]
    return np.frombuffer(VIEWS[accessor["bufferView"]], kind).reshape(accessor["count"], -1)


def body(attribute):
    parts = TOP["meshes"][TOP["nodes"][NODES["body"]]["mesh"]]["primitives"]
    return np.concatenate([read(part["attributes"][attribute]) for part in parts])


def tracks(clip):
    for channel in CLIPS[clip]["channels"]:
        sampler = CLIPS[clip]["samplers"][channel["sampler"]]
        times = read(sampler["input"])[:, 0]
        yield (channel["target"]["node"], channel["target"]["path"], times,
               read(sampler["output"]).reshape(len(times), -1))


def moments(clip):
    """Twice as many as it has keys, to see between them."""
    times = max((times for _, _, times, _ in tracks(clip)), key=len)
    return np.linspace(0, times[-1], 2 * len(times) - 1)


def matrices(clip):
    """From each node to the model, by moment and node."""
    at = moments(clip)
    moved = {(node, path): np.array([np.interp(at, times, column) for column in values.T]).T
             for node, path, times, values in tracks(clip)}
    result = np.tile(np.eye(4), (len(at), len(NODES), 1, 1))
    for number, node in enumerate(TOP["nodes"]):  # parents come first
        turn = np.atleast_2d(moved.get((number, "rotation"), node.get("rotation", (0, 0, 0, 1))))
        turn = turn / np.linalg.norm(turn, axis=1, keepdims=True)
        cross = np.cross(np.eye(3), turn[:, None, :3])
        local = np.tile(np.eye(4), (len(at), 1, 1))
        local[:, :3, :3] += 2 * (turn[:, 3, None, None] * cross + cross @ cross)
        local[:, :3, 3] = moved.get((number, "translation"), node.get("translation", 0))
        result[:, number] = result[:, number] @ local
        result[:, node.get("children", [])] = result[:, [number]]
    return result


def feet(clip):
    """The vertices of both feet, by moment, and which of them are the left's."""
    skin, low = TOP["skins"][0], body("POSITION")[:, 1] < 0.05
    unbind = read(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
    palette = matrices(clip)[:, skin["joints"]] @ unbind
    points = np.pad(body("POSITION")[low], ((0, 0), (0, 1)), constant_values=1)
    skinned = np.einsum("tvjab,vb,vj->tva", palette[:, body("JOINTS_0")[low], :3], points,
                        body("WEIGHTS_0")[low] / 255)
    return skinned, points[:, 0] > 0


def contacts(clip):
    """By moment, whether the left foot is on the ground, and whether the right is."""
    points, left = feet(clip)
    return [points[:, side, 1].min(axis=1) < TOUCHING for side in (left, ~left)]


class Mannequin(unittest.TestCase):
    def test_it_is_lean_and_stands_on_the_ground_facing_z(self):
        parts = [part for mesh in TOP["meshes"] for part in mesh["primitives"]]
        self.assertLessEqual(len(parts), 3)
        self.assertLessEqual(sum(len(read(part["indices"])) for part in parts), 3 * 5000)
        _, y, z = body("POSITION").T
        np.testing.assert_allclose([y.min(), y.max()], [0, 1.8], atol=0.003)
        self.assertGreater(z[y < 0.05].max(), -2 * z[y < 0.05].min())
        self.assertEqual(set(body("WEIGHTS_0").sum(axis=1)), {255})

    def test_each_clip_ends_as_it_starts_or_as_the_run_does(self):
        for clip in CLIPS:
            start = matrices("run" if clip == "leap" else clip)[0]
            end = matrices(clip)[-1]
            end[:NODES["body"], :3, 3] -= end[NODES["root"], :3, 3].copy()
            np.testing.assert_allclose(end, start, atol=1e-4, err_msg=clip)

    def test_no_loop_jerks_more_at_its_seam_than_within(self):
        for clip in ("idle", "walk", "run", "wave", "pant"):
            places = matrices(clip)[:-1:2, :, :3, 3]
            jerks = abs(np.roll(places, 1, 0) - 2 * places + np.roll(places, -1, 0)).max((1, 2))
            self.assertLess(jerks[0], 1.1 * jerks[1:].max(), clip)

    def test_no_foot_sinks_or_slides(self):
        for clip in CLIPS:
            points, _ = feet(clip)
            points[..., 2] += SPEEDS.get(clip, 0) * moments(clip)[:, None]
            self.assertGreater(points[..., 1].min(), -0.004, clip)
            slid, worst = np.zeros_like(points[0]), 0
            for before, after in zip(points, points[1:]):
                planted = np.maximum(before[:, 1], after[:, 1]) < TOUCHING
                slid = (slid + after - before) * planted[:, None]
                worst = max(worst, abs(slid).max())
            self.assertLess(worst, 0.004, clip)

    def test_both_gaits_start_as_the_left_heel_lands_and_only_the_run_flies(self):
        for clip, flies in (("walk", False), ("run", True)):
            left, right = contacts(clip)
            self.assertTrue(left[0] and not left[-9], clip)
            self.assertEqual(np.mean(~left & ~right) > 0.25, flies, clip)
            self.assertEqual(np.mean(left & right) > 0.1, not flies, clip)

    def test_each_arm_swings_against_its_own_leg(self):
        for clip in SPEEDS:
            ahead = matrices(clip)[:, [NODES["leftHand"], NODES["leftLowerLeg"]], 2, 3]
            self.assertLess(np.corrcoef(ahead.T)[0, 1], -0.6, clip)

    def test_a_travelling_twin_is_its_gait_carried_forward_at_its_speed(self):
        for clip, speed in SPEEDS.items():
            carried, _ = feet(clip)
            carried[..., 2] += speed * moments(clip)[:, None]
            np.testing.assert_allclose(feet(clip + "_forward")[0], carried, atol=1e-4)
