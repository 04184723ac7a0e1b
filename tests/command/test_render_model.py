"""goral render of a model, and goral info of a scene in 3D."""

import json

import numpy as np
from PIL import Image, ImageSequence

from fixture import CommandTest
from solids import BLUE, GREEN, LINES, RED, cube, extent, model, quad, showing


class Models(CommandTest):
    def render(self, content, size="100x100"):
        self.write_json("m.gltf", content)
        self.said = self.succeed("render", "m.gltf", "-o", "m.png", "--size", size).stderr
        with Image.open(self.folder / "m.png") as image:
            return np.array(image.convert("RGBA"))

    def assert_framed(self, picture):
        """It is clear of every edge, and spans nine tenths of the picture one way, centred."""
        left, top, right, bottom = extent(picture[..., 3] > 0)
        height, width, _ = picture.shape
        self.assertGreater(min(left, top, width - right, height - bottom), 0)
        span, before, after, whole = max(((right - left) / width, left, right, width),
                                         ((bottom - top) / height, top, bottom, height))
        self.assertAlmostEqual(span, 0.9, delta=0.04)
        self.assertAlmostEqual(before, whole - after, delta=2)

    def test_it_is_seen_from_the_front_the_right_and_above(self):
        picture = self.render(model(cube()))
        self.assert_framed(picture)
        front, right, top = (showing(picture, color) for color in (RED, GREEN, BLUE))
        self.assertGreater(front.sum(), right.sum())
        self.assertLess(extent(front)[0], extent(right)[0])
        self.assertLess(extent(top)[1], extent(front)[1])

    def test_size_and_place_make_no_difference_to_a_lit_picture(self):
        plain = self.render(model(cube(), lit=True)).astype(int)
        self.assertGreater(plain[60, 35, 0], 150)
        for scale, at in [(1 / 2048, (0, 0, 0)), (512, (0, 0, 0)), (1, (300, -200, 100))]:
            other = self.render(model(cube(scale, at), lit=True))
            self.assertLess(np.mean(abs(other - plain) > 8), 0.005, (scale, at))

    def test_it_fits_a_wide_picture_and_a_tall_one(self):
        for size in ("200x60", "60x200"):
            self.assert_framed(self.render(model(cube()), size))

    def test_a_flat_model_shows_its_face_whichever_way_that_is(self):
        for right, up in [((-1, 0, 0), (0, 1, 0)), ((1, 0, 0), (0, 0, -1)), ((0, 0, 1), (0, 1, 0)),
                          ((1, 0, 0), (0, 0, 1))]:
            picture = self.render(model({"sheet": (quad((0, 0, 0), right, up), RED)}))
            self.assert_framed(picture)
            self.assertGreater(showing(picture, RED).mean(), 0.3, (right, up))

    def test_a_3d_scene_with_no_camera_is_framed(self):
        scene = self.write_scene([{"position": [40, 0, 0], "mesh": {"shape": "box"}}],
                                 background=[0, 0, 0, 0])
        self.succeed("render", scene, "-o", "m.png", "--size", "100x100")
        with Image.open(self.folder / "m.png") as image:
            self.assert_framed(np.array(image.convert("RGBA")))

    def test_lines_are_framed(self):
        self.assert_framed(self.render(model({"rod": ([(0, 0, 0), (0, 5, 0)], RED)}, LINES)))

    def test_a_skeleton_with_no_mesh_shows_its_bones(self):
        picture = self.render({"asset": {"version": "2.0"}, "nodes": [
            {"children": [1, 3]}, {"translation": [0, 1, 0], "children": [2]},
            {"translation": [1, 0, 0]}, {"name": "camera", "translation": [50, 0, 0]}]})
        self.assert_framed(picture)
        left, top, right, bottom = extent(picture[..., 3] > 0)
        drawn = picture[top:bottom, left:right, 3] > 0
        row, column = drawn.shape[0] // 2, drawn.shape[1] // 2
        self.assertTrue(drawn[row:, :column].any() and drawn[:row, column:].any())
        self.assertFalse(drawn[row:, column:].any())

    def test_an_empty_model_gives_an_empty_picture_and_a_warning(self):
        self.assertFalse(self.render({"asset": {"version": "2.0"}})[..., 3].any())
        self.assertIn("m.gltf: there is no mesh or skeleton", self.said)

    def test_a_gif_is_one_turn_that_stays_in_the_picture(self):
        self.write_json("m.gltf", model(cube(at=(5, 0, 0))))
        self.succeed("render", "m.gltf", "-o", "m.gif", "--size", "64x64", "--fps", 2)
        with Image.open(self.folder / "m.gif") as film:
            frames = [np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(film)]
        # The camera is 32 degrees right of the front, and a frame turns the cube 45 that way.
        fronts = [((frame[..., 0] > 200) & (frame[..., 3] > 0)).any() for frame in frames]
        self.assertEqual(fronts, [True, True, True, False, False, False, False, True])
        for frame in frames:
            self.assertFalse(frame[[0, -1], :, 3].any() or frame[:, [0, -1], 3].any())

    def test_a_sheets_options_are_refused(self):
        self.write_json("m.gltf", model(cube()))
        self.assert_refused(1, ["render", "m.gltf", "-o", "m.png", "--frame", 0], "is a model")

    def test_info_lists_a_scenes_components_in_3d(self):
        self.write_json("m.gltf", model(cube()))
        self.write_scene([{"mesh": {"shape": "capsule", "wireframe": True},
                           "lines": {"points": [[0, 0, 0], [1, 0, 0]]}},
                          {"model": {"file": "m.gltf"}, "light": {"kind": "spot"}}])
        first, second = json.loads(self.succeed("info", "level.json", "--json").stdout)["objects"]
        self.assertEqual((first["mesh"], first["lines"]),
                         ({"shape": "capsule", "wireframe": True}, {"segment_count": 1}))
        self.assertEqual((second["model"], second["light"]),
                         ({"node_count": 4, "mesh_count": 3, "clip_count": 0},
                          {"kind": "spot", "off": False}))
        text = self.succeed("info", "level.json").stdout
        self.assertIn("; wireframe capsule mesh; 1 line\n", text)
        self.assertIn("; model of 4 nodes; spot light in 3D\n", text)
