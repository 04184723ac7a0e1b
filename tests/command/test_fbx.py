"""FBX characters as Mixamo, Blender, Maya and 3ds Max write them, through goral pose."""

import json
from functools import reduce

import numpy as np

import fbx
from fixture import CommandTest

MOVE, TURN, GROW = "Lcl Translation", "Lcl Rotation", "Lcl Scaling"
TRIANGLE = [(0, 0, 0), (100, 0, 0), (0, 100, 0)]


def moved(by):
    matrix = np.eye(4)
    matrix[:3, 3] = by
    return matrix


def turned(degrees, order="XYZ"):
    """About the fixed axes, in that order."""
    matrix = np.eye(4)
    for axis in map("XYZ".index, order):
        cosine, sine = np.cos(np.radians(degrees[axis])), np.sin(np.radians(degrees[axis]))
        plane = [(axis + 1) % 3, (axis + 2) % 3]
        turn = np.eye(4)
        turn[np.ix_(plane, plane)] = [[cosine, -sine], [sine, cosine]]
        matrix = turn @ matrix
    return matrix


def mixamo_rig(prefix):
    file = fbx.File()
    hips = file.node(f"{prefix}:Hips", Lcl_Translation=(0, 100, 0))
    arm = file.node(f"{prefix}:Arm", hips, Lcl_Translation=(20, 0, 0), PreRotation=(0, 0, 90))
    return file, hips, arm, file.node(f"{prefix}:Hand", arm, Lcl_Translation=(30, 0, 0))


class Binary(CommandTest):
    binary = True

    def write(self, file, name="m.fbx"):
        (self.folder / name).write_bytes(file.encode(self.binary))

    def pose(self, time, *words):
        done = self.succeed("pose", "m.fbx", "--time", time, *(words or ("--clip-index", 0)))
        return json.loads(done.stdout)

    def matrix(self, node, time, *words):
        """In centimetres."""
        return np.diag([100, 100, 100, 1]) @ np.reshape(
            self.pose(time, *words)["nodes"][str(node)], (4, 4)).T

    def clips(self, name="m.fbx"):
        info = json.loads(self.succeed("info", name, "--json").stdout)
        return [(clip["name"], clip["duration"]) for clip in info["clips"]]

    def assert_near(self, got, want, within=0.02):
        np.testing.assert_allclose(got, want, atol=within)

    def assert_bounds(self, pose, points):
        self.assert_near(np.multiply(pose["bounds"], 100), [*np.min(points, 0), *np.max(points, 0)])

    def test_a_node_follows_the_whole_formula_between_sparse_keys(self):
        file = fbx.File()
        given = {"RotationOffset": (1, 2, 3), "RotationPivot": (4, -5, 6),
                 "PreRotation": (9, 8, 70), "PostRotation": (40, 50, 60),
                 "ScalingOffset": (3, 1, 2), "ScalingPivot": (7, 8, 9)}
        node = file.node("n", RotationOrder=4, Lcl_Translation=(5, 6, 7), Lcl_Rotation=(0, 25, 0),
                         **given)
        layer = file.take("spin")
        file.animate(layer, node, MOVE, X={0: 0, 1: 10})
        file.animate(layer, node, TURN, X={0: 0, 1: 100}, Z={0: 0, 1: 500})
        file.animate(layer, node, GROW, Y={0: 1, 1: -3})
        self.write(file)
        turn_pivot, grow_pivot = moved(given["RotationPivot"]), moved(given["ScalingPivot"])
        for t in (0, 0.4, 1):
            self.assert_near(self.matrix(1, t), reduce(np.matmul, [
                moved((10 * t, 6, 7)), moved(given["RotationOffset"]), turn_pivot,
                turned(given["PreRotation"]), turned((100 * t, 25, 500 * t), "ZXY"),
                turned(given["PostRotation"]).T, np.linalg.inv(turn_pivot),
                moved(given["ScalingOffset"]), grow_pivot, np.diag([1, 1 - 4 * t, 1, 1]),
                np.linalg.inv(grow_pivot)]), 0.002)

    def test_curves_step_ease_and_keep_their_handles(self):
        file = fbx.File()
        layer = file.take("t")
        for style in ({"style": fbx.STEP}, {"style": fbx.CUBIC, "slopes": (50, -200)},
                      {"style": fbx.WEIGHTED, "weights": (0.9, 0.1)}):
            file.animate(layer, file.node(str(style)), MOVE, X={0: 0, 1: 100}, **style)
        self.write(file)
        t = 0.8
        hermite = 50 * t * (1 - t) ** 2 + 100 * t * t * (3 - 2 * t) + 200 * t * t * (1 - t)
        self.assert_near([self.matrix(node, t)[0, 3] for node in (1, 2)], [0, hermite])
        # Half way along that arc, the time is (3 * 0.9 + 3 * 0.9 + 1) / 8.
        self.assert_near(self.matrix(3, 0.8)[0, 3], 50, 0.05)

    def test_takes_cut_from_one_curve_each_start_at_zero(self):
        file = fbx.File()
        node = file.node("n")
        for name, start in [("early", -1), ("late", 2)]:
            layer = file.take(name, start, start + 1)
            file.animate(layer, node, MOVE, X={-2: -20, 4: 40})
            file.animate(layer, node, TURN, Z={-2: -20, 4: 40})
        self.write(file)
        self.assertEqual(self.clips(), [("early", 1), ("late", 1)])
        for name, time, value in [("early", 0, -10), ("late", 0, 20), ("late", 0.5, 25)]:
            self.assert_near(self.matrix(1, time, "--clip", name),
                             moved((value, 0, 0)) @ turned((0, 0, value)), 0.002)

    def test_a_clip_only_file_from_mixamo_plays_on_its_character(self):
        character, _, _, hand = mixamo_rig("mixamorig")
        character.skin(character.triangles(character.node("body", kind="Mesh"), TRIANGLE),
                       {hand: ([1, 1, 1], np.eye(4))})
        self.write(character)
        motion, hips, arm, _ = mixamo_rig("mixamorig1")
        motion.take("Take 001", stop=3)
        layer = motion.take("mixamo.com")
        motion.animate(layer, hips, MOVE, Z={0: 0, 1: 50})
        motion.animate(layer, arm, TURN, Z={0: 0, 1: 90})
        self.write(motion, "Big Wave.fbx")
        self.assertEqual(self.clips("Big Wave.fbx"), [("Big Wave", 1)])
        self.assert_bounds(self.pose(1, "--clips", "Big Wave.fbx"),
                           [(-10, 100, 50), (-110, 0, 50)])

    def test_blenders_takes_are_named_for_their_actions_where_those_differ(self):
        file = fbx.File()
        node = file.node("Armature")
        for name in ("Armature|Walk", "Armature|Armature|Run", "Armature|Idle", "Cube|Idle"):
            file.animate(file.take(name), node, MOVE, X={0: 0, 1: 1})
        self.write(file)
        self.assertEqual([name for name, _ in self.clips()],
                         ["Walk", "Run", "Armature|Idle", "Cube|Idle"])

    def test_a_bone_is_not_taken_for_the_mesh_that_has_its_name(self):
        file = fbx.File()
        geometry = file.triangles(file.node("Head", kind="Mesh"), TRIANGLE)
        bone = file.node("Head")
        file.skin(geometry, {bone: ([1, 1, 1], np.eye(4))})
        file.animate(file.take("t"), bone, MOVE, Z={0: 0, 1: 40})
        self.write(file)
        self.assert_bounds(self.pose(1), np.add(TRIANGLE, (0, 0, 40)))
        self.assert_near(self.matrix(1, 1), np.eye(4))

    def test_six_weights_all_count_under_a_geometric_transform(self):
        file = fbx.File()
        mesh = file.node("body", kind="Mesh", GeometricTranslation=(5, 6, 7),
                         GeometricRotation=(0, 0, 90))
        bones = [file.node(f"bone {i}") for i in range(6)]
        file.skin(file.triangles(mesh, TRIANGLE),
                  {bone: ([6 - i] * 3, moved((0, -10, 0))) for i, bone in enumerate(bones)})
        file.animate(file.take("t"), bones[5], MOVE, Z={0: 0, 1: 210})
        self.write(file)
        self.assert_bounds(self.pose(1), [(5, -4, 17), (-95, 96, 17)])

    def test_a_blend_shape_with_no_normals_moves_one_of_two_points_at_one_place(self):
        file = fbx.File()
        geometry = file.triangles(file.node("face", kind="Mesh"), [*TRIANGLE, (100, 0, 0)],
                                  [0, 1, 2, 0, 3, 2])
        smile = file.shape(geometry, 3, (-80, 0, 40), percent=25)
        file.animate(file.take("t"), smile, "DeformPercent", DeformPercent={0: 0, 1: 100})
        self.write(file)
        self.assertEqual(json.loads(self.succeed("pose", "m.fbx").stdout)["weights"], {"1": [0.25]})
        self.assert_bounds(self.pose(0.5), [(0, 0, 0), (100, 100, 20)])

    def test_a_take_of_endless_frames_is_refused(self):
        file = fbx.File()
        file.animate(file.take("t", stop=1e8), file.node("n"), MOVE, X={0: 0, 1e8: 1})
        self.write(file)
        self.assert_refused(1, ["pose", "m.fbx"], "m.fbx: its clips are past the limit")


class Text(Binary):
    binary = False
