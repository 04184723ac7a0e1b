"""goral view of a model and of a scene in 3D, and clicks on what is flat, in a real window."""

import numpy as np

from rigs import STILL, bare_limb, moving_cube
from solids import BLUE, GREEN, RED, cube, extent, model, showing
from window import WindowTest

# With a field of 90 degrees, 240 pixels high, a unit at a depth of 4 is 30 pixels.
CAMERA = {"name": "eye", "position": [0, 0, 5], "camera": {"fov": 90}}
FRONT = (130, 90, 190, 150)  # of a cube with sides of 2, at the origin


class SpaceTest(WindowTest):
    def start(self, name):
        self.open(name, title="view|camera")
        self.wait_for("red", lambda: self.where(RED))
        self.assertIn("wireframe", self.log())
        helped = self.screen()[228, 10].tolist()
        self.press("h")
        self.wait_for("no help", lambda: self.screen()[228, 10].tolist() != helped)

    def where(self, color):
        return extent(showing(self.screen()[:240, :320], color))

    def wait_until_at(self, color, place):
        self.wait_for(f"{color} at {place}", lambda: (seen := self.where(color)) and np.allclose(
            seen, place, atol=1))

    def click(self, x, y):
        self.xdotool("mousemove", x, y, "click", 1)

    def pull(self, button, across, down):
        """Motion in the frame of a press is not a drag, so a frame is let pass after it."""
        self.xdotool("mousemove", 160, 120, "mousedown", button)
        self.press("space", then="paused$")
        self.xdotool("mousemove_relative", "--", across, down, "mouseup", button)
        self.press("space", then="(?<!paused)$")


class Clips(SpaceTest):
    def test_they_play_step_change_and_outlast_a_reload(self):
        self.start(self.write_json("m.gltf", moving_cube()))
        self.wait_for_title(r"^m\.gltf - slide \(1/2\) - framed view$")
        first = self.where(RED)
        self.wait_for("it slide", lambda: self.where(RED) != first)
        self.press("bracketleft", then="speed 0.5")
        self.press("r", then="rest pose")
        self.press("space", then="paused$")
        self.press("shift+Tab", then=r"rise \(2/2\) - 0\.00 of 2\.00 s")
        self.press("period", then=" 0.03 of")
        self.press("comma", then=" 0.00 of")
        self.press("comma", then=" 1.97 of")
        self.press("x", then="1.97 of.*wireframe")
        self.write_json("m.gltf", moving_cube(rise={0: STILL, 3: [0, 6, 0]}))
        self.wait_for_title(r"rise \(1/1\) - 1\.97 of 3\.00 s - speed 0\.5")

    def test_a_key_draws_the_bones_over_the_figure(self):
        self.open(self.write_json("m.gltf", bare_limb()), title="view")
        self.assertIsNone(self.where((0, 255, 255)))
        self.press("b")
        self.wait_for("bones", lambda: self.where((0, 255, 255)))


class Models(SpaceTest):
    def test_it_stands_on_a_ground_with_its_shadow(self):
        self.start(self.write_json("m.gltf", model(cube())))
        picture = self.screen()[:240, :320].astype(int)
        grey = picture[np.ptp(picture, axis=2) < 60][:, 1]
        self.assertGreater(np.mean(grey < np.median(grey) - 30), 0.003)

    def test_a_click_names_and_tints_a_node_and_the_ground_is_nothing(self):
        self.start(self.write_json("m.gltf", model(cube())))
        self.click(130, 140)
        self.wait_for_title(r"^m\.gltf - framed view - thing/front$")
        self.wait_for("the front tinted",
                      lambda: (pixel := self.screen()[160, 110])[0] > 240 and pixel[1] > 40)
        self.click(5, 120)
        self.wait_for_title("framed view$")

    def test_wireframe_and_the_models_cameras(self):
        self.start(self.write_json("m.gltf", model(
            cube(), nodes=[{"name": "near", "camera": 0, "translation": [0, 0, 5]},
                           {"name": "plan", "camera": 1, "translation": [0, 0, 5]}],
            cameras=[{"type": "perspective", "perspective": {"yfov": np.pi / 2, "znear": 1}},
                     {"type": "orthographic",
                      "orthographic": {"xmag": 3, "ymag": 3, "znear": 1, "zfar": 9}}])))
        self.press("c", then="camera near")
        self.wait_until_at(RED, FRONT)
        self.press("c", then="camera plan")
        self.wait_until_at(RED, (120, 80, 200, 160))
        self.press("x", then="wireframe")
        self.wait_for("a hollow", lambda: tuple(self.screen()[120, 140]) != RED)
        self.press("x", then="plan$")
        self.press("c", then="framed view")
        self.wait_for("the side", lambda: self.where(GREEN))

    def test_a_reload_keeps_the_view(self):
        self.start(self.write_json("m.gltf", model(cube())))
        left, top, right, bottom = self.where(RED)
        self.write_json("m.gltf", model(cube(0.5)))
        self.wait_for("a smaller cube", lambda: (seen := self.where(RED))
                      and seen[2] - seen[0] < 0.6 * (right - left))
        self.press("0")
        self.wait_until_at(RED, (left, top, right, bottom))


class Scenes(SpaceTest):
    def setUp(self):
        super().setUp()
        self.write_json("m.gltf", model(cube()))
        self.start(self.write_scene([
            CAMERA, {"name": "yard", "children": [{"name": "box", "model": {"file": "m.gltf"}}]},
            {"name": "ball", "position": [3, 0, 1], "mesh": {"shape": "sphere"}}]))
        self.wait_until_at(RED, FRONT)

    def test_clicks_name_paths_and_f_frames_what_was_clicked(self):
        self.click(250, 120)
        self.wait_for_title("camera eye - ball$")
        self.click(160, 120)
        self.wait_for_title("yard/box: thing/front$")
        self.press("f", then="free view")
        self.click(2, 120)
        self.wait_until_at(RED, (52, 12, 268, 228))

    def test_drags_orbit_pan_and_look_and_name_nothing(self):
        self.pull(1, -94, 0)  # a quarter turn, at 4 radians to the window's height
        self.wait_for("the side alone", lambda: self.where(GREEN) and not self.where(RED))
        self.wait_for_title("free view$")
        self.press("0", then="camera eye")
        self.pull(2, 40, 0)
        self.wait_for("it panned", lambda: (seen := self.where(RED)) and seen[0] > 160
                      and np.allclose(seen[1::2], FRONT[1::2], atol=1))
        self.press("0", then="camera eye")
        self.pull(3, 40, 0)
        self.wait_for("it on the left", lambda: (seen := self.where(RED)) and seen[2] < 160)
        self.assertFalse(self.where(GREEN) or self.where(BLUE))

    def test_the_wheel_zooms_and_keys_fly(self):
        self.xdotool("click", 4)
        self.wait_for("it nearer", lambda: (seen := self.where(RED)) and seen[0] < FRONT[0] - 3)
        self.addCleanup(self.xdotool, "keyup", "e")
        self.xdotool("keydown", "e")
        self.wait_for("its top", lambda: self.where(BLUE))


class Flat(WindowTest):
    def assert_click_names(self, x, y, name):
        """Motion in the frame of a click would pan the view, so a frame is let pass before it."""
        self.xdotool("mousemove", x, y)
        self.press("space", then="paused")
        self.wait_for("a name", lambda: self.xdotool("click", 1) or name in self.title())

    def test_a_click_names_a_sprite(self):
        self.write_image("still.png", self.frames[0])
        self.open(self.write_scene([{"name": "산양", "scale": 10, "sprite": {"file": "still.png"}}]))
        self.assert_click_names(160, 120, " - 산양")

    def test_a_click_names_a_maps_layer_and_cell(self):
        self.open(self.write_json("town.tmj", {
            "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8,
            "tileheight": 6,
            "tilesets": [{"firstgid": 1, "image": "hero.png", "tilewidth": 8, "tileheight": 6}],
            "layers": [{"type": "tilelayer", "name": "floor", "width": 2, "height": 1,
                        "data": [1, 2]}]}))
        self.assert_click_names(200, 120, " - floor, cell 1, 0")
