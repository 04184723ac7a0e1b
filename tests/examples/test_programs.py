"""Each example, in a real window; and the showcase with none."""

import os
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


def middle(picture, color):
    """The median column of a colour, or NaN, which compares as false."""
    columns = np.nonzero((picture == color).all(axis=2))[1]
    return np.median(columns) if columns.size else np.nan


class InWindows(WindowTest):
    def start(self, name, color, size=(320, 180)):
        """Returns once a picture with this colour in it has given way to another."""
        with open(self.folder / "log", "w") as log:
            self.viewer = subprocess.Popen(PROGRAMS / name, stdout=log, stderr=log,
                                           env=environment(DISPLAY=self.display))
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

    def test_the_others_say_that_there_is_none(self):
        for name in ("hello", "snake", "walk", "mask"):
            done = self.call(name)
            self.assertEqual(done.returncode, 1, name)
            self.assertIn("there is no display", done.stderr)
