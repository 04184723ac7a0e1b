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

    def test_a_model_gives_its_lists(self):
        (self.folder / "a.bin").write_bytes(np.float32([0, 0, 0, 1, 0, 0, 0, 2, 0]).tobytes())
        name = self.write_json("door.gltf", {
            "asset": {"version": "2.0"},
            "buffers": [{"uri": "a.bin", "byteLength": 36}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "images": [{"uri": "hero.png"}], "textures": [{"source": 0}],
            "materials": [{"normalTexture": {"index": 0}}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "nodes": [{"name": AWKWARD, "mesh": 0}, {"children": [0], "translation": [0, 0, 5]}]})
        model = self.info(name)
        self.assertEqual((model["kind"], model["bounds"]), ("model", [0, 0, 5, 1, 2, 5]))
        self.assertEqual([(n["name"], n.get("parent")) for n in model["nodes"]],
                         [(AWKWARD, 1), ("", None)])
        self.assertEqual(model["meshes"][0]["parts"][0]["triangles"], 1)
        self.assertEqual(model["surfaces"][0]["normal_map"], [4 * WIDTH, HEIGHT])
        text = self.succeed("info", name).stdout
        self.assertIn("a model of 2 nodes, 1 mesh and 0 clips, 1 x 2 x 0 in size", text)
        self.assertNotIn("\x1b", text)

    def test_a_map_gives_its_tilesets_layers_objects_and_properties(self):
        tint = {"name": "glow", "type": "color", "value": "#80112233"}
        door = {"id": 3, "name": AWKWARD, "gid": 2**31 + 2, "x": 1.5, "rotation": 30,
                "properties": [{"name": "keys", "type": "list", "value": [tint]}]}
        self.write_json("cave.tmj", {
            "width": 2, "height": 1, "tilewidth": WIDTH, "tileheight": HEIGHT,
            "tilesets": [{"firstgid": 1, "name": "hero", "image": "hero.png", "tilewidth": WIDTH,
                          "tileheight": HEIGHT, "tiles": [
                              {"id": 1, "type": "Door",
                               "animation": [{"tileid": 0, "duration": 50}]}]}],
            "layers": [{"type": "group", "name": "back", "layers": [
                           {"type": "tilelayer", "name": "rock", "data": [0, 4]}]},
                       {"type": "objectgroup", "objects": [door]}]})
        cave = self.info("cave.tmj")
        self.assertEqual((cave["kind"], cave["size"], cave["bounds"]),
                         ("map", [2, 1], [0, 0, 2 * WIDTH, HEIGHT]))
        tileset, (back, things) = cave["tilesets"][0], cave["layers"]
        self.assertEqual((tileset["tile_count"], tileset["tiles"][0]["animated"]), (4, True))
        self.assertEqual([(layer["name"], layer["tile_count"]) for layer in back["layers"]],
                         [("rock", 1)])
        wanted = {"name": AWKWARD, "class": "Door", "tile": 2, "flip_x": True, "rotation": 30,
                  "position": [1.5, 0]}
        self.assertEqual({key: things["objects"][0][key] for key in wanted}, wanted)
        self.assertEqual(things["objects"][0]["properties"][0]["value"][0]["value"], "#11223380")
        text = self.succeed("info", "cave.tmj").stdout
        self.assertIn('  0 "back": a group\n    1 "rock": 1 tile\n', text)
        self.assertNotIn("\x1b", text)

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

    def test_a_scene_gives_every_kind_of_component(self):
        self.write_json("cave.tmj", {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
                                     "layers": [{"type": "tilelayer", "data": [0, 0]}]})
        (self.folder / "flash.glsl").write_text(
            "uniform float amount;\nvoid fragment(inout Fragment f) {}\n")
        cases = [
            ("tilemap", {"file": "cave.tmj"}, "tilemap of 2x1 cells in 1 layer",
             {"infinite": False, "size": [2, 1], "layer_count": 1}),
            ("text", {"text": "산양\n%s"}, 'text "산양\\x0a%s"', {"text": "산양\n%s"}),
            ("shape", {"size": [8, 2.5]}, "rectangle of 8x2.5",
             {"kind": "rectangle", "size": [8, 2.5]}),
            ("shape", {"kind": "circle", "radius": 3}, "circle of radius 3",
             {"kind": "circle", "radius": 3}),
            ("shape", {"kind": "line", "points": [[0, 0], [1, 1]]}, "line through 2 points",
             {"kind": "line", "point_count": 2}),
            ("light_2d", {"kind": "spot", "off": True}, "spot light, off",
             {"kind": "spot", "off": True}),
            ("material", {"shader": "flash.glsl", "params": {"amount": 1}},
             "material that sets amount", {"shared": False, "params": ["amount"]}),
            ("material", {"base": "o6"}, "shared material", {"shared": True, "params": []})]
        level = self.write_scene([{"name": f"o{i}", key: given}
                                  for i, (key, given, _, _) in enumerate(cases)])
        objects, text = self.info(level)["objects"], self.succeed("info", level).stdout
        for i, (key, _, words, listed) in enumerate(cases):
            self.assertEqual(objects[i][key], listed)
            self.assertIn(f"  o{i}: at 0, 0, 0; {words}\n", text)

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
