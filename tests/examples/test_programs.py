"""Each example, in a real window; and the showcase with none."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

from fixture import PATIENCE, environment
from window import WindowTest

PROGRAMS = Path(os.environ["GORAL_EXAMPLES"])

# Colours of the art's palette, each found in just one thing on the screen.
BLACK = (0, 0, 0)
SCARF, COAT = (0xDB, 0x44, 0x4C), (0x3A, 0x7C, 0xB8)
SNAKE_EYES, SNAKE_SPOTS = (0xFF, 0xFF, 0xFF), (0xFF, 0x7F, 0x57)
MOON = (0xFF, 0xF3, 0xD6)
ROCK = (0x3D, 0x2C, 0x42)
SDL_BACKDROP = (111, 127, 146)
FOG = (194, 204, 219)


def middle(picture, color):
    """The median column of a colour, or NaN, which compares as false."""
    columns = np.nonzero((picture == color).all(axis=2))[1]
    return np.median(columns) if columns.size else np.nan


class InWindows(WindowTest):
    def start(self, name, color, size=(320, 180)):
        """Returns once a picture with this colour in it has given way to another."""
        with open(self.folder / "log", "w") as log:
            self.viewer = subprocess.Popen(PROGRAMS / name, stdout=log, stderr=log,
                                           env=environment(DISPLAY=self.display,
                                                           SDL_AUDIODRIVER="dummy",
                                                           XDG_DATA_HOME=str(self.folder)))
        self.addCleanup(self.quit)
        window = self.wait_for("a window", lambda: self.xdotool(
            "search", "--onlyvisible", "--pid", self.viewer.pid, check=False))
        self.xdotool("windowmove", window, 0, 0, "windowsize", "--sync", window, *size)
        self.xdotool("windowfocus", "--sync", window)
        self.size = size
        pictures = set()

        def changed():
            if middle(picture := self.picture(), color) >= 0:
                pictures.add(picture.tobytes())
            return len(pictures) > 3
        self.wait_for("a picture that changes", changed)

    def picture(self):
        return self.screen()[:self.size[1], :self.size[0]]

    def wait_until_left_of(self, left, right):
        def seen():
            picture = self.picture()
            return middle(picture, left) < middle(picture, right)
        self.wait_for(f"{left} to the left of {right}", seen)

    def hold(self, key):
        self.addCleanup(self.xdotool, "keyup", key)
        self.xdotool("keydown", key)

    def test_lanterns_saves_in_the_players_folder_and_continues_from_there(self):
        save = self.folder / "goral-examples/lanterns.json"
        self.start("lanterns", SCARF, (427, 240))
        self.press("Return")
        self.wait_for("the level", lambda: middle(self.picture(), ROCK) >= 0)
        self.hold("Right")
        self.wait_for("a saved game", lambda: self.press("x") or save.exists())
        self.assertIn('"lit": 1', save.read_text("utf-8"))
        self.xdotool("keyup", "Right")
        for key, is_level in (("Escape", False), ("c", True), ("Escape", False)):
            self.press(key)
            self.wait_for("the next screen",
                          lambda: (self.picture() == ROCK).all(axis=2)[-8:].any() == is_level)

    def test_hello_plays_the_hero_until_it_is_closed(self):
        self.start("hello", SCARF, (480, 360))
        self.wait_until_left_of(SCARF, COAT)
        self.viewer.terminate()  # which SDL reports as it does the window's close button
        self.assertEqual(self.viewer.wait(PATIENCE), 0, self.log())

    def test_the_camera_chases_the_snake_and_space_turns_it_round(self):
        self.start("snake", SNAKE_SPOTS)
        self.wait_for("the moon on the left", lambda: middle(self.picture()[:40], MOON) < 100)
        self.wait_until_left_of(SNAKE_SPOTS, SNAKE_EYES)
        self.press("space")
        self.wait_until_left_of(SNAKE_EYES, SNAKE_SPOTS)

    def test_the_hero_walks_both_ways_and_lunges(self):
        self.start("walk", COAT)
        self.assertNotIn("step", self.log())
        self.hold("Left")
        self.wait_for("the hero on the left", lambda: middle(self.picture(), COAT) < 130)
        self.wait_until_left_of(COAT, SCARF)
        self.xdotool("keyup", "Left")
        self.assertIn("walk: step", self.log())
        self.press("space")
        self.wait_for("the hit", lambda: "lunge: hit" in self.log())
        self.hold("Right")
        self.wait_for("the hero on the right", lambda: middle(self.picture(), COAT) > 170)

    def test_the_spirit_stands_in_a_black_box_without_its_mask(self):
        self.start("mask", MOON)
        self.assertTrue(np.isnan(middle(self.picture(), BLACK)))
        self.hold("space")
        self.wait_for("the black box", lambda: 0 <= middle(self.picture(), BLACK))
        self.xdotool("keyup", "space")
        self.wait_for("the mask again", lambda: np.isnan(middle(self.picture(), BLACK)))

    def test_the_player_takes_over_the_showcase(self):
        self.start("showcase", COAT)
        self.hold("Left")
        # The camera aims 48 pixels ahead, so the hero passes column 112 only by walking left.
        self.wait_for("the hero at the left", lambda: middle(self.picture(), COAT) < 96)
        self.assertNotIn(".json", self.log())  # no warning about a scene file

    def test_a_click_names_the_sphere_under_it(self):
        self.start("picking", (255, 255, 255))

        def click_on_blue():
            red, _, blue = self.picture().astype(int).transpose(2, 0, 1)
            rows, columns = np.nonzero(blue > red + 120)
            self.xdotool("mousemove", int(np.median(columns)), int(np.median(rows)), "click", 1)
            return "red/blue" in self.log()
        self.wait_for("the blue sphere's name", click_on_blue)

    def test_space_changes_the_fog(self):
        def near_road():  # about 4 units away: linear fog has yet to start, and exp has 76% left
            return int(self.picture()[178, 160, 2])
        self.start("fog", FOG)
        clear = near_road()
        self.press("space")
        self.wait_for("a paler road", lambda: near_road() > clear + 12)

    def test_f_opens_the_door_for_a_player_who_has_walked_up_to_it(self):
        def wood():
            red, green, _ = self.picture().astype(int).transpose(2, 0, 1)
            return ((red > 1.6 * green) & (red < 200)).mean()
        self.hold("w")
        self.start("door", (255, 255, 255))
        self.wait_for("the door to fill the view", lambda: wood() > 0.8)
        self.press("f")
        self.wait_for("the other side", lambda: wood() < 0.01)

    def test_the_mouse_lifts_a_crate_off_the_pyramid(self):
        def top_of_yellow():
            red, green, blue = self.picture().astype(int).transpose(2, 0, 1)
            rows, columns = np.nonzero((red > blue + 100) & (green > blue + 100))
            return rows.min(), int(np.median(columns))
        self.start("playground", (255, 255, 255))
        self.press("c")
        row, column = top_of_yellow()
        self.addCleanup(self.xdotool, "mouseup", 1)
        self.xdotool("mousemove", column, row + 4, "sleep", 0.5, "mousedown", 1, "sleep", 1.5,
                     "mousemove", column, 15)
        self.wait_for("a crate in the air", lambda: top_of_yellow()[0] < row - 10)

    def test_the_mouse_drags_a_hand_and_the_body_follows(self):
        def top_of(mask):
            rows, columns = np.nonzero(mask)
            return rows.min(), int(np.median(columns[rows < rows.min() + 4]))

        def visor():
            return np.median(np.nonzero(self.picture()[40:90].max(axis=2) < 25)[1])
        self.start("reach", (255, 255, 255))
        red, green, blue = self.picture().astype(int).transpose(2, 0, 1)
        row, column = top_of((red > green + 50) & (abs(green - blue) < 30))
        before = visor()
        self.addCleanup(self.xdotool, "mouseup", 1)
        self.xdotool("mousemove", column, row + 4, "sleep", 0.5, "mousedown", 1, "sleep", 1.5,
                     "mousemove", 20, row)
        self.wait_for("the head further left", lambda: visor() < before - 10)

    def test_an_arrow_walks_the_mannequin_up_the_stairs(self):
        def stairs():
            red, _, blue = self.picture()[90:].astype(int).transpose(2, 0, 1)
            return middle(((red > blue + 25) & (red < blue + 70))[..., None], True)
        self.start("steps", (255, 255, 255))
        self.assertGreater(stairs(), 200)
        self.hold("Right")
        self.wait_for("the stairs behind it", lambda: stairs() < 150)

    def test_plain_sdl_animates_the_mannequin_with_its_own_renderer(self):
        self.start("plain_sdl", SDL_BACKDROP)
        red, _, blue = self.picture().astype(int).transpose(2, 0, 1)
        self.assertTrue((red > blue + 80).any())  # its orange trim

    def test_the_dungeons_view_follows_the_hero_to_the_pool(self):
        def pool():
            red, _, blue = self.picture()[80:200].astype(int).transpose(2, 0, 1)
            return middle((blue > 2 * red + 100)[..., None], True)
        self.start("dungeon", SCARF, (426, 240))  # the health bar's colour too
        self.wait_for("the pool at the left edge", lambda: pool() < 70)
        self.hold("Left")
        self.wait_for("the pool further in", lambda: pool() > 85)
        self.assertNotIn("dungeon/", self.log())  # no warning about any of its files


class WithNoDisplay(unittest.TestCase):
    def call(self, name, *words):
        return subprocess.run([PROGRAMS / name, *words], env=environment(), capture_output=True,
                              text=True, timeout=4 * PATIENCE)

    def test_the_showcase_writes_a_gif_and_prints_its_path(self):
        path = PROGRAMS.parent / "showcase.gif"
        path.unlink(missing_ok=True)
        done = self.call("showcase")
        self.assertEqual((done.returncode, done.stdout), (0, f"{path}\n"), done.stderr)
        self.assertIn("second 8 of 8", done.stderr)
        with Image.open(path) as film:
            frames = [(frame.info["duration"], hash(frame.convert("RGB").tobytes()))
                      for frame in ImageSequence.Iterator(film)]
        self.assertEqual(sum(duration for duration, _ in frames), 8000)
        self.assertEqual(len(set(frames)), 160)

    def test_the_showcase_names_a_file_that_it_cannot_write(self):
        with tempfile.TemporaryDirectory() as folder:
            done = self.call("showcase", "-o", f"{folder}/missing/film.gif")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("missing/film.gif", done.stderr)

    def test_the_showcase_refuses_a_wrong_call(self):
        done = self.call("showcase", "-o")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("usage", done.stderr)

    def draw(self, name):
        with tempfile.TemporaryDirectory() as folder:
            done = self.call(name, "-o", f"{folder}/out.png")
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            return np.array(Image.open(f"{folder}/out.png").convert("RGB"), int), done.stdout

    def test_the_examples_draw_the_pictures_in_the_manual(self):
        # Drivers round and filter differently, and the built-in font may be redrawn.
        for name, slack, share in [("dungeon", 8, 0.02), ("house", 32, 0.05),
                                   ("layers", 32, 0.01), ("snapshots", 32, 0.01),
                                   ("crowd", 32, 0.05), ("playground", 32, 0.03),
                                   ("reach", 32, 0.01), ("feet", 32, 0.01), ("steps", 32, 0.01),
                                   ("ragdolls", 32, 0.01)]:
            with Image.open(Path(__file__).parents[2] / f"docs/images/{name}.png") as shown:
                difference = abs(self.draw(name)[0] - np.array(shown.convert("RGB")))
            self.assertLess(np.mean(difference > slack), share, name)

    def test_the_runners_feet_land_in_turn(self):
        self.assertEqual(self.draw("states")[1].split()[1::2][:8], ["leftFoot", "rightFoot"] * 4)

    def test_picking_names_a_sphere_and_then_the_line_within_it(self):
        self.assertEqual(re.findall(r"(.*), .* away", self.draw("picking")[1]),
                         ["red/yellow", "red/line to yellow"])

    def test_the_culled_camera_sees_only_towers_that_it_kept(self):
        picture, _ = self.draw("culling")
        kept = picture[..., 0] > picture[..., 2] + 10
        self.assertGreater(kept[620:685, 880:1245].mean(), 0.99)  # the ground in its inset
        self.assertTrue(0.03 < kept[:470].mean() < 0.5)

    def test_the_others_say_that_there_is_none(self):
        for name in ("hello", "snake", "walk", "mask", "dungeon", "picking", "fog", "house"):
            done = self.call(name)
            self.assertEqual(done.returncode, 1, name)
            self.assertIn("there is no display", done.stderr)
