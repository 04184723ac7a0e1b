"""goral view, in a real window."""

import numpy as np

from fixture import TAGS, noise
from window import WindowTest

FITTED = 34  # the largest whole zoom at which 8x6 pixels take up no more than 85% of 320x240
CENTRED = (24, 18)


class Sheets(WindowTest):
    def open_paused(self):
        """On frame 1, where the clip "sway" starts."""
        self.open("hero.json")
        self.press("space", then="paused")
        self.press("Tab", then="sway")
        self.wait_for_picture(self.frames[1], FITTED, CENTRED)

    def test_it_opens_centred_at_a_whole_zoom_on_a_checkerboard(self):
        self.open(self.write_image("산양.png", self.frames[0]))
        self.wait_for_picture(self.frames[0], FITTED, CENTRED)
        checks = self.screen()[8, 8:320:16, 0]
        self.assertNotEqual(checks[0], checks[1])
        np.testing.assert_array_equal(checks[2:], checks[:-2])
        self.assertIn(" - 8x6 - 3400%", self.title())
        self.assertEqual(self.log().count("Shift+Tab"), 1)

    def test_even_a_clip_that_ends_loops(self):
        self.write_sheet(durations=[300] * 4)
        self.open("hero.json", "--clip", "fall")
        for frame in (1, 0, 1, 0):
            self.wait_for_title(rf"^hero\.json - fall \(3/3\) - frame {frame} ")

    def test_space_pauses_and_plays_on(self):
        self.open("hero.json")
        frame = int(self.press("space", then=r"frame (\d) .* paused")[1])
        for _ in range(5):
            self.press("minus", then=" 3200%")
            self.press("0", then=" 3400%")
            self.assertIn(f"frame {frame}", self.title())
        self.press("space", then=rf"frame [^{frame}] - 3400%$")

    def test_stepping_follows_the_clip_both_ways(self):
        self.open_paused()
        for key, frames in [("period", [2, 3, 2, 1]), ("comma", [2, 3, 2, 1])]:
            for frame in frames:
                self.press(key, then=f"frame {frame} .* paused")
                self.wait_for_picture(self.frames[frame], FITTED, CENTRED)

    def test_tab_goes_round_the_clips_and_shift_tab_goes_back(self):
        self.write_sheet([*TAGS, {"name": "walk", "from": 2, "to": 3, "direction": "forward"}])
        self.open_paused()
        self.press("Tab", then=r"fall \(3/4\) - frame 1")
        self.press("Tab", then=r"walk \(4/4\) - frame 2")
        self.press("Tab", then=r"walk \(1/4\) - frame 0")
        self.press("shift+Tab", then=r"walk \(4/4\)")

    def test_a_sheet_with_no_clips_is_stepped_frame_by_frame(self):
        self.open(self.write_json("atlas.json", {"meta": {"image": "hero.png"}, "frames": {
            name: {"frame": {"x": 8 * i, "y": 0, "w": 8, "h": 6}}
            for i, name in enumerate(["axe", "bow", "cup"])}}))
        self.wait_for_title("axe - frame 0 .* paused")
        self.press("Tab")
        self.press("comma", then="cup - frame 2")
        self.wait_for_picture(self.frames[2], FITTED, CENTRED)

    def test_frames_that_no_clip_plays_come_after_the_last_clip(self):
        self.write_sheet(TAGS[1:2])
        self.open("hero.json")
        self.press("space", then="sway .* paused")
        self.press("Tab", then="all frames - hero 0 - frame 0")
        self.wait_for_picture(self.frames[0], FITTED, CENTRED)
        self.press("Tab", then=r"sway \(1/1\)")

    def test_zooming_keeps_the_point_under_the_pointer(self):
        self.open_paused()
        self.xdotool("mousemove", *CENTRED, "click", 5)
        self.wait_for_picture(self.frames[1], 32, CENTRED)
        for key, zoom in [("minus", 24), ("minus", 20), ("plus", 24)]:
            self.press(key)
            self.wait_for_picture(self.frames[1], zoom, CENTRED)
        self.xdotool("mousemove", 24 + 24, 18 + 24, "click", 4)
        self.wait_for_picture(self.frames[1], 32, (16, 10))

    def test_dragging_pans_and_0_refits(self):
        self.open_paused()
        self.drag(15, -10)
        self.wait_for_picture(self.frames[1], FITTED, (39, 8))
        self.press("0")
        self.wait_for_picture(self.frames[1], FITTED, CENTRED)

    def test_arrow_keys_move_the_view(self):
        def middle():
            screen = self.screen()
            rows, columns = np.nonzero(screen[..., 0] != screen[..., 2])
            return np.sign([columns.mean() - 159.5, rows.mean() - 119.5]).tolist()

        self.open_paused()
        self.press("Right")
        self.wait_for("the picture go left", lambda: middle() == [-1, 0])
        self.press("Up")
        self.wait_for("the picture go down", lambda: middle() == [-1, 1])

    def test_it_refits_when_the_window_is_resized(self):
        self.open_paused()
        self.xdotool("windowsize", self.window, 201, 301)
        self.wait_for_picture(self.frames[1], 21, (16, 87))

    def test_an_image_larger_than_the_window_is_shrunk_to_fit(self):
        self.open(self.write_image("map.png", noise(1, 900, 300)))
        self.wait_for_title(" 33%")

    def test_a_change_to_any_file_read_reloads_it_with_the_same_clip_and_view(self):
        self.open_paused()
        self.press("period", then="frame 2")
        self.drag(5, 5)
        self.wait_for_picture(self.frames[2], FITTED, (29, 23))
        self.wait_for_picture(self.write_atlas(seed=10)[2], FITTED, (29, 23))
        self.write_sheet(TAGS[1:])
        self.wait_for_title(r"sway \(1/2\) - frame 2 .* paused$")
        self.wait_for_picture(self.frames[2], FITTED, (29, 23))

    def test_a_half_written_file_keeps_the_old_picture_with_one_warning(self):
        self.open_paused()
        half = self.folder / "half"
        half.write_bytes((self.folder / "hero.png").read_bytes()[:100])
        half.replace(self.folder / "hero.png")
        self.wait_for_title("could not reload")
        self.press("period", then="frame 2")
        self.wait_for_picture(self.frames[2], FITTED, CENTRED)
        self.assertEqual(self.log().count("warning"), 1)
        self.assertRegex(self.log(), r"warning: .*hero\.png")
        self.wait_for_picture(self.write_atlas(seed=10)[2], FITTED, CENTRED)
        self.wait_for_title("paused$")

    def test_a_file_that_is_deleted_and_comes_back_as_another_kind_is_shown(self):
        self.open_paused()
        (self.folder / "hero.json").unlink()
        self.wait_for_title("could not reload")
        self.write_image("still.png", self.frames[3])
        self.write_json("hero.json", {"goral": 1, "background": "#000000",
                                      "objects": [{"sprite": {"file": "still.png"}}]})
        self.wait_for_picture(self.frames[3], 1, (156, 117))


class Maps(WindowTest):
    def write_map(self, *tiles):
        return self.write_json("town.tmj", {
            "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8,
            "tileheight": 6, "backgroundcolor": "#404040",
            "tilesets": [{"firstgid": 1, "image": "hero.png", "tilewidth": 8, "tileheight": 6,
                          "tiles": [{"id": 3, "animation": [{"tileid": 0, "duration": 400},
                                                            {"tileid": 3, "duration": 400}]}]}],
            "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [tiles[0], 0]},
                       {"type": "objectgroup", "objects": [{"gid": tiles[1], "x": 8, "y": 6}]}]})

    def test_it_fits_the_map_pans_zooms_reloads_and_plays(self):
        self.open(self.write_map(2, 3))
        both = np.hstack(self.frames[1:3])
        self.wait_for_picture(both, 17, (24, 69))
        self.press("minus", then=" 1600%")
        self.drag(20, 10)
        self.wait_for_picture(both, 16, (52, 82))
        self.write_map(4, 1)
        for frame in (3, 0, 3):
            self.wait_for_picture(np.hstack([self.frames[frame], self.frames[0]]), 16, (52, 82))


class Scenes(WindowTest):
    def open_through(self, camera):
        """A camera that shows the sprite at ten times its size, left of the window's centre."""
        self.write_image("still.png", self.frames[0])
        self.open(self.write_scene([{"position": [2, 0, 12], "scale": 3, "camera": camera},
                                    {"sprite": {"file": "still.png"}}], background="#000000"))
        self.wait_for_picture(self.frames[0], 10, (100, 90))

    def check_pan_and_zoom(self):
        # The pointer's way into the window must not share a frame with the drag.
        self.press("space", then="paused")
        self.drag(20, 10)
        self.wait_for_picture(self.frames[0], 10, (120, 100))
        self.press("plus", then=" 200%")
        self.wait_for_picture(self.frames[0], 20, (60, 70))
        self.press("0")
        self.wait_for_picture(self.frames[0], 10, (100, 90))

    def test_a_half_written_shader_is_not_taken_up(self):
        shader, half = self.folder / "plain.glsl", self.folder / "half"
        shader.write_text("void fragment(inout Fragment f) {}")
        self.write_image("still.png", self.frames[0])
        self.open(self.write_scene(
            [{"sprite": {"file": "still.png"}, "material": {"shader": "plain.glsl"}}],
            background="#000000"))
        self.wait_for_picture(self.frames[0], 1, (156, 117))
        half.write_text("void fragment(inout Fragment f) { f.col")
        half.replace(shader)
        self.wait_for_title("could not reload")
        self.assertEqual(self.log().count("warning"), 1)
        self.assertNotIn("Reloaded", self.log())

    def test_pan_and_zoom_start_from_an_orthographic_camera(self):
        self.open_through({"ortho_height": 24})
        self.check_pan_and_zoom()

    def test_pan_and_zoom_start_from_a_perspective_camera(self):
        self.open_through({"fov": 90})
        self.check_pan_and_zoom()

    def test_pan_and_zoom_start_from_a_pixel_perfect_camera_with_a_viewport(self):
        self.open_through({"resolution": [0, 24], "viewport": [0, 0, 1, 1]})
        self.check_pan_and_zoom()

    def test_it_runs_on_with_a_new_image_and_starts_again_with_a_new_prefab(self):
        def place(image):
            self.write_json("thing.json", {"goral": 1, "objects": [{"sprite": {"file": image}}]})

        self.write_image("still.png", self.frames[0])
        place("still.png")
        self.open(self.write_scene([{"prefab": "thing.json"}], background="#000000"))
        time = self.press("space", then=r" [\d.]+ s .* paused")[0]
        self.write_image("still.png", np.hstack(self.frames[1:3]))
        self.wait_for_picture(np.hstack(self.frames[1:3]), 1, (152, 117))
        self.assertIn(time, self.title())
        place("late.png")
        self.wait_for_title("could not reload")
        self.write_image("late.png", self.frames[3])
        self.wait_for_picture(self.frames[3], 1, (156, 117))
        self.wait_for_title(r" 0\.000 s .* paused$")
        self.assertEqual(self.log().count("warning"), 1)

    def test_it_runs_pauses_and_goes_one_step_at_a_time(self):
        self.open(self.write_scene([]))
        self.wait_for_title(r" [1-9]\d* s ")
        step = round(60 * float(self.press("space", then=r"([\d.]+) s .* paused")[1]))
        for more in (1, 2, 3):
            self.press("period", then=f" {(step + more) / 60:.3f} s .* paused")
