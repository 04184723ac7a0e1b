"""A model's clips in goral pose, render, pick and info."""

import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

from fixture import CommandTest
from rigs import STILL, bare_limb, moving_cube
from solids import extent

MANNEQUIN = Path(__file__).parents[2] / "examples/assets/mannequin.glb"
SIZE = ("--size", "96x64")


class ClipTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write_json("m.gltf", moving_cube())
        self.write_json("other.gltf", moving_cube(slide={0: STILL, 4: [0, 0, -4]},
                                                  sink={0: STILL, 1: [0, -9, 0]}))

    def ask(self, *words):
        return json.loads(self.succeed(*words).stdout)


class Poses(ClipTest):
    def place(self, *words):
        pose = self.ask("pose", "m.gltf", *words)
        place = pose["nodes"]["0"][12:15]
        np.testing.assert_allclose(pose["bounds"], [*np.subtract(place, 1), *np.add(place, 1)],
                                   atol=1e-3)
        return np.round(place, 2).tolist()

    def test_with_no_clip_it_is_at_rest(self):
        self.assertEqual(self.place("--time", 0.5), STILL)

    def test_a_clip_is_named_or_numbered_and_its_time_is_clamped(self):
        self.assertEqual(self.place("--clip", "slide", "--time", 0.25), [4, 0, 0])
        for time, height in [(-1, 0), (1, 3), (9, 6)]:
            self.assertEqual(self.place("--clip-index", 1, "--time", time), [0, height, 0])

    def test_another_files_clip_is_played_though_the_model_has_its_namesake(self):
        self.assertEqual(self.place("--clips", "other.gltf", "--time", 1), [0, 0, -1])
        self.assertEqual(self.place("--clips", "other.gltf", "--clip", "sink", "--time", 1),
                         [0, -9, 0])

    def test_a_missing_clip_lists_those_there_are(self):
        for call in (["pose"], ["render", "-o", "m.png"], ["view"]):
            self.assert_refused(1, [*call, "m.gltf", "--clip", "run"], "m.gltf:", "slide", "rise")
        self.assert_refused(1, ["pose", "m.gltf", "--clip-index", 2], "slide", "rise")
        self.assert_refused(1, ["pose", "m.gltf", "--clips", "other.gltf", "--clip", "rise"],
                            "other.gltf:", "sink")

    def test_what_cannot_be_posed_is_refused(self):
        self.write_json("limb.gltf", bare_limb())
        self.write_json("still.gltf", {"asset": {"version": "2.0"}})
        self.assert_refused(1, ["pose", "hero.json"], "only a model")
        self.assert_refused(1, ["pose", "m.gltf", "--clips", "still.gltf"], "it has no clips")
        self.assert_refused(1, ["pose", "m.gltf", "--clips", "limb.gltf"], "m.gltf:")
        self.assert_refused(1, ["view", "hero.json", "--clips", "m.gltf"], "is for a model")
        self.assert_refused(2, ["pose", "m.gltf", "--clip-index", 0.5], "whole number")
        self.assert_refused(2, ["pose", "m.gltf", "--clip-index", 0, "--clip", "rise"], "one of")


class Pictures(ClipTest):
    def film(self, *words, out="m.gif", name="m.gltf"):
        """Where each frame shows something, and the milliseconds of them all."""
        self.succeed("render", name, "-o", out, *SIZE, *words)
        with Image.open(self.folder / out) as film:
            frames = [(extent(np.array(frame.convert("RGBA"))[..., 3] > 127),
                       frame.info.get("duration", 0)) for frame in ImageSequence.Iterator(film)]
        places = np.array([place for place, _ in frames])
        self.assertTrue((places[:, :2] > 0).all() and (places[:, 2:] < (96, 64)).all(), places)
        return places, sum(duration for _, duration in frames)

    def test_a_gif_is_one_loop_of_the_first_clip_from_a_camera_that_is_still(self):
        places, length = self.film("--fps", 7.7)
        self.assertEqual((len(places), length), (8, 1000))
        self.assertTrue((np.diff(places[:5, 0]) > 0).all())
        np.testing.assert_array_equal(places[1:4], places[:4:-1])
        self.assertGreater(np.ptp(places[:, [0, 2]]), 0.8 * 96)
        still, _ = self.film("--time", 0.25, out="m.png")
        np.testing.assert_allclose(still[0], places[2], atol=1)

    def test_a_longer_gif_starts_at_its_time_and_loops(self):
        places, length = self.film("--clip", "rise", "--time", 1, "--duration", 3, "--fps", 2)
        self.assertEqual(length, 3000)
        self.assertEqual(np.sign(np.diff(places[:, 1])).tolist(), [-1, 1, -1, -1, -1])

    def test_rest_is_a_turntable_and_another_files_clip_moves_it(self):
        self.assertEqual(self.film("--rest", "--fps", 3)[1], 4000)
        places, _ = self.film("--clips", "other.gltf", "--clip", "sink", "--fps", 3)
        self.assertEqual(np.sign(np.diff(places[:, 1])).tolist(), [1, 1])

    def test_a_skeleton_with_no_mesh_moves(self):
        places, _ = self.film("--fps", 5, name=self.write_json("limb.gltf", bare_limb()))
        self.assertTrue((np.diff(places[:, 0]) < 0).all() and places[-1, 1] > places[0, 1] + 20)

    def test_pick_sees_a_model_where_render_draws_it(self):
        (left, top, right, bottom), = self.film("--time", 0.5, out="m.png")[0]
        pick = ["pick", "m.gltf", (left + right) // 2, (top + bottom) // 2, *SIZE, "--time"]
        self.assertEqual([len(self.ask(*pick, time)["hits"]) for time in (0, 0.5)], [0, 1])

    def test_a_scenes_model_plays_its_clip(self):
        scene = self.write_scene(
            [{"position": [0, 3, 9], "camera": {"ortho_height": 16}},
             {"model": {"file": "m.gltf", "clip": "rise"}}], background=[0, 0, 0, 0])
        places, _ = self.film("--time", 1, out="m.png", name=scene)
        self.assertEqual(places.tolist(), [[44, 28, 52, 36]])
        self.assertEqual([len(self.ask("pick", scene, 48, 32, *SIZE, "--time", time)["hits"])
                          for time in (0, 1)], [0, 1])
        self.assertEqual(self.ask("info", scene, "--json")["objects"][1]["model"]["clip"], "rise")
        self.assertIn("playing rise", self.succeed("info", scene).stdout)


class Characters(ClipTest):
    def test_sim_traces_nodes_in_the_world_and_reports_states(self):
        scene = self.write_scene([{
            "name": "cube", "position": [0, 0, 5], "model": {"file": "m.gltf"},
            "animator": {"sources": [{"file": "other.gltf", "clip": "sink"}],
                         "states": ["rise", "sink"],
                         "transitions": [{"to": "sink", "exit_time": 0.25, "fade": 0}]}}])
        runs = [self.succeed("sim", scene, "--seconds", 1, "--trace", "cube", "--threads", n).stdout
                for n in (1, 3)]
        self.assertEqual(*runs)
        steps = [json.loads(line) for line in runs[0].splitlines()]
        np.testing.assert_allclose([steps[n]["objects"]["cube"]["nodes"]["0"][12:15]
                                    for n in (14, 59)], [[0, 0.75, 5], [0, -4.5, 5]], atol=1e-4)
        self.assertEqual([(event["type"], event["name"]) for event in steps[29]["events"]],
                         [("state_exit", "rise"), ("state_enter", "sink")])

    def test_info_shows_a_humanoids_roles_and_takes_the_users_own(self):
        found = self.ask("info", MANNEQUIN, "--json")
        self.assertEqual(found["humanoid"]["facing"], [0, 0, 1])
        roles = {role: joint["name"] for role, joint in found["humanoid"]["roles"].items()}
        self.assertEqual((len(roles), list(roles)), (21, list(roles.values())))
        text = self.succeed("info", MANNEQUIN, "--role", "head=neck", "--role", "leftToes=").stdout
        self.assertRegex(text, "(?s)head: neck.*leftToes: none")
        self.assertIn("not a humanoid", self.succeed("info", "m.gltf").stdout)
        self.assert_refused(1, ["info", MANNEQUIN, "--role", "head=skull"], "skull", "hips")
