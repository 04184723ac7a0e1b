"""goral pick."""

import json

import numpy as np
from PIL import Image

from fixture import CommandTest, noise
from solids import BLUE, GREEN, RED, cube, model, showing


class Pick(CommandTest):
    def pick(self, *words):
        # No such driver exists, so this fails if it asks for OpenGL.
        done = self.succeed("pick", *words, env={"SDL_VIDEODRIVER": "none"})
        self.assertEqual(done.stderr, "")
        return json.loads(done.stdout)["hits"]

    def test_hits_come_nearest_first_with_their_places(self):
        level = self.write_scene([
            {"position": [0, 0, 5], "camera": {"fov": 90}},
            {"name": "house", "mesh": {}, "children": [
                {"name": '문 "1"', "position": [0, 0, 2], "mesh": {}},
                {"pickable": False, "children": [{"position": [0, 0, 3], "mesh": {}}]}]},
            {"name": "wire", "lines": {"points": [[-9, 0.4, 0], [9, 0.4, 0]]}}])
        door, house = self.pick(level, 50, 50, "--size", "101x101")
        self.assertEqual((door["name"], door["path"], house["path"]),
                         ('문 "1"', 'house/문 "1"', "house"))
        np.testing.assert_allclose([door["distance"], *door["point"], *door["normal"]],
                                   [2.5, 0, 0, 2.5, 0, 0, 1], atol=1e-6)
        self.assertEqual(self.pick(level, 90, 50, "--size", "101x101"), [])
        wire, = self.pick(level, 90, 50, "--size", "101x101", "--radius", 4)
        self.assertEqual(wire["kind"], "lines")

    def test_a_model_is_picked_where_render_shows_it(self):
        self.write_json("m.gltf", model(cube()))
        self.succeed("render", "m.gltf", "-o", "m.png", "--size", "80x60")
        picture = np.array(Image.open(self.folder / "m.png").convert("RGBA"))
        for color, axis in [(RED, 2), (GREEN, 0), (BLUE, 1)]:
            y, x = np.median(np.argwhere(showing(picture, color)), axis=0).astype(int)
            hit, = self.pick("m.gltf", x, y, "--size", "80x60")
            self.assertEqual(cube()[hit["node_name"]][1], color)
            np.testing.assert_allclose(hit["normal"], np.eye(3)[axis], atol=1e-6)
        self.assertEqual(self.pick("m.gltf", 0, 0, "--size", "80x60"), [])

    def test_a_sheet_is_picked_by_the_frame_at_that_time(self):
        pixels = noise(0, 32, 6)
        pixels[2, 8 + 3, 3] = 0
        self.write_image("hero.png", pixels)
        counts = [len(self.pick("hero.json", x, 2, "--time", time))
                  for x, time in [(3, 0.05), (3, 0.12), (4, 0.12)]]
        self.assertEqual(counts, [1, 0, 1])

    def test_a_map_gives_its_layer_cell_and_tile(self):
        self.write_json("town.tmj", {
            "type": "map", "orientation": "orthogonal", "width": 2, "height": 2,
            "tilewidth": 8, "tileheight": 6,
            "tilesets": [{"firstgid": 1, "image": "hero.png", "tilewidth": 8, "tileheight": 6}],
            "layers": [{"type": "tilelayer", "name": name, "width": 2, "height": 2, "data": data}
                       for name, data in [("ground", [1, 0, 2, 3]), ("roof", [0, 0, 0, 4])]]})
        got = [[(hit["map_layer"], hit["cell"], hit["tile"]) for hit in self.pick("town.tmj", x, y)]
               for x, y in [(7, 6), (8, 6), (8, 5)]]
        self.assertEqual(got, [[("ground", [0, 1], 2)], [("roof", [1, 1], 4)], []])

    def test_a_pixel_must_be_in_the_picture(self):
        level = self.write_scene([])
        self.assert_refused(1, ["pick", level, 1280, 0], "level.json", "1280x720")
        self.assert_refused(2, ["pick", level, 5], "Y is missing")
        self.assert_refused(2, ["pick", level, 5, 1.5], "Y takes a whole number")
