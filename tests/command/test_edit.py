"""Works the editor with real mouse and key events, and reads what it saves."""

import json
import subprocess
import time

import numpy as np
from PIL import Image

from fixture import PATIENCE, PROGRAM, environment
from window import WindowTest

RED, GREEN, BLUE = (250, 10, 10), (10, 250, 10), (10, 10, 250)
VIEWPORT = (240, 40, 940, 720)  # left, top, right, bottom
NAME_FIELD = (1180, 60)


class EditorTest(WindowTest):
    SCREEN = "1280x800x24"

    def edit(self, name, title="Goral"):
        with open(self.folder / "log", "w") as log:
            self.viewer = subprocess.Popen(
                [PROGRAM, "edit", name], cwd=self.folder, stdout=log, stderr=log,
                env=environment(DISPLAY=self.display, XDG_DATA_HOME=str(self.folder / "data"),
                                LC_ALL="C.UTF-8"))
        self.addCleanup(self.viewer.wait)
        self.addCleanup(self.viewer.kill)
        self.window = self.wait_for("a window", lambda: self.xdotool(
            "search", "--onlyvisible", "--name", f" - {title}", check=False))
        self.xdotool("mousemove", 1200, 20, "windowfocus", "--sync", self.window)

    def close(self, *answers):
        self.xdotool("key", "ctrl+q")
        for answer in answers:
            self.wait_for_title("Save before closing")
            self.xdotool("key", answer)
        self.assertEqual(self.viewer.wait(PATIENCE), 0, self.log())

    def save(self, name):
        self.wait_for_title(r"\*")
        self.press("ctrl+s", r"json - ")
        return json.loads((self.folder / name).read_text("utf-8"))

    def wait_for_recovery(self, text):
        self.wait_for("the recovery file", lambda: any(
            text in file.read_text("utf-8") for file in self.folder.glob("data/**/*.json")))

    def place_of(self, color, box):
        """The left, top, right and bottom of all that is that colour within a box of the screen."""
        left, top, right, bottom = box
        rows, columns = np.nonzero((self.screen()[top:bottom, left:right] == color).all(2))
        return rows.size and (left + columns.min(), top + rows.min(),
                              left + columns.max() + 1, top + rows.max() + 1)

    def see(self, color, box, where=lambda place: True):
        return self.wait_for(f"the colour {color}", lambda: (
            place := self.place_of(color, box)) and where(place) and place)

    def click(self, x, y):
        self.xdotool("mousemove", x, y, "click", 1)

    def pull(self, start, end):
        self.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)

    def write_level(self, **box):
        square = {"size": [40, 40]}
        return self.write_scene([
            {"name": "eye", "position": [0, 0, 5], "camera": {"ortho_height": 684}},
            {"name": "box", "position": [-200, 100], "shape": {**square, "color": "#fa0a0a"},
             "tag": "unknown", **box},
            {"name": "other", "position": [150, 100], "shape": {**square, "color": "#0a0afa"},
             "tag": "unknown"}])


class Sprites(EditorTest):
    ATLAS, CANVAS = (170, 80, 570, 590), (580, 80, 980, 590)

    def write_unaligned(self):
        pixels = np.zeros((40, 60, 4), np.uint8)
        for color, left, top, width, height in [(RED, 3, 5, 8, 12), (GREEN, 17, 2, 6, 10),
                                                (BLUE, 41, 24, 10, 8)]:
            pixels[top:top + height, left:left + width] = *color, 255
        return self.write_image("내 그림.PNG", pixels)

    def rendered_corner(self, sheet, frame):
        scene = self.write_scene([{"sprite": {"file": sheet, "frame": frame}}])
        self.succeed("render", scene, "--size", "64x64", "-o", "out.png")
        picture = np.array(Image.open(self.folder / "out.png").convert("RGB"))
        rows, columns = np.nonzero((picture == GREEN).all(2))
        return columns.min(), rows.min()

    def test_an_atlas_is_cut_and_a_nudge_shows_in_the_rendered_picture(self):
        self.edit(self.write_unaligned())
        self.press("i", r"\*")
        self.press("period")
        self.see(GREEN, self.CANVAS)
        self.xdotool("key", "Right", "Right", "Right", "shift+Up")
        self.wait_for_recovery('"offset":[3,-8]')
        edits = self.save("내 그림.sheet.json")["edits"]
        self.assertEqual([cut["rect"] for cut in edits["cuts"]],
                         [[3, 5, 8, 12], [17, 2, 6, 10], [41, 24, 10, 8]])
        self.assertEqual(edits["clips"], {"row 1": {"frames": ["cut 1", "cut 2"]},
                                          "row 2": {"frames": ["cut 3"]}})
        self.assertEqual(self.rendered_corner("내 그림.sheet.json", 1), (32 - 3 + 3, 32 - 5 - 8))

        self.press("f")  # the other frame comes to stand where this one does
        self.assertEqual(self.save("내 그림.sheet.json")["edits"]["cuts"][0]["offset"], [3, -9])
        self.close()
        self.assertEqual(list(self.folder.glob("data/**/*.json")), [])

    def test_a_frame_is_cut_by_hand_and_dragged(self):
        self.edit(self.write_unaligned())
        left, top, right, bottom = self.see(BLUE, self.ATLAS)
        self.pull((left, top), (right, bottom))
        left, top, right, bottom = self.see(BLUE, self.CANVAS, lambda p: p[2] - p[0] > 200)
        zoom = round((right - left) / 10)
        self.pull((left + 9, top + 9), (left + 9 + 2 * zoom, top + 9 + zoom))
        self.see(BLUE, self.CANVAS, lambda place: place[0] > left + zoom)
        self.assertEqual(self.save("내 그림.sheet.json")["edits"],
                         {"cuts": [{"name": "cut 1", "rect": [41, 24, 10, 8], "offset": [2, 1]}]})
        self.close()


class Scenes(EditorTest):
    def test_an_object_is_moved_undone_redone_played_stopped_and_saved(self):
        body = {"velocity": [300, 0], "gravity_scale": 0}
        self.edit(self.write_level(body=body))
        left, top, right, bottom = self.see(RED, VIEWPORT)
        units = 40 / (right - left)  # to a pixel
        grip = (left + 5, bottom - 5)
        self.click(*grip)
        self.pull(grip, (grip[0] + 100, grip[1] + 60))
        self.wait_for_title(r"\*")
        moved = self.see(RED, VIEWPORT, lambda place: abs(place[0] - left - 100) <= 1)
        self.press("ctrl+z", "json - ")
        self.see(RED, VIEWPORT, lambda place: place[0] == left)
        self.press("ctrl+y", r"\*")
        self.press("F5", "Playing")
        self.wait_for("it to fly off", lambda: not (place := self.place_of(RED, VIEWPORT))
                      or place[0] > moved[0] + 20)
        self.press("F7", "Goral")
        self.see(RED, VIEWPORT, lambda place: place[0] == moved[0])
        box = self.save("level.json")["objects"][1]
        np.testing.assert_allclose(box.pop("position"),
                                   [-200 + 100 * units, 100 - 60 * units, 0], atol=3)
        self.assertEqual(box, {"name": "box", "shape": {"size": [40, 40], "color": "#fa0a0a"},
                               "tag": "unknown", "body": body})
        self.close()

    def test_a_box_selects_a_ring_turns_with_snapping_and_a_row_is_dragged_to_a_parent(self):
        self.edit(self.write_level())
        left, top, right, bottom = self.see(RED, VIEWPORT)
        x, y = (left + right) // 2, (top + bottom) // 2
        self.pull((left - 20, top - 20), (x, y))
        self.xdotool("key", "e", "s")
        self.pull((x + 84, y), (x + 3, y - 84))
        self.assertEqual(self.save("level.json")["objects"][1]["rotation"], [0, 0, 90])

        self.xdotool("mousemove", 120, 117, "mousedown", 1, "mousemove", 120, 130, "sleep", 0.1,
                     "key", "shift", "mousemove", 120, 138, "key", "shift", "mouseup", 1)
        other = self.save("level.json")["objects"][1]
        self.assertEqual((other["name"], other["children"][0]["position"]), ("other", [-350, 0, 0]))
        self.close()

    def test_a_hud_is_no_part_of_what_is_framed_at_first(self):
        self.edit(self.write_scene([{"mesh": {"color": "#fa0a0a", "unlit": True}},
                                    {"position": [300, -200], "text": {"layer": 9}}],
                                   layers=[{"layer": 9, "screen": True}]))
        left, _, right, _ = self.see(RED, VIEWPORT)
        self.assertGreater(right - left, 200)
        self.close()

    def test_a_korean_name_is_typed_and_outlives_a_crash(self):
        self.edit(self.write_level())
        left, _, _, bottom = self.see(RED, VIEWPORT)
        self.click(left + 5, bottom - 5)
        self.click(*NAME_FIELD)
        self.xdotool("type", "--delay", 400, "상자")
        self.wait_for_recovery("box상자")
        self.viewer.kill()
        self.viewer.wait()
        self.edit("level.json", "Recover")
        self.press("r")
        self.wait_for_title(r"\* - Goral")
        self.close("s")
        self.assertIn('"name": "box상자"', (self.folder / "level.json").read_text("utf-8"))

    def test_a_change_on_the_disk_is_loaded_or_asked_about(self):
        self.edit(self.write_level())
        left, _, _, bottom = self.see(RED, VIEWPORT)
        self.write_level(position=[-100, 100])
        left, _, _, bottom = self.see(RED, VIEWPORT, lambda place: place[0] > left + 50)
        self.click(left + 5, bottom - 5)
        self.press("Delete", r"\*")
        self.write_level(position=[0, 0])
        theirs = (self.folder / "level.json").read_bytes()
        self.wait_for_title("changed on the disk")
        self.press("k", "Goral")
        self.close("d")
        self.assertEqual((self.folder / "level.json").read_bytes(), theirs)

    def test_a_kill_during_saves_leaves_a_whole_file(self):
        self.write_scene([{"name": "box", "shape": {"size": [400, 400], "color": "#fa0a0a"},
                           "padding": "x" * 2_000_000, "camera": {"ortho_height": 800}}])
        self.edit("level.json")
        left, _, _, bottom = self.see(RED, VIEWPORT)
        self.click(left + 5, bottom - 5)
        keys = ["ctrl+d", "ctrl+s", "ctrl+z", "ctrl+s"] * 20
        typist = subprocess.Popen(["xdotool", "key", *keys], env=environment(DISPLAY=self.display))
        self.addCleanup(typist.wait)
        deadline = time.monotonic() + PATIENCE
        while not list(self.folder.glob(".goral-draft-*")):
            self.assertLess(time.monotonic(), deadline, "it was never seen to be saving")
        self.viewer.kill()
        self.viewer.wait()
        self.succeed("info", "level.json")

    def test_what_cannot_be_edited_is_refused_before_any_window(self):
        self.assert_refused(1, ["edit", "gone.png"], "gone.png", "No such file")
        scene = self.write_scene([{"sprite": {"file": "no.png"}}])
        self.assert_refused(1, ["edit", scene], "no.png")
        self.assert_refused(1, ["edit", "hero.json"], "no display")
