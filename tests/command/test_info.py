"""goral info."""

import json

import numpy as np

from fixture import DURATIONS, HEIGHT, WIDTH, CommandTest

AWKWARD = '산양 "%s" \\ \n\t\x1b[2J'


class Info(CommandTest):
    def info(self, *words):
        return json.loads(self.succeed("info", *words, "--json").stdout)

    def test_a_sheet_gives_its_frames_and_clips(self):
        sheet = self.info("hero.json")
        self.assertEqual((sheet["kind"], sheet["pages"]), ("sheet", [[4 * WIDTH, HEIGHT]]))
        self.assertEqual([frame["duration_ms"] for frame in sheet["frames"]], DURATIONS)
        third = {"name": "hero 2", "rect": [2 * WIDTH, 0, WIDTH, HEIGHT], "rotation": 0,
                 "source_size": [WIDTH, HEIGHT], "trim_offset": [0, 0]}
        self.assertEqual({key: sheet["frames"][2][key] for key in third}, third)
        self.assertEqual([(c["name"], c["frames"], c["direction"], c["repeat"], c["duration_ms"])
                          for c in sheet["clips"]],
                         [("walk", [0, 1, 2, 3], "forward", 0, 500),
                          ("sway", [1, 2, 3], "pingpong", 0, 600),
                          ("fall", [0, 1], "reverse", 1, 150)])

    def test_an_image_is_one_frame_until_a_grid_cuts_it(self):
        self.assertEqual([frame["rect"] for frame in self.info("hero.png")["frames"]],
                         [[0, 0, 32, 6]])
        frames = self.info("hero.png", "--grid", "16x3", "--fps", 16)["frames"]
        self.assertEqual([(frame["rect"], frame["duration_ms"]) for frame in frames],
                         [([x, y, 16, 3], 62.5) for y in (0, 3) for x in (0, 16)])

    def test_a_sheet_reads_well(self):
        text = self.succeed("info", "hero.json").stdout
        self.assertIn("hero.json: a sheet of 4 frames and 3 clips, on 1 page of 32x6\n", text)
        self.assertIn("  sway: frames 1-3; pingpong; 0.6 s a loop\n", text)
        self.assertRegex(text, r"\n +2 +200 +8x6 +0 +8x6 at 16,0 +hero 2\n")

    def test_a_scene_gives_its_hierarchy(self):
        level = self.write_scene([
            {"name": "house", "position": [1, 2, 3], "children": [
                {"name": "porch", "children": [
                    {"name": "cat", "id": "tom", "sprite": {"file": "hero.json", "clip": "sway"}}]}
            ]},
            {"camera": {"fov": 45}}])
        scene = self.info(level)
        house, eye = scene["objects"]
        cat = house["children"][0]["children"][0]
        self.assertEqual((scene["kind"], scene["object_count"]), ("scene", 4))
        self.assertEqual((cat["id"], cat["sprite"]["clip"]), ("tom", "sway"))
        self.assertEqual(eye["camera"], {"fov": 45, "in_use": True})
        self.assertEqual(self.succeed("info", level).stdout,
                         "level.json: a scene of 4 objects\n\n"
                         "  house: at 1, 2, 3\n"
                         "    porch: at 0, 0, 0\n"
                         "      cat, id tom: at 0, 0, 0; sprite of 4 frames, playing sway\n"
                         "  (no name): at 0, 0, 0; camera of 45 degrees, in use\n")

    def test_names_stay_text(self):
        level = self.write_scene([{"name": AWKWARD}])
        self.assertEqual(self.info(level)["objects"][0]["name"], AWKWARD)
        self.assertIn('산양 "%s" \\ \\x0a\\x09\\x1b[2J', self.succeed("info", level).stdout)

    def test_numbers_are_the_shortest_that_give_back_the_float(self):
        chance = np.random.default_rng(1)
        numbers = chance.normal(size=600) * 10.0 ** chance.integers(-12, 12, 600)
        points = np.float32([0.1, 1e6, -3, *numbers]).reshape(-1, 3)
        scene = self.info(self.write_scene([{"position": point.tolist()} for point in points]))
        self.assertEqual([entry["position"] for entry in scene["objects"]],
                         [[float(np.format_float_scientific(x)) for x in p] for p in points])
