"""Runs the program named by $GORAL in a scratch folder, and makes files for it to read."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

PROGRAM = os.path.abspath(os.environ["GORAL"])
PATIENCE = 60  # seconds; only a failing test waits this long

WIDTH, HEIGHT = 8, 6
DURATIONS = [100, 50, 200, 150]  # milliseconds
TAGS = [
    {"name": "walk", "from": 0, "to": 3, "direction": "forward"},
    {"name": "sway", "from": 1, "to": 3, "direction": "pingpong"},
    {"name": "fall", "from": 0, "to": 1, "direction": "reverse", "repeat": "1"},
]


def environment(**extra):
    """This process's, without its display."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "GORAL_SIMD")
    return {key: value for key, value in os.environ.items() if key not in hidden} | extra


def noise(seed, width=WIDTH, height=HEIGHT):
    """Opaque RGBA with no grey in it, so that it stands out from any backdrop."""
    pixels = np.random.default_rng(seed).integers(0, 100, (height, width, 4), np.uint8)
    pixels[..., 0] += 150
    pixels[..., 3] = 255
    return pixels


def enlarged(pixels, zoom):
    return pixels.repeat(zoom, 0).repeat(zoom, 1)


def pasted(pixels, left, top, width, height):
    """On a transparent canvas."""
    canvas = np.zeros((height, width, 4), np.uint8)
    canvas[top:top + pixels.shape[0], left:left + pixels.shape[1]] = pixels
    return canvas


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.frames = self.write_sheet()

    def write_json(self, name, content):
        (self.folder / name).write_text(json.dumps(content, ensure_ascii=False), "utf-8")
        return name

    def write_image(self, name, pixels):
        Image.fromarray(pixels).save(self.folder / name)
        return name

    def write_atlas(self, seed):
        frames = [noise(seed + i) for i in range(len(DURATIONS))]
        self.write_image("hero.png", np.hstack(frames))
        return frames

    def write_sheet(self, tags=TAGS, durations=DURATIONS, **frame_keys):
        """hero.json and hero.png, as Aseprite exports them. Returns the frames' pixels."""
        size = {"w": WIDTH, "h": HEIGHT}
        frames = [{"filename": f"hero {i}", "frame": {"x": i * WIDTH, "y": 0, **size},
                   "spriteSourceSize": {"x": 0, "y": 0, **size}, "sourceSize": size,
                   "duration": ms, **frame_keys} for i, ms in enumerate(durations)]
        pixels = self.write_atlas(0)
        self.write_json("hero.json",
                        {"frames": frames, "meta": {"image": "hero.png", "frameTags": tags}})
        return pixels

    def write_scene(self, objects, **settings):
        return self.write_json("level.json", {"goral": 1, **settings, "objects": objects})

    def call(self, *words, env=None, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
        return subprocess.run([PROGRAM, *map(str, words)], cwd=self.folder, encoding="utf-8",
                              env=environment(**env or {}), stdout=stdout, stderr=stderr,
                              timeout=PATIENCE)

    def succeed(self, *words, **options):
        done = self.call(*words, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def assert_refused(self, status, words, *phrases):
        done = self.call(*words)
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        self.assertNotIn("Sanitizer", done.stderr)  # which also exits with 1
        for phrase in phrases:
            self.assertIn(phrase, done.stderr)
        return done.stderr
