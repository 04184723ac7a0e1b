"""`goral hike`, on film and in a window."""

import json
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

from fixture import PATIENCE, PROGRAM, CommandTest, environment
from window import WindowTest

MANNEQUIN = Path(__file__).parents[2] / "examples/assets/mannequin.glb"


class OnFilm(CommandTest):
    def write_hill(self, name, height, scale=1):
        """A cone 20 units across."""
        lines = [f"v {x * scale} {height * scale * max(1 - np.hypot(x, z) / 9, 0)} {z * scale}"
                 for z in range(-10, 11) for x in range(-10, 11)]
        lines += [f"f {i} {i + 21} {i + 22} {i + 1}" for i in range(1, 420) if i % 21]
        (self.folder / name).write_text("\n".join(lines) + "\n")
        return name

    def test_with_no_display_it_films_a_hike_up_the_users_mesh(self):
        done = self.succeed("hike", MANNEQUIN, "--terrain", self.write_hill("산 1.OBJ", 3),
                            "--or-output", "a.gif", "--size", "48x32")
        self.assertEqual(done.stdout, "a.gif\n")
        self.assertIn("(100%)", done.stderr)
        with Image.open(self.folder / "a.gif") as film:
            frames = {frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(film)}
        self.assertGreater(len(frames), 80)

    def test_what_cannot_be_climbed_or_cannot_climb_is_refused(self):
        hill = self.write_hill("hill.obj", 3)
        (self.folder / "wall.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.assert_refused(1, ["hike", hill, "-o", "a.gif"], "hill.obj", "not a humanoid")
        self.assert_refused(1, ["hike", MANNEQUIN, "--terrain", "wall.obj", "-o", "a.gif"],
                            "wall.obj", "no triangles to walk on")
        self.assert_refused(1, ["hike", MANNEQUIN, "--terrain", "hero.json", "-o", "a.gif"],
                            "an image or a model")
        self.assert_refused(1, ["hike"], "no display", "-o OUT.gif")
        self.assert_refused(2, ["hike", MANNEQUIN, "-o", "a.png"], ".gif")


class InAWindow(WindowTest):
    def quit(self):
        if self.viewer.poll() is None:
            super().quit()

    def test_holding_r_rewinds_and_what_was_done_since_is_forgotten(self):
        with open(self.folder / "log", "w") as log:
            self.viewer = subprocess.Popen(
                [PROGRAM, "hike", MANNEQUIN, "--size", "400x360", "--record", "run.json"],
                cwd=self.folder, stdout=log, stderr=log, env=environment(DISPLAY=self.display))
        self.addCleanup(self.quit)
        window = self.wait_for("a window", lambda: self.xdotool(
            "search", "--onlyvisible", "--name", "Goral", check=False))
        self.xdotool("windowmove", window, 0, 0, "windowfocus", "--sync", window)

        def title():
            return (self.screen()[8:40, :400] < 12).all(axis=2).sum()  # its black outline

        def near(count):
            return abs(title() - count) < count / 8
        pictures = set()

        def has_walked():
            if (picture := self.screen()[:, :400]).mean() > 70:
                pictures.add(picture.tobytes())
            return len(pictures) > 3
        self.wait_for("a picture that changes", has_walked)
        walking = title()
        self.press("k")
        self.wait_for("another title", lambda: not near(walking))
        self.addCleanup(self.xdotool, "keyup", "r")
        self.xdotool("keydown", "r")
        self.wait_for("the first title", lambda: near(walking))
        self.xdotool("sleep", 1, "keyup", "r")
        self.press("m")
        self.wait_for("the menu", lambda: self.screen()[100:260, :400].mean() < 70)
        self.press("m")
        self.wait_for("the mountain", lambda: self.screen()[100:260, :400].mean() > 70)
        self.press("Escape")
        self.assertEqual(self.viewer.wait(PATIENCE), 0, self.log())
        runs = json.loads((self.folder / "run.json").read_text())["inputs"]
        self.assertTrue(runs and not any("k" in run.get("pressed", []) for run in runs))
